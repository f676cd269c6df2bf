package safefile

import (
	"errors"
	"strings"
)

// FlagSet holds the inode flags that chattr sets on a file.
type FlagSet uint32

const (
	immutable  FlagSet = 0x10
	appendOnly FlagSet = 0x20
	// sealing flags forbid a rename and a change of metadata.
	sealing = immutable | appendOnly
)

// letters are in lsattr's order.
var letters = []struct {
	letter rune
	flag   FlagSet
}{
	{'s', 0x1}, {'u', 0x2}, {'S', 0x8}, {'i', immutable}, {'a', appendOnly}, {'d', 0x40}, {'A', 0x80},
	{'c', 0x4}, {'j', 0x4000}, {'t', 0x8000}, {'C', 0x800000}, {'x', 0x2000000}, {'m', 0x400},
}

func allFlags() (all FlagSet) {
	for _, known := range letters {
		all |= known.flag
	}
	return all
}

// String returns the flags' letters.
func (f FlagSet) String() string {
	var text strings.Builder
	for _, known := range letters {
		if f&known.flag != 0 {
			text.WriteRune(known.letter)
		}
	}
	return text.String()
}

// Flags is a wanted change of inode flags. The zero value changes none.
type Flags struct{ named, set FlagSet }

// ParseFlags reads chattr's "+i", "-i" or "=i"; letters alone mean "=".
func ParseFlags(text string) (Flags, error) {
	operator := "="
	if strings.IndexAny(text, "+-=") == 0 {
		operator, text = text[:1], text[1:]
	}
	// The file system owns "e", which lsattr shows on most files.
	rest := strings.ReplaceAll(text, "e", "")
	var given FlagSet
	for _, known := range letters {
		if strings.ContainsRune(rest, known.letter) {
			given, rest = given|known.flag, strings.ReplaceAll(rest, string(known.letter), "")
		}
	}
	switch {
	case rest != "":
		return Flags{}, errors.New("must be +, - or = followed by letters from " + allFlags().String())
	case operator == "+":
		return Flags{given, given}, nil
	case operator == "-":
		return Flags{given, 0}, nil
	}
	return Flags{allFlags(), given}, nil
}

func (f Flags) apply(current FlagSet) FlagSet { return current&^f.named | f.set }

// then returns the change that f and next make in turn.
func (f Flags) then(next Flags) Flags { return Flags{f.named | next.named, next.apply(f.set)} }
