package yaml

import (
	"fmt"
	"strings"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// writer builds lines of block YAML.
type writer struct {
	speller
	layout
	out budget.Builder
	// below is what follows the new lines in the source.
	below linesBelow
	// tail describes the block scalar that the lines end in, if they do.
	tail *blockEnd
}

func (w *writer) pad(columns int) { w.out.Add(strings.Repeat(" ", columns)) }

// root writes a whole document, without its tag.
func (w *writer) root(n *tree.Node, quote byte) {
	if isNested(n) {
		w.members(n, 0, true)
	} else {
		w.out.Add(w.spellFlow(n, quote, false) + "\n")
	}
}

// entry writes a map's entry from its key on. Its line is indented already.
func (w *writer) entry(entry tree.Entry, column int, last bool) {
	key := w.spellKey(entry, false)
	if len(key) > maxSimpleKey {
		key = "? " + key + "\n" + strings.Repeat(" ", column)
	}
	w.out.Add(key + ":")
	w.value(entry.Value, place{column: column, inner: column + w.step, last: last, tag: entry.Value.Tag})
}

// item writes a list's item from its dash on. Its line is indented already.
func (w *writer) item(item *tree.Node, column int, last bool) {
	w.out.Add("-")
	w.pad(w.layout.item - 2)
	if !isNested(item) || item.Tag != "" {
		w.value(item, place{column: column, inner: column + w.layout.item, last: last, tag: item.Tag, inList: true})
		return
	}
	w.out.Add(" ")
	w.members(item, column+w.layout.item, last)
}

// members writes a collection. Its first line is indented already.
func (w *writer) members(n *tree.Node, column int, last bool) {
	left := n.Len()
	next := func() bool {
		left--
		return last && left == 0
	}
	for _, item := range n.Items {
		if w.item(item, column, next()); left > 0 {
			w.pad(column)
		}
	}
	for entry := range n.Entries() {
		if w.entry(entry, column, next()); left > 0 {
			w.pad(column)
		}
	}
}

// place is where a value goes: after a colon or a dash.
type place struct {
	column  int    // of the key or dash
	inner   int    // of a map or a block's lines below it
	inList  bool   // after a dash
	last    bool   // no more new lines follow
	tag     string // and anchor
	comment string // for the end of the first line
	quote   byte   // that the old value had
	escaped bool   // to stay in double quotes, whatever lines it has
	folded  string // the lines of the > block whose style to keep
}

// value writes the rest of the line, and the lines below it.
func (w *writer) value(n *tree.Node, at place) {
	w.tail = nil
	if at.tag != "" {
		w.out.Add(" " + at.tag)
	}
	switch {
	case isNested(n):
		if n.Kind == tree.List && !at.inList {
			at.inner = at.column + w.dash
		}
		w.out.Add(at.comment + "\n")
		w.pad(at.inner)
		w.members(n, at.inner, at.last)
	case !wantsBlock(n) || at.escaped || !w.block(n.Text, at):
		w.out.Add(" " + w.spellFlow(n, at.quote, false) + at.comment + "\n")
	}
}

func isNested(n *tree.Node) bool { return !n.IsScalar() && !n.IsEmpty() }

func wantsBlock(n *tree.Node) bool {
	return n.Kind == tree.String && n.Raw == "" && (n.Style >= tree.Block || strings.Contains(n.Text, "\n")) &&
		strings.TrimSpace(n.Text) != "" && format.AllPrintable(n.Text, "\n\t")
}

// block writes s as a block, unless none can hold it in this place.
func (w *writer) block(s string, at place) bool {
	body := strings.TrimRight(s, "\n")
	breaks := len(s) - len(body)
	chomp, blanks := []string{"-", "", "+"}[min(breaks, 2)], max(breaks-1, 0)
	shared := 0
	if at.last {
		// The lines below must stay out of the block, but for blank ones that it needs.
		at.inner = max(at.inner, w.below.clearance)
		if chomp == "+" {
			shared = w.below.blanks
		}
	}
	indicator := ""
	if first := strings.TrimLeft(body, "\n")[0]; first == ' ' || first == '\t' {
		indicator = fmt.Sprint(at.inner - at.column)
	}
	if len(indicator) > 1 || shared > blanks {
		return false
	}
	style := " |"
	if at.folded != "" {
		style, body = " >", fold(body, at.folded)
	}
	w.out.Add(style + indicator + chomp + at.comment + "\n")
	for line := range strings.SplitSeq(body, "\n") {
		if line != "" {
			w.pad(at.inner)
		}
		w.out.Add(line, "\n")
	}
	w.out.Add(strings.Repeat("\n", blanks-shared))
	w.tail = &blockEnd{indent: at.inner, column: at.column, keeps: chomp == "+", shared: shared, ended: breaks > 0}
	return true
}
