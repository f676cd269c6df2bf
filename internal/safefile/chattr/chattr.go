// Package chattr reads inode flags as chattr spells them.
package chattr

import (
	"errors"
	"strings"
)

// Flags holds the inode flags that chattr sets on a file.
type Flags uint32

const (
	immutable  Flags = 0x10
	appendOnly Flags = 0x20
	// Sealing flags forbid a rename and a change of metadata.
	Sealing = immutable | appendOnly
)

// letters are in lsattr's order.
var letters = []struct {
	letter rune
	flag   Flags
}{
	{'s', 0x1}, {'u', 0x2}, {'S', 0x8}, {'i', immutable}, {'a', appendOnly}, {'d', 0x40}, {'A', 0x80},
	{'c', 0x4}, {'j', 0x4000}, {'t', 0x8000}, {'C', 0x800000}, {'x', 0x2000000}, {'m', 0x400},
}

// All returns every flag that has a letter here.
func All() (all Flags) {
	for _, known := range letters {
		all |= known.flag
	}
	return all
}

// String returns the flags' letters.
func (f Flags) String() string {
	var text strings.Builder
	for _, known := range letters {
		if f&known.flag != 0 {
			text.WriteRune(known.letter)
		}
	}
	return text.String()
}

// Change is a wanted change of inode flags. The zero value changes none.
type Change struct{ named, set Flags }

// Parse reads chattr's "+i", "-i" or "=i"; letters alone mean "=".
func Parse(text string) (Change, error) {
	operator := "="
	if strings.IndexAny(text, "+-=") == 0 {
		operator, text = text[:1], text[1:]
	}
	// The file system owns "e", which lsattr shows on most files.
	rest := strings.ReplaceAll(text, "e", "")
	var given Flags
	for _, known := range letters {
		if strings.ContainsRune(rest, known.letter) {
			given, rest = given|known.flag, strings.ReplaceAll(rest, string(known.letter), "")
		}
	}
	switch {
	case rest != "":
		return Change{}, errors.New("must be +, - or = followed by letters from " + All().String())
	case operator == "+":
		return Change{given, given}, nil
	case operator == "-":
		return Change{given, 0}, nil
	}
	return Change{All(), given}, nil
}

// Apply returns what the current flags become.
func (f Change) Apply(current Flags) Flags { return current&^f.named | f.set }

// Then returns the change that f and next make in turn.
func (f Change) Then(next Change) Change { return Change{f.named | next.named, next.Apply(f.set)} }

// Named returns the flags that the change sets or clears.
func (f Change) Named() Flags { return f.named }
