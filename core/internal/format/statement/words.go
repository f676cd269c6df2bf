package statement

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

func (d *document) Words() (words []format.Word) {
	add := func(span text.Span, role format.Role) {
		words = append(words, format.Word{Span: span, Text: d.source.Slice(span), Role: role})
	}
	for s := range d.all {
		switch {
		case s.Kind == scan.Block:
			add(s.Name, format.Name)
		case s.Kind == scan.Setting:
			if !s.piece.isRow() {
				add(s.Name, format.Key)
			}
			for _, line := range append([]text.Span{s.Value}, s.Continued()...) {
				add(line, format.Scalar)
			}
		case holdsNoData(s):
			add(s.Span, format.Scalar)
		}
	}
	slices.SortStableFunc(words, func(a, b format.Word) int { return a.Start - b.Start })
	return words
}

func (d *document) Spell(word format.Word, content string) (string, bool) {
	switch {
	case word.Role == format.Comment:
		return content, true
	case word.Role == format.Name:
		// Where the words of a header are criteria, a value must not add one.
		sameWords := d.HasSections() || len(strings.Fields(content)) == len(strings.Fields(word.Text))
		sameQuotes := d.Rules.NoSyntax || strings.Count(content, doubleQuote) == strings.Count(word.Text, doubleQuote)
		_, err := d.spellHeader(content)
		return content, err == nil && sameWords && sameQuotes
	case word.Role == format.Key:
		rest := d.source.Slice(text.Span{Start: word.End, End: d.source.LineEnd(word.End)})
		found, _ := d.Grammar.Scan(text.Source(content + rest + "\n"))
		name, err := d.spellName(content)
		return content, err == nil && name == content && len(found) > 0 && found[0].Name.End == len(content) && (rest != "" || !found[0].Open)
	case d.Rules.NoSyntax:
		return content, FitsLine(content)
	}
	// This is code, or a line that cannot be read. Only harmless text may be new in it.
	isHarmless := func(r rune) bool { return isHarmless(string(r)) }
	return content, strings.Join(strings.FieldsFunc(content, isHarmless), "") == strings.Join(strings.FieldsFunc(word.Text, isHarmless), "")
}
