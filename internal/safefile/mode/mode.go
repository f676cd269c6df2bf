// Package mode reads permissions as Ansible spells them: octal, or symbolic as
// in chmod.
package mode

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Bits are a file's twelve permission bits, as the kernel holds them.
type Bits uint32

// The bits above rwxrwxrwx, and all twelve.
const (
	SetUID Bits = 0o4000
	SetGID Bits = 0o2000
	Sticky Bits = 0o1000
	All    Bits = 0o7777
)

// String returns at least four octal digits, the first of them a zero.
func (b Bits) String() string { return fmt.Sprintf("0%03o", uint32(b)) }

// Spec is a wanted mode. A nil Spec leaves the mode as it is.
type Spec func(current, umask Bits, directory bool) Bits

// Apply returns what the current bits become.
func (s Spec) Apply(current, umask Bits, directory bool) Bits {
	if s == nil {
		return current
	}
	return s(current, umask, directory)
}

// Exactly is the Spec that gives bits whatever the file had.
func Exactly(bits Bits) Spec {
	return func(Bits, Bits, bool) Bits { return bits }
}

var errSyntax = errors.New(`must be octal, such as "0640", or symbolic, such as "u=rw,g=r,o="`)

// Parse reads "0640", "0o640" or a list of clauses such as "u=rw,go-w".
func Parse(text string) (Spec, error) {
	if bits, err := strconv.ParseUint(strings.TrimPrefix(text, "0o"), 8, 12); err == nil {
		return Exactly(Bits(bits)), nil
	}
	operations, err := parseSymbolic(text)
	if err != nil {
		return nil, err
	}
	return func(bits, umask Bits, directory bool) Bits {
		for _, operation := range operations {
			bits = operation.apply(bits, umask, directory)
		}
		return bits
	}, nil
}

// operation is one step of a symbolic mode, for one of user, group and others.
type operation struct {
	class       Bits
	operator    byte
	permissions string
	// masked reports a clause that names no class, and so obeys the umask.
	masked bool
}

var classes = map[rune]Bits{'u': SetUID | 0o700, 'g': SetGID | 0o070, 'o': Sticky | 0o007}

// parseSymbolic takes a step's classes in turn, as Ansible does. In "a-g", chmod
// would read the group's bits once, before any change.
func parseSymbolic(text string) ([]operation, error) {
	// Compiled here, since most runs never need them.
	clauseSyntax := regexp.MustCompile(`^([ugoa]{0,4})((?:[-+=][rwxXstugo]*)+)$`)
	stepSyntax := regexp.MustCompile(`[-+=][^-+=]*`)
	var operations []operation
	for clause := range strings.SplitSeq(text, ",") {
		parts := clauseSyntax.FindStringSubmatch(clause)
		if parts == nil {
			return nil, errSyntax
		}
		who := parts[1]
		if who == "" || strings.Contains(who, "a") {
			who = "ugo"
		}
		for _, step := range stepSyntax.FindAllString(parts[2], -1) {
			for _, letter := range who {
				operations = append(operations, operation{classes[letter], step[0], step[1:], parts[1] == ""})
			}
		}
	}
	return operations, nil
}

func (o operation) apply(current, umask Bits, directory bool) Bits {
	var bits Bits
	for _, letter := range o.permissions {
		if o.masked && strings.ContainsRune("rwx", letter) {
			bits |= permission(letter, current, directory) &^ umask
		} else {
			bits |= permission(letter, current, directory)
		}
	}
	bits &= o.class
	switch o.operator {
	case '+':
		return current | bits
	case '-':
		return current &^ bits
	}
	return current&^o.class | bits
}

// permission returns the bits that a letter stands for, in all three classes.
func permission(letter rune, current Bits, directory bool) Bits {
	const everyone = 0o111
	switch letter {
	case 'u':
		return (current >> 6 & 7) * everyone
	case 'g':
		return (current >> 3 & 7) * everyone
	case 'o':
		return (current & 7) * everyone
	case 'X':
		if !directory && current&everyone == 0 {
			return 0
		}
	}
	return map[rune]Bits{'r': 0o444, 'w': 0o222, 'x': everyone, 'X': everyone, 's': SetUID | SetGID, 't': Sticky}[letter]
}
