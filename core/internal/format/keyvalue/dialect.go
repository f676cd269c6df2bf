// Package keyvalue is the one line editor for files of keys and values. All that
// differs between their programs is in a [Dialect].
package keyvalue

import (
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Dialect is how one program reads its file.
type Dialect struct {
	// Name and Files are those of its [format.Format].
	Name  string
	Files []string

	Grammar

	// Key returns the rules for a key, given the ID of its section.
	Key func(section, name string) Key
	// Section returns the rules for a section. It is nil where there are none.
	Section func(name string) Section
	// Top is the section for top-level keys: see [format.KeyRules].
	Top string

	// Delimiter and Indent lay out a new key that has no neighbour to copy.
	Delimiter, Indent string
	// Prefix is a word that may stand before a key, and that a new key copies.
	Prefix string
	// True and False are for a line that has no such word to go by.
	True, False string
	// Bare allows a key with no value.
	Bare bool
	// MaxLine, unless 0, is the most bytes that the program reads of a line.
	MaxLine int
	// Names, if set, spells keys. Otherwise they are written as they are given.
	Names *Syntax

	// The rest are optional.

	// Separator overrides a key's own where the form of a list depends on its lines.
	Separator func(key Key, lines []*tree.Node, verb format.Verb) string
	// Reset is [format.Setting.Reset].
	Reset func(key Key, lines []*tree.Node, verb format.Verb) *tree.Node
	// Accept returns the text that a value becomes in the place of old, or refuses it.
	Accept func(old *tree.Node, value string, options format.KeyOptions) (string, error)
	// Vet may refuse an entry that is about to be written. Its value may have several lines.
	Vet func(name, delimiter, value string) error
	// Stops reports a line at which the program stops reading without a word. See [RefuseBelowStop].
	Stops func(kind Kind, line string) bool
	// Advise looks for mistakes in what a layer did to a key.
	Advise func(*Review, format.KeyEdit) error
	// Oddities are those of its [format.Format].
	Oddities []format.Oddity
}

// Key is how a program reads one key.
type Key struct {
	// ID is the same for all the spellings of the name.
	ID      string
	Repeats format.Repeats
	Syntax  *Syntax
	// Separator stands between the items of a list in one value. With none, a list is a line an item.
	Separator string
	// OrBlanks means that blanks part the items too.
	OrBlanks bool
	// Include marks a key that reads in another file.
	Include bool
	// Negated marks a name for the opposite of the boolean that the ID stands for.
	Negated bool
	// Flag marks a key that is true by standing bare, and false by being absent.
	Flag bool
	// True and False, if set, stand in for the dialect's.
	True, False string
}

// Section is how a program reads one section's name.
type Section struct {
	ID      string
	Repeats format.SectionRepeats
	// First puts a new section above all others. Last keeps new ones above this one.
	First, Last bool
}

// Format returns the dialect as a format.
func (d *Dialect) Format() format.Format {
	return format.Format{
		Name:     d.Name,
		Files:    d.Files,
		Parse:    func(source string) (format.Document, error) { return d.parse(source) },
		Keys:     newRules,
		Meaning:  meaning,
		Oddities: d.Oddities,
	}
}

// section returns the rules for a section, the preamble included.
func (d *Dialect) section(name string) Section {
	if name == format.Preamble || d.Section == nil {
		return Section{ID: name, Repeats: format.Fused}
	}
	return d.Section(name)
}
