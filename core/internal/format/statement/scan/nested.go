package scan

import (
	"cmp"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Cursor is a scanner's place in a text whose blocks have closers. It holds the scanner to the limits.
type Cursor struct {
	text.Source
	// Language is what errors call the text.
	Language string
	Offset   int
	// Err is the first fault, which ends the scan.
	Err   error
	count int
}

// AtEnd reports whether nothing is left to read.
func (c *Cursor) AtEnd() bool { return c.Offset >= len(c.Source) }

// Fail notes a fault of syntax.
func (c *Cursor) Fail(at int, problem string) {
	if c.Err == nil {
		c.stop(fault.Syntax(c.Line(at), c.Language, problem))
	}
}

func (c *Cursor) stop(err error) { c.Err, c.Offset = cmp.Or(c.Err, err), len(c.Source) }

// Count notes one more statement.
func (c *Cursor) Count() {
	c.count++
	if c.count > MaxStatements && c.Err == nil {
		c.stop(TooMany(c.Source, c.Offset))
	}
}

// SkipSpace passes blanks and line ends, and reports whether anything follows.
func (c *Cursor) SkipSpace() bool {
	for text.IsBlank(c.At(c.Offset)) || text.IsBreak(c.At(c.Offset)) {
		c.Offset++
	}
	return !c.AtEnd()
}

// enter notes a block that stands inside this many others.
func (c *Cursor) enter(header *Statement, depth int) {
	// In the data a block is two levels: its repeats, and its keys.
	if 2*depth >= tree.MaxDepth {
		c.stop(fault.TooDeep(c.Line(header.Start)))
	}
}
