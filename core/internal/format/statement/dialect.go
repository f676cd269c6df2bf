// Package statement reads and edits the files that are trees of statements: keys
// and values, in sections or blocks at any depth, and rows. All that differs
// between their programs is in a [Dialect].
package statement

import (
	"io/fs"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/internal/keypath"
)

// Dialect is how one program reads its file.
type Dialect struct {
	// These are those of its [format.Format].
	Name            string
	Files, NotFiles []string
	Oddities        []format.Oddity
	NewMode         fs.FileMode

	Grammar scan.Grammar
	Rules   Rules
	Layout  Layout
	// Dots is set where the grammar does not tell which dots of a key part two names.
	Dots keypath.Dots
	// Family is nil for a program that reads one file.
	Family *Family
}

// Layout is how to write new text where the file shows no way of its own.
type Layout struct {
	// Delimiter stands between a key and its value, or between two cells.
	Delimiter string
	// Indent is that of the statements in a block.
	Indent string
	// Prefix is a word that may stand before a key. A new key has it if all others do.
	Prefix string
}

// Rules are what a program makes of the statements. Only Keys is required.
type Rules struct {
	Keys Keys
	// Block returns the rule for a block with this name. It is nil where there are none.
	Block func(name string) Block
	// IsCondition reports, given its ID, a block whose keys and blocks a layer also finds from outside.
	IsCondition func(block string) bool
	// Joint is set where a block only starts the names inside it, so that A::B and A { B } are one key.
	// The items of a list are the lines of the key whose name ends in it.
	Joint string
	// Table is set for a file of rows.
	Table *Table
	// Home names the section for top-level keys. NeedsSection says that each key
	// needs its section named. With neither, keys stand by themselves.
	Home         string
	NeedsSection bool
	// NoSyntax says that no text has a meaning to escape from, so that $raw is an ordinary name.
	NoSyntax bool
	// NeedsLastNewline says that the program does not read a last line without one. Every edit then adds it.
	NeedsLastNewline bool
	// SkipsUnended, if set, tells the files that do need it from the others.
	SkipsUnended func(filename string) bool
	// KeepsCR says that the program takes the CR of a line end for text.
	KeepsCR bool
	// KeepsMark says the same of a byte order mark, and of a CR with no LF.
	KeepsMark bool
	// Unnamed is the key of the settings that have no name, and IncludesLast keeps new keys above an include that ends the file.
	Unnamed      string
	IncludesLast bool
	// VetName may refuse the name of a new key.
	VetName func(name string) error
	// Vet may refuse a setting that is about to be written. Its value may have several lines. A row is a value alone.
	Vet func(name, delimiter, value string) error
	// Stops reports a line at which the program stops reading without a word. See [RefuseBelowStop].
	Stops func(kind scan.Kind, line string) bool
	// Checks look for mistakes in what a layer did to a key.
	Checks []func(*Review, Edit) error
}

// Block is the rule for one block's name.
type Block struct {
	// ID is the same for all the spellings of the name.
	ID      string
	Repeats BlockRepeats
	// First puts a new block above all others. Last keeps new ones above this one.
	First, Last bool
	Rank        Rank
	// Name, if set, is what data calls the block, in place of its header as that is spelt.
	Name string
	// Claims are what the program lets no other block beside it have, in whatever file.
	Claims []string
}

// BlockRepeats is what it means for a header to stand several times.
type BlockRepeats uint8

// The meanings.
const (
	// Distinct blocks are one thing each, so a key that several hold is ambiguous.
	Distinct BlockRepeats = iota
	// Siblings are Distinct, and so unlike that a layer must always pick one.
	// A key that holds several names finds its block by any of them.
	Siblings
	// Mirrored is Distinct, except that a key changes in each repeat that holds it.
	Mirrored
	// Joined blocks are the pieces of one.
	Joined
	// Label is no block to the program. Its keys belong to the block that it stands in.
	Label
)

// IsApart reports blocks whose repeats a family cannot tell from each other, though they are not one.
func (r BlockRepeats) IsApart() bool { return r == Distinct || r == Mirrored }

// Format returns the dialect as a format.
func (d *Dialect) Format() format.Format {
	return format.Format{
		Name: d.Name, Files: d.Files, NotFiles: d.NotFiles, Oddities: d.Oddities, NewMode: d.NewMode, Untyped: true, AnyBytes: true,
		Dots: d.dots(), KeepsMark: d.Rules.KeepsMark,
		Parse:   func(source string) (format.Document, error) { return d.parse(source) },
		View:    func(doc format.Document, options format.Options) format.View { return NewView(doc, options) },
		Meaning: func(a, b format.Document) (_, _ []*tree.Node) { return Meaning(a), Meaning(b) },
	}
}

func (d *Dialect) dots() keypath.Dots {
	switch {
	case d.Dots != 0:
		return d.Dots
	case d.Rules.Block == nil:
		return keypath.NoDot
	case !d.Grammar.Punctuation().HasClosers():
		return keypath.FirstDot
	}
	return keypath.EveryDot
}

// block returns the rule for a block's name, even where the editor will refuse to write one.
func (d *Dialect) block(name string) Block {
	if d.Rules.Block == nil {
		return Block{ID: name}
	}
	return d.Rules.Block(name)
}

// BlockID returns the ID for a block's name. That of a label, as of the top, is "".
func (d *Dialect) BlockID(name string) string { return d.block(name).ID }

// Key returns the rule for a key's name, given the ID of its block.
func (d *Dialect) Key(block, name string) Key { return d.Rules.Keys.find(block, name) }
