package format

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// File is a text with its parse.
type File struct {
	Format Format
	Text   string
	Document
}

// Open parses content.
func (f Format) Open(content string) (File, error) {
	doc, err := f.Parse(content)
	if err != nil {
		return File{}, withHint(text.Source(content), fault.From(err))
	}
	return File{f, content, doc}, nil
}

// withHint names what an editor does not show on the line of a syntax fault.
func withHint(source text.Source, err *fault.Error) error {
	start := 0
	for range err.Line - 1 {
		start = source.NextLine(start)
	}
	switch line := source.Slice(text.Span{Start: start, End: source.NextLine(start)}); {
	case !err.Syntax || err.Line == 0:
	case strings.ContainsAny(line, "\u00a0\u200b\u201c\u201d\u2018\u2019"):
		err.Message += ". The line holds a no-break space or a curly quote, as pasted text often does"
	case strings.HasSuffix(line, "\r"):
		err.Message += ". The line ends in a lone CR"
	}
	return err
}

// Line returns the line of the key or item at a path in a document.
func (f File) Line(document int, path tree.Path) int {
	return text.Source(f.Text).Line(f.Locate(document, path))
}
