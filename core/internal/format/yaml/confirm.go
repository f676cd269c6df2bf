package yaml

import (
	"strings"

	library "gopkg.in/yaml.v3"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Confirm asks the library about each plain string that was written, since our
// writer and our reader decide by one table what may stand without quotes.
func (d *document) Confirm(written text.Spans) bool {
	agreed := true
	d.each(written, func(n *node, _ format.Role) {
		if n.form == plain && n.tag.End == 0 && n.data.Kind == tree.String && written.Hold(n.Span) {
			agreed = agreed && libraryTakesAsString(n.data.Text)
		}
	})
	return agreed
}

// libraryTakesAsString reports whether the library does so in YAML 1.2, and expects it of 1.1.
func libraryTakesAsString(plain string) bool {
	scalar := library.Node{Kind: library.ScalarNode, Value: plain}
	if scalar.ShortTag() != "!!str" {
		return false
	}
	// It shows what it knows of 1.1 only where a boolean is asked for, and by the quotes it writes.
	if len(plain) > 1 && len(plain) <= len("false") && strings.Contains("ynotfYNOTF", plain[:1]) {
		return scalar.Decode(new(bool)) != nil
	}
	if strings.Contains(plain, ":") && strings.Trim(plain, "0123456789+-_.:") == "" {
		written, err := library.Marshal(plain)
		return err == nil && written[0] != '"'
	}
	return true
}
