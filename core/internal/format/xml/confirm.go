package xml

import (
	library "encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Confirm has encoding/xml read each attribute and text that an edit touched.
// It gets them one by one: it refuses some whole files that programs ship, and takes longer over one than the edit does.
func (d *document) Confirm(written text.Spans) bool {
	agrees := true
	d.walk(0, nil, written, func(i int, _ tree.Path) {
		p := &d.parts[i]
		if !p.isElement() {
			return
		}
		for a := range d.attributes(i) {
			// The library keeps the tabs and line ends that XML makes spaces of.
			if raw := d.source.Slice(a.value); written.Touch(a.value) && !strings.ContainsAny(raw, "\t\r\n") {
				agrees = agrees && readsAs("<a b="+raw+"/>", p.data.Get(attributeMark+d.source.Slice(a.name)))
			}
		}
		if held := textOf(p.data); held != nil && written.Touch(p.content) {
			var pieces []string
			for _, stretch := range d.stretches(i) {
				pieces = append(pieces, d.source.Slice(stretch))
			}
			agrees = agrees && readsAs(strings.Join(pieces, "<!---->"), held)
		}
	})
	return agrees
}

// libraryReads leaves out the declaration, since the library knows only version 1.0 and UTF-8.
func (d *document) libraryReads() bool {
	source := string(d.source)
	if isDeclaration(d.source, 0) {
		source = source[sectionLength(source):]
	}
	_, err := libraryText(source, d.entities)
	return err == nil
}

// admits reports whether XML may be added to the document. The scanner takes more than most readers do,
// such as -- in a comment, and that is fine only in a file whose reader must take such things already.
func (d *document) admits(added string, entities map[string]string) bool {
	_, err := libraryText(added, entities)
	return err == nil || !d.isStrict()
}

// readsAs reports whether the library finds a value in some XML. It knows neither entities nor version 1.1.
func readsAs(source string, want *tree.Node) bool {
	if want.Kind == tree.Expression || (charset{}).checkText(want.Text) != nil {
		return true
	}
	got, err := libraryText(source, nil)
	return err == nil && got == want.Text
}

// libraryText returns all the values of attributes and all the text that the library finds.
func libraryText(source string, entities map[string]string) (string, error) {
	var got strings.Builder
	decoder := library.NewDecoder(strings.NewReader(source))
	decoder.Entity = entities
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return got.String(), nil
		} else if err != nil {
			return "", err
		}
		switch token := token.(type) {
		case library.CharData:
			got.Write(token)
		case library.StartElement:
			for _, a := range token.Attr {
				got.WriteString(a.Value)
			}
		}
	}
}
