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
	// Edit returns the text that holds the wanted roots and differs least from
	// the source. Where values follow others, as aliases do, it updates wanted.
	Edit(wanted []*tree.Node) (string, error)
	// Words returns each key and scalar of the source, in order.
	Words() []Word
	// Spell returns what to write in a word's place so that it reads as content.
	// It reports false if nothing would.
	Spell(word Word, content string) (string, bool)
}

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
