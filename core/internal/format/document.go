package format

import (
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Document is a parsed text.
type Document interface {
	// Roots returns the data: one root, or one for each document of a YAML
	// stream. The root of a text that holds nothing is null.
	Roots() []*tree.Node
	// Edit returns the least splices that make the source hold the wanted roots,
	// as [text.Editor.Done] gives them. It never changes wanted.
	//
	// In a YAML stream, a nil root removes its document, and each root beyond
	// the source's is a new document.
	Edit(wanted []*tree.Node) ([]text.Splice, error)
	// Inert returns the comments and includes that touch the spans. It may return
	// others too: the spans only spare it the rest of a large file.
	Inert(near text.Spans) []Inert
	// Statements visits, in any order, the statements that touch the spans. It may
	// visit others too, and may skip those inside one that a span holds whole.
	Statements(near text.Spans, visit func(Statement))
	// Locate returns the offset of the key or item at a path in a document. Where
	// the text ends before the path does, as at an alias, it gives the last found.
	Locate(document int, path tree.Path) int
	// Words returns each key and scalar of the source, in order.
	Words() []Word
	// Spell returns what to write in a word's place so that it reads as content.
	// It reports false if nothing would.
	Spell(word Word, content string) (string, bool)
}

// Linked is a [Document] in which values follow others, as aliases do.
type Linked interface {
	// Settle returns the wanted roots as they are once those values have followed.
	Settle(wanted []*tree.Node) ([]*tree.Node, error)
}

// Folded is a [Document] whose data has short forms: a key that stands once holds no list, and a map may be a scalar.
// The paths of its statements and comments go through the long forms, with an index after each such key.
type Folded interface {
	// Unfold returns one repeat as a map.
	Unfold(repeat *tree.Node) *tree.Node
}

// Tabular is a [Document] that may be a table.
type Tabular interface {
	// Cells returns those of all rows, and the lines that are no row, both in order.
	Cells() (cells, unreadable text.Spans)
}

// Confirmed is a [Document] with a second reader, which shares no table with its writer.
type Confirmed interface {
	// Confirm reports whether that reader agrees on the text that an edit wrote.
	Confirm(written text.Spans) bool
}

// Inert is text that holds no data and must outlive an edit, though it may move.
type Inert struct {
	// Span leaves out the blanks around it.
	text.Span
	// Document and Path lead to the innermost value that may take it along when
	// that is removed, or replaced by another type.
	Document int
	Path     tree.Path
}

// Statement is text that stands for the value at a path: an entry, an item, a
// heading or a cell. One may lie inside another, and several may have one path.
type Statement struct {
	// Span leaves out the indentation and the last line end.
	text.Span
	// NameEnd is where the text that a new value may replace starts. What comes
	// before it holds the statement in its place for as long as its key is wanted.
	NameEnd int
	// Room, if set, is where blanks, line ends and commas may come and go with the
	// statement. It always has the rest of its own lines.
	Room text.Span
	// Document and Path lead to the value. Path is valid only during the visit.
	Document int
	Path     tree.Path
	Tie      Tie
}

// Tie is how a statement's text depends on the data.
type Tie uint8

// The ties.
const (
	// Own text changes with its own value. That of a list or map stays when only members change.
	Own Tie = iota
	// Whole text stands for all that its list or map holds, as an alias does.
	Whole
	// Free text may have to change for the sake of an edit elsewhere, and needs no path.
	Free
	// Slack is white space that may have been adjusted for that reason, and needs no path.
	Slack
)

// Word is a piece of the source that a placeholder may stand in.
type Word struct {
	text.Span
	// Text is what the word reads as.
	Text string
	Role Role
	// Enclosed marks a word in quotes or a block, where ordinary characters
	// stand for themselves.
	Enclosed bool
}

// Role is what a word is in its document.
type Role uint8

// The roles.
const (
	Scalar Role = iota
	Key
	// Name is a word with no way to quote: an anchor, a tag, an INI section.
	Name
	// Comment is never among [Document.Words]; Spell takes it.
	Comment
)
