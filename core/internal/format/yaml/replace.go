package yaml

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// replace writes want in the place of a node, whose anchor, tag and comment stay.
func (e *editor) replace(at site, want *tree.Node) {
	n := at.value
	oneLine := !isNested(want) && !wantsBlock(want)
	switch {
	case at.parent == nil:
		e.replaceRoot(at, want)
	case at.inFlow() || oneLine && n.form != block && !n.isBlockCollection():
		e.replaceInline(at, want)
	default:
		e.replaceLines(at, want)
	}
}

func (e *editor) quote(n *node) byte {
	if n.form == quoted {
		return e.At(n.Start)
	}
	return 0
}

func (e *editor) replaceInline(at site, want *tree.Node) {
	n := at.value
	spelled := e.spellFlow(want, e.quote(n), at.inFlow())
	switch {
	case at.key == nil || at.mark != tree.None:
	case at.inFlow():
		e.addColon(at)
	default:
		e.replaceLines(at, want)
		return
	}
	e.retag(n, want)
	// A value may touch its colon in flow, and a comment its closing quote.
	if n.form == empty && (n.tag.End < n.Start || e.tagFor(n, want) != "") || n.Start == at.mark {
		spelled = " " + spelled
	}
	if e.At(n.End) == '#' {
		spelled += " "
	}
	e.Replace(n.Span, spelled)
}

// addColon gives a flow map's lone key a colon. Only a short key on one line may
// stand before one without a ?.
func (e *editor) addColon(at site) {
	key := e.Slice(at.span())
	if key[0] != '?' && (len(key) > maxSimpleKey || strings.ContainsAny(key, "\r\n")) {
		e.Insert(at.start, "? ")
	}
	if at.key.form == plain || at.key.form == quoted {
		e.Insert(at.value.Start, ":")
	} else {
		e.Insert(at.value.Start, " :")
	}
}

// replaceLines rewrites a member of a block collection from its colon or dash on.
func (e *editor) replaceLines(at site, want *tree.Node) {
	n, column := at.value, at.parent.indent
	where := place{column: column, inner: column + at.layout.step, inList: at.key == nil, last: true, quote: e.quote(n)}
	if where.inList {
		where.inner = column + at.layout.item
	}
	if n.form == block && !isNested(want) && n.data.Text != "" {
		where.inner = n.indent
	}
	if want.Base == n.data { // an edit of this very string
		where.escaped = where.quote == '"'
		if n.form == block && e.At(n.Start) == '>' {
			where.folded = e.Slice(text.Span{Start: e.LineEnd(n.Start), End: n.End})
		}
	}
	where.tag = strings.TrimSpace(e.Slice(n.anchor) + " " + e.tagFor(n, want))
	w := writer{speller: e.speller, layout: at.layout}
	if at.mark == tree.None { // a key after ?, with no value
		line := e.NextLine(n.End)
		w.below = e.linesBelow(line)
		w.pad(column)
		w.out.Add(":")
		w.value(want, where)
		e.put(text.Span{Start: line, End: line}, w.out.String(), w.tail)
		return
	}
	head := text.Span{Start: at.mark, End: e.NextLine(at.mark)}
	if n.Start < head.End {
		head.End = e.NextLine(n.End)
		where.comment = e.trailingComment(n)
	} else {
		where.comment = e.commentOn(at.mark, n)
		e.removeBelow(n, head.End, want)
	}
	w.below = e.linesBelow(head.End)
	if where.inList && isNested(want) && where.tag+where.comment == "" {
		w.pad(at.layout.item - 1)
		w.members(want, where.inner, true)
	} else {
		w.value(want, where)
	}
	// The members of a collection that started on this line follow the brackets that it leaves.
	for _, m := range n.members {
		if n.isBlockCollection() && !e.StartsLine(n.Start) && e.commentsOut(m, want) {
			w.pad(n.indent)
			w.out.Add(e.Commented(text.Span{Start: m.start, End: e.NextLine(m.value.End)}, n.indent))
		}
	}
	e.put(head, w.out.String(), w.tail)
}

// trailingComment returns the comment beside a value, with the space before it.
func (e *editor) trailingComment(n *node) string {
	if n.form == block {
		return e.commentAt(n.header(e.Source).End)
	}
	if n.isBlockCollection() {
		return ""
	}
	return e.commentAt(n.End)
}

func (e *editor) commentAt(offset int) string {
	if e.At(e.SkipBlanks(offset)) != '#' {
		return ""
	}
	comment := e.Slice(text.Span{Start: offset, End: e.LineEnd(offset)})
	if comment[0] == '#' {
		return " " + comment
	}
	return comment
}

// commentOn returns the comments of a value that starts below the line of its
// mark: those on that line, beside its anchor and tag, and beside it.
func (e *editor) commentOn(mark int, n *node) (comments string) {
	for _, end := range []int{mark, min(n.anchor.End, n.tag.End), max(n.anchor.End, n.tag.End)} {
		if end > 0 && end < n.End {
			comments += e.commentAt(end)
		}
	}
	return comments + e.trailingComment(n)
}

// removeBelow removes what a value has from line on. Comments on lines of their own stay.
func (e *editor) removeBelow(n *node, line int, want *tree.Node) {
	for _, property := range []text.Span{n.anchor, n.tag} {
		if property.End > line {
			e.Delete(e.Lines(property))
		}
	}
	if !n.isBlockCollection() {
		e.Delete(e.Lines(n.Span))
		return
	}
	for _, m := range n.members {
		if e.commentsOut(m, want) {
			e.commentOut(n, m)
		} else {
			e.Delete(e.Lines(m.span()))
		}
	}
}

func (e *editor) replaceRoot(at site, want *tree.Node) {
	n := at.value
	w := writer{speller: e.speller, layout: at.layout, below: e.linesBelow(e.NextLine(n.End))}
	start := n.Start
	if n.form == empty {
		start = e.BackBlanks(n.Start)
		if !e.StartsLine(start) || e.Unended && n.Start == e.LineEnd(start) {
			start = len(e.Source)
		}
		w.below = linesBelow{}
	}
	w.root(want, e.quote(n))
	lines := w.out.String()
	if n.tag.End > 0 && e.tagFor(n, want) == "" {
		e.Delete(text.Span{Start: n.tag.Start, End: e.SkipBlanks(n.tag.End)})
	}
	switch {
	case n.form == empty:
		e.put(text.Span{Start: start, End: start}, lines, w.tail)
	case n.isBlockCollection():
		e.removeBelow(n, len(e.Source), want)
		e.put(text.Span{Start: e.LineStart(start), End: e.LineStart(start)}, lines, w.tail)
	default:
		// What shared the line, such as --- or a comment, keeps it.
		above := e.trailingComment(n)
		if e.StartsLine(start) {
			above = strings.TrimLeft(above, " \t")
		}
		if above != "" || !e.StartsLine(start) {
			above += "\n"
		}
		e.put(text.Span{Start: e.BackBlanks(start), End: e.NextLine(n.End)}, above+lines, w.tail)
	}
}
