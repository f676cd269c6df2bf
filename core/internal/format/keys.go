package format

import (
	"github.com/inlay-config/inlay/core/internal/tree"
)

// The root of a key/value document maps each section's ID to the list of its
// repeats, and a section maps each key's ID to the list of its lines. An entry's
// Raw is the name as it is spelt. A line is a string, null for a bare key, or
// opaque where its program would expand it; its Raw is the value as it is spelt.
//
// In a layer, an opaque value is syntax: its Text is written as it is.

// Preamble is the ID of the section that keys above the first header are in.
const Preamble = "\n"

// KeyOptions are the options of a request that bear on keys and their lines.
type KeyOptions struct {
	// Multilines allows values of several lines where they are not safe for every reader.
	Multilines bool
	// Included returns the files that an include line names. It may be nil.
	Included func(pattern string) []Included
}

// Included is a file that a document includes.
type Included struct{ Name, Content string }

// KeyRules is all that the merge knows of a key/value document.
type KeyRules interface {
	// Top returns the name of the section for top-level keys: Preamble if they
	// stand by themselves, or "" if each key needs its section named.
	Top() string
	// Section returns the rules for the section with this name.
	Section(name string) Section
	// Key returns the rules for the key with this name, in the section with this ID.
	Key(section, name string) Setting
	// TakesRaw reports whether {$raw: TEXT} is syntax rather than a map.
	TakesRaw() bool
	// CheckLayer refuses a document that, as a layer, would not set what it seems to.
	CheckLayer() error
	// Unreadable returns the first line that the program cannot read, or 0. With
	// fatal, only a line counts that hides the rest of the file.
	Unreadable(fatal bool) int
	// Review looks for mistakes in what the layers did, which led to root.
	Review(root *tree.Node, edits []KeyEdit) (warnings []string, err error)
}

// Section is what a section's name means.
type Section struct {
	// ID is the same for all the spellings of the name.
	ID      string
	Repeats SectionRepeats
}

// SectionRepeats is what it means for a header to stand several times.
type SectionRepeats uint8

// The meanings.
const (
	// Apart is one thing a header, so a key that several hold is ambiguous.
	Apart SectionRepeats = iota
	// Alike is Apart, except that a key changes in each repeat that holds it.
	Alike
	// Fused is one section in several pieces.
	Fused
	// Label is no section at all. Its keys belong to the section above it, and
	// the Raw of a new key's list of lines names the label that it came under.
	Label
)

// Repeats is what it means for a key to stand on several lines.
type Repeats uint8

// The meanings.
const (
	// Unknown is for a file whose reader is not known.
	Unknown Repeats = iota
	LastWins
	FirstWins
	// InTurn is LastWins where the lines between may use the earlier values.
	InTurn
	AddsUp
)

// InForce returns the index of the line that counts, of this many.
func (r Repeats) InForce(lines int) int {
	if r == FirstWins {
		return 0
	}
	return lines - 1
}

// HasOneValue reports whether only one of the lines counts.
func (r Repeats) HasOneValue() bool { return r != Unknown && r != AddsUp }

// Verb is what a layer does to a key.
type Verb uint8

// The verbs.
const (
	Set      Verb = iota
	Repeat        // $repeat
	Replace       // $replace
	EditList      // list directives, on the list's own form
	Separate      // list directives with $separator
	Remove
)

// Setting is the rules for one key. Lines are those that it has now, if any.
type Setting interface {
	// ID is the same for all the spellings of the name.
	ID() string
	Repeats() Repeats
	// IsInclude reports whether the key reads in another file, and sets nothing.
	IsInclude() bool
	// Separator returns what stands between the items of a list in one value. It
	// is empty where a list is a line an item.
	Separator(lines []*tree.Node, verb Verb) string
	// Reset returns the line, if any, that empties the list so far and must stay.
	Reset(lines []*tree.Node, verb Verb) *tree.Node
	// Line returns the line that a scalar or list becomes in the place of old,
	// which may be nil. So is the result, for a value that is said by having no line.
	Line(old, value *tree.Node) (*tree.Node, error)
	// Items returns what the values become as items in one value, cut at the separator.
	Items(values []*tree.Node, separator string) ([]*tree.Node, error)
	// Split cuts a line, which may be nil, into items. The given ones are found whole.
	Split(line *tree.Node, separator string, given []*tree.Node) List
	// Fill returns the line with values in the places of its placeholders. Put
	// does that to a text, and writes each value as spell returns it.
	Fill(line *tree.Node, put func(text string, spell func(value string) string) string) (*tree.Node, error)
}

// List is one line's value, cut into items.
type List interface {
	Items() []*tree.Node
	// Join returns the line that holds these items. Those that it had keep their text.
	// It is nil for an empty list that is said by having no line.
	Join(items []*tree.Node) (*tree.Node, error)
}

// KeyEdit is what the layers did to one key by one verb, even if that changed nothing.
type KeyEdit struct {
	Path tree.Path
	// Section is an ID, and Name the key as the layer spelt it.
	Section, Name string
	Verb          Verb
	Old, New      []*tree.Node
	// Removed holds the items of $remove.
	Removed []*tree.Node
	// IsEmbedded says that $as took the old value for a document.
	IsEmbedded bool
}
