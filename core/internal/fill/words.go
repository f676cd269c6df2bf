package fill

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/flow"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// fillWords fills the tokens that are left: in keys, comments, and strings that take them as they are.
func (f *filler) fillWords(file format.File) (format.File, error) {
	if !strings.Contains(file.Text, f.prefix) {
		return file, nil
	}
	e := text.NewEditor(text.Source(file.Text))
	words, next, keyed := file.Words(), 0, false
	for span, p := range f.in(file.Text) {
		for next < len(words) && words[next].End <= span.Start {
			next++
		}
		if next == len(words) || span.Start < words[next].Start {
			comment, _ := file.Spell(format.Word{Span: span, Role: format.Comment}, oneLine(inComment.Spell(p.value)))
			e.Replace(span, comment)
			continue
		}
		if last := len(e.Splices) - 1; last >= 0 && e.Splices[last].Span == words[next].Span {
			continue // filled with an earlier token of its word
		}
		if err := f.fillWord(e, file, &words[next], p); err != nil {
			return file, err
		}
		keyed = keyed || words[next].Role != format.Scalar
	}
	filled, err := f.Format.Open(e.Result())
	switch {
	case keyed && (err != nil || countLeaves(filled.Roots()...) != countLeaves(file.Roots()...)):
		return file, fault.At(nil, "a key that a placeholder fills is the same as another key of its map; give them different names")
	case err != nil || !slices.EqualFunc(words, filled.Words(), func(a, b format.Word) bool { return a.Text == b.Text }):
		return file, f.Format.Mismatch(file.Text, e.Done(), err)
	}
	return filled, nil
}

// fillWord replaces a word in the text, and gives it the Text that it must read back as.
func (f *filler) fillWord(e *text.Editor, file format.File, word *format.Word, first *placeholder) error {
	raw := e.Slice(word.Span)
	if err := f.checkScalars(raw); err != nil {
		return err
	}
	content := f.fillText(word.Text, tree.Bare)
	spelled, fits := f.fillText(raw, tree.Bare), true
	if !word.Enclosed || !f.canPaste(raw) {
		spelled, fits = file.Spell(*word, content)
	}
	// A backslash before a token has taken its first digits for an escape.
	if !fits || strings.Count(raw, f.prefix) != strings.Count(word.Text, f.prefix) {
		return fault.OnLine(f.lineOf(first), "the value of %s would not read back as itself in this place; give a simple name", first.reference)
	}
	word.Text = content
	e.Replace(word.Span, strings.ReplaceAll(spelled, "\r\n", "\n"))
	return nil
}

// inComment is how a value of any kind stands in a comment.
var inComment = flow.Style{
	Scalar: func(n *tree.Node) string { return n.Text },
	Key:    func(entry tree.Entry) string { return entry.Key + ": " },
	Gap:    " ",
}

// oneLine returns s with a space for each line break and control character.
func oneLine(s string) string {
	return strings.Map(func(r rune) rune {
		if !format.Printable(r) {
			return ' '
		}
		return r
	}, strings.TrimRight(strings.ReplaceAll(s, "\r\n", "\n"), "\n"))
}

// countLeaves counts scalars. Fewer after the fill means that one key hides another.
func countLeaves(nodes ...*tree.Node) (count int) {
	for _, n := range nodes {
		n.Find(func(n *tree.Node) bool {
			if n.IsScalar() {
				count++
			}
			return false
		})
	}
	return count
}
