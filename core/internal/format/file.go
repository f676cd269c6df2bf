package format

import (
	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// File is a text with its parse.
type File struct {
	Format Format
	Text   string
	Document
	// Budget, if set, pays for the text that edits write. Their results share it.
	Budget *budget.Budget
}

// Open parses content.
func (f Format) Open(content string) (File, error) {
	doc, err := f.Parse(content)
	if err != nil {
		return File{}, withHint(text.Source(content), fault.From(err))
	}
	return File{Format: f, Text: content, Document: doc}, nil
}

// Line returns the line of the key or item at a path in a document.
func (f File) Line(document int, path tree.Path) int {
	return text.Source(f.Text).Line(f.Locate(document, path))
}
