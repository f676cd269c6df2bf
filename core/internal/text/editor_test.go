package text

import (
	"testing"

	"github.com/inlay-config/inlay/core/internal/budget"
)

func TestSplicesFitASourceWithNoLastLineEnd(t *testing.T) {
	for _, c := range []struct {
		source Source
		edit   func(e *Editor)
		want   string
	}{
		{"a", func(*Editor) {}, "a"},
		{"a", func(e *Editor) { e.Insert(len(e.Source), "b\n") }, "a\nb"},
		{"a\r\nb", func(e *Editor) { e.Insert(len(e.Source), "c\n") }, "a\r\nb\r\nc"},
		{"a\r\nb", func(e *Editor) { e.Delete(e.Lines(Span{3, 4})) }, "a"},
		{"a\nb", func(e *Editor) { e.Delete(Span{0, 3}); e.Delete(Span{2, 4}) }, ""},
		{"a\rb", func(e *Editor) { e.Replace(Span{2, 4}, "c\nd\n") }, "a\rc\rd"},
		{"a\r\nb", func(e *Editor) { e.Insert(4, "!"); e.Unended = false }, "a\r\nb!\r\n"},
	} {
		e := NewEditor(c.source)
		c.edit(e)
		if got, valid := Apply(c.source, e.Done()); !valid || got != c.want {
			t.Errorf("%q: got %q, %v, want %q", c.source, got, valid, c.want)
		}
	}
}

func TestAnEditorStopsAtTheLargestText(t *testing.T) {
	piece, pieces := string(make([]byte, budget.MaxText/4)), 0
	err := new(budget.Budget).Write("edited", func() (int, error) {
		for e := NewEditor(""); pieces < 10; pieces++ {
			e.Insert(0, piece)
		}
		return 0, nil
	})
	if err == nil || pieces != 4 {
		t.Errorf("got %v after %d pieces", err, pieces)
	}
}
