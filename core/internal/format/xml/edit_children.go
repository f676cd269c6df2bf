package xml

import (
	"iter"
	"strings"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// editChildren is for an element that has some, and is to have no text.
func (e *editor) editChildren(element int, want *tree.Node) {
	p := &e.doc.parts[element]
	if !hasChildren(want) {
		if e.refuseLoss(element, want); e.wouldLeaveText(element, want) {
			e.Delete(p.content)
			return
		}
	}
	changing, last := map[string][]child{}, child{}
	for c := range e.children(element) {
		if name := e.doc.name(c.index); want.Get(name) != p.data.Get(name) {
			changing[name] = append(changing[name], c)
		}
		last = c
	}
	for entry := range p.data.Entries() {
		if olds := changing[entry.Key]; olds != nil {
			e.editRepeats(entry, olds, want)
		}
	}
	for entry := range want.Entries() {
		if isChild(entry.Key) && p.data.Get(entry.Key) == nil {
			for _, n := range repeatsOf(entry.Value) {
				e.addAfter(last, e.like(last, entry.Key, n))
			}
		}
	}
}

// wouldLeaveText reports an element whose blanks would read as its text once the children are gone.
func (e *editor) wouldLeaveText(element int, want *tree.Node) bool {
	for i := range e.doc.inside(element) {
		if !e.doc.parts[i].isElement() || e.commentsOut(i, want) {
			return false
		}
	}
	return !e.StartsLine(e.doc.parts[element].content.End)
}

// editRepeats edits the children of one name, which the entry holds.
func (e *editor) editRepeats(old tree.Entry, olds []child, parent *tree.Node) {
	want := parent.Get(old.Key)
	if want != nil && want.Kind != tree.List && len(olds) == 1 && !e.retired[old.Value] {
		e.edit(olds[0].index, want)
		return
	}
	steps := format.ItemChanges(repeatsOf(old.Value), repeatsOf(want), e.retired)
	relocated := map[int]bool{}
	for _, step := range steps {
		if step.IsRelocation() {
			relocated[step.Moved] = true
		}
	}
	previous := tree.None
	// A new repeat takes the very place of one that goes right before it.
	takesOver := func(i int) bool {
		return 0 < i && i < len(steps) && steps[i].Old == tree.None && !steps[i].IsRelocation() && steps[i-1].Value == nil &&
			!relocated[steps[i-1].Old] && !e.commentsOut(olds[steps[i-1].Old].index, parent)
	}
	for i, step := range steps {
		switch {
		case takesOver(i + 1):
		case takesOver(i):
			e.Replace(e.doc.parts[olds[previous].index].Span, e.newItem(old.Key, step, olds, olds[previous]))
		case step.Old == tree.None && previous == tree.None:
			e.addBefore(olds[0], e.newItem(old.Key, step, olds, olds[0]))
		case step.Old == tree.None:
			e.addAfter(olds[previous], e.newItem(old.Key, step, olds, olds[previous]))
		case relocated[step.Old]:
			e.remove(olds[step.Old].withComments)
		case step.Value == nil && e.commentsOut(olds[step.Old].index, parent):
			e.commentOut(olds[step.Old].index)
		case step.Value == nil:
			e.remove(e.doc.parts[olds[step.Old].index].Span)
		default:
			e.edit(olds[step.Old].index, step.Value)
		}
		previous = max(previous, step.Old)
	}
}

// newItem returns the text of a repeat, which is a copy if it only moves.
func (e *editor) newItem(name string, step tree.Step, olds []child, neighbour child) string {
	switch {
	case step.IsRelocation():
		return e.Copy(olds[step.Moved].withComments)
	case step.Moved != tree.None && step.Value.Style != tree.Verbatim:
		return e.Copy(e.doc.parts[olds[step.Moved].index].Span)
	}
	return e.like(neighbour, name, step.Value)
}

// like returns the text of a new element in the style of its neighbour.
func (e *editor) like(neighbour child, name string, n *tree.Node) string {
	own := style{charset: e.doc.charset, quote: e.doc.quoteOf(neighbour.index), emptyEnd: e.doc.emptyEndOf(neighbour.index)}
	return own.or(e.style).element(name, n, neighbour.layout)
}

// child is an element among its siblings.
type child struct {
	index int
	// withComments takes in those on the lines right above it, and those that end its line.
	withComments text.Span
	layout
}

func (e *editor) children(element int) iter.Seq[child] {
	return func(yield func(child) bool) {
		above, end := text.Span{Start: tree.None}, e.doc.parts[element].next
		for i := range e.doc.inside(element) {
			p := &e.doc.parts[i]
			if above.Start == tree.None || !e.StartsLine(p.Start) || !e.EndsLine(above.End) || e.NextLine(above.End) != e.BackBlanks(p.Start) {
				above.Start = p.Start
			}
			if above.End = p.End; e.doc.isComment(i) && e.StartsLine(p.Start) {
				continue
			}
			if p.isElement() && !yield(child{i, text.Span{Start: above.Start, End: e.besideEnd(i, end)}, e.doc.layoutAt(p.Start)}) {
				return
			}
			above.Start = tree.None
		}
	}
}

// besideEnd returns the end of the comments that end an element's line, or else its own. Its siblings end at a limit.
func (e *editor) besideEnd(element, limit int) int {
	end := e.doc.parts[element].End
	for i := e.doc.parts[element].next; i < limit && e.doc.isComment(i) && e.doc.parts[i].Start == e.SkipBlanks(end); i++ {
		end = e.doc.parts[i].End
	}
	if !e.EndsLine(end) {
		return e.doc.parts[element].End
	}
	return end
}

func (e *editor) addAfter(c child, element string) {
	if end := c.withComments.End; c.spread && e.EndsLine(end) {
		e.Insert(e.NextLine(end), c.indent+element+"\n")
	} else {
		e.Insert(e.doc.parts[c.index].End, c.lineBreak()+element)
	}
}

func (e *editor) addBefore(c child, element string) {
	if start := c.withComments.Start; c.spread {
		e.Insert(e.BackBlanks(start), c.indent+element+"\n")
	} else {
		e.Insert(start, element)
	}
}

// remove takes a span's lines with it if it has them to itself, and otherwise the blanks on one side.
func (e *editor) remove(span text.Span) {
	switch starts := e.StartsLine(span.Start); {
	case starts && e.EndsLine(span.End):
		span = text.Span{Start: e.BackBlanks(span.Start), End: e.NextLine(span.End)}
	case starts:
		span.End = e.SkipBlanks(span.End)
	default:
		span.Start = e.BackBlanks(span.Start)
	}
	e.Delete(span)
}

// commentsOut reports whether an element, if its parent loses it, is to become a comment.
func (e *editor) commentsOut(element int, parent *tree.Node) bool {
	return format.CommentsOut(parent, e.doc.name(element)) || e.retired[e.doc.parts[element].data]
}

// commentOut goes round the comments inside an element, since comments do not nest.
func (e *editor) commentOut(element int) {
	var out budget.Builder
	whole := e.doc.parts[element].Span
	wrap := func(span text.Span) {
		piece := e.Copy(span)
		inner := trimSpace(piece)
		if strings.Contains(inner, "--") {
			e.refuse(whole.Start, "this element cannot be commented out, since it holds --, which no comment may; use $delete: true")
		} else if inner != "" {
			piece = strings.Replace(piece, inner, commentOpen+" "+inner+" "+commentClose, 1)
		}
		out.Add(piece)
	}
	copied := whole.Start
	for i := element + 1; i < e.doc.parts[element].next; i++ {
		if comment := e.doc.parts[i].Span; e.doc.isComment(i) {
			wrap(text.Span{Start: copied, End: comment.Start})
			out.Add(e.Copy(comment))
			copied = comment.End
		}
	}
	wrap(text.Span{Start: copied, End: whole.End})
	e.Replace(whole, out.String())
}
