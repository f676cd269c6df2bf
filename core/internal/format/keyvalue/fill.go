package keyvalue

import (
	"errors"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Fill keeps the template's own spelling where each value can be escaped for its place.
func (s *setting) Fill(line *tree.Node, put func(string, func(string) string) string) (*tree.Node, error) {
	syntax := s.key.Syntax
	quote, fits := syntax.quoteOf(line.Raw), true
	// What a value means inside a command or a second pair of quotes is past telling.
	nested := line.Kind == tree.Opaque && isNested(line.Raw[len(quote):len(line.Raw)-len(quote)])
	spelling := put(line.Raw, func(value string) string {
		escaped, can := syntax.inside(quote, value)
		fits = fits && can && !strings.Contains(escaped, "\n") && (!nested || isHarmless(value))
		return escaped
	})
	pasted, err := s.rawLine(nil, spelling)
	// Where nothing expands, bare text that the program would refuse only lacks its quotes.
	lacksQuotes := syntax.Static && !strings.ContainsAny(line.Raw, `"'`)
	if line.Kind == tree.Opaque && !lacksQuotes {
		if !fits || err != nil {
			return nil, errors.New("a placeholder stands beside syntax here, where its value would not be read as text; " +
				"give it a key of its own, or put the whole value in plain quotes")
		}
		return pasted, nil
	}
	filled := put(line.Text, func(value string) string { return value })
	if _, safe := syntax.inside(quote, filled); fits && safe && err == nil && pasted.Kind == tree.String && pasted.Text == filled {
		return pasted, nil
	}
	return s.Line(line, tree.NewString(filled))
}

// isNested reports whether a spelling has more syntax than plain variables.
func isNested(spelling string) bool {
	for _, rest := range strings.Split(spelling, "${")[1:] {
		if name, _, _ := strings.Cut(rest, "}"); !isMadeOf(name, "_") {
			return true
		}
	}
	return strings.ContainsAny(spelling, "\"'`(")
}

// isHarmless reports whether a text means itself wherever it stands.
func isHarmless(s string) bool { return isMadeOf(s, "_./:,@+-") }

func isMadeOf(s, marks string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool {
		return (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z') && !strings.ContainsRune(marks, r)
	})
}

func (d *document) Words() (words []format.Word) {
	add := func(span text.Span, role format.Role) {
		words = append(words, format.Word{Span: span, Text: d.source.Slice(span), Role: role})
	}
	for _, line := range d.lines {
		switch line.Kind {
		case Comment:
		case Header:
			add(line.Name, format.Name)
		case Entry:
			add(line.Name, format.Key)
			for _, piece := range append([]text.Span{line.Value}, line.More()...) {
				add(piece, format.Scalar)
			}
		default:
			add(line.Span, format.Scalar)
		}
	}
	slices.SortStableFunc(words, func(a, b format.Word) int { return a.Start - b.Start })
	return words
}

func (d *document) Spell(word format.Word, content string) (string, bool) {
	switch word.Role {
	case format.Comment:
		return content, true
	case format.Name:
		// Where the words of a header are criteria, a value must not add one.
		sameWords := d.Brackets != nil || len(strings.Fields(content)) == len(strings.Fields(word.Text))
		_, err := d.spellHeader(content)
		return content, err == nil && sameWords && (!d.takesRaw() || strings.Count(content, doubleQuote) == strings.Count(word.Text, doubleQuote))
	case format.Key:
		rest := d.source.Slice(text.Span{Start: word.End, End: d.source.LineEnd(word.End)})
		lines := d.scan(text.Source(content + rest + "\n"))
		name, err := d.spellName(content)
		return content, err == nil && name == content && len(lines) > 0 && lines[0].Name.End == len(content) && (rest != "" || !lines[0].Open)
	}
	if !d.takesRaw() {
		return content, FitsLine(content)
	}
	// This is code, or a line that cannot be read. Only harmless text may be new in it.
	strip := func(s string) string {
		return strings.Map(func(r rune) rune {
			if isHarmless(string(r)) {
				return -1
			}
			return r
		}, s)
	}
	return content, strip(content) == strip(word.Text)
}
