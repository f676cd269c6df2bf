package yaml

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func (d *document) Words() (words []format.Word) {
	d.each(everywhere, func(n *node, role format.Role) {
		names := []text.Span{n.anchor, n.tag}
		if n.form == alias {
			names[0] = n.Span
		}
		slices.SortFunc(names, func(a, b text.Span) int { return a.Start - b.Start })
		for _, name := range names {
			if name.End > 0 {
				words = append(words, format.Word{Span: name, Text: d.source.Slice(name), Role: format.Name})
			}
		}
		if n.form >= plain && n.form <= block {
			word := format.Word{Span: n.Span, Text: n.data.Text, Role: role, Enclosed: n.form != plain}
			if n.form == block { // the header's line may hold a comment
				word.Start, word.Role = min(d.source.NextLine(n.Start), n.End), format.Name
			} else if n.form == plain && n.data.Kind != tree.String {
				word.Text = d.source.Slice(n.Span)
			}
			words = append(words, word)
		}
	})
	return words
}

var simpleName = text.Lazily(`^[&*!][\w!-]+$`)

func (d *document) Spell(word format.Word, content string) (string, bool) {
	switch word.Role {
	case format.Comment:
		return content, true
	case format.Name:
		return content, !word.Enclosed && simpleName().MatchString(content) && (content[0] == '!' || !strings.Contains(content, "!"))
	default:
		quote := byte(0)
		if word.Enclosed {
			quote = d.source.At(word.Start)
		}
		spelled := d.spellString(content, quote, true)
		return spelled, word.Role != format.Key || len(spelled) <= maxSimpleKey
	}
}
