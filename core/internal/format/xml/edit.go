package xml

import (
	"cmp"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

type editor struct {
	*text.Editor
	doc     *document
	style   style
	retired tree.Retired
	// refusal is the first.
	refusal error
}

func (d *document) Edit(wanted []*tree.Node) ([]text.Splice, error) {
	if err := checkRoot(wanted[0]); err != nil {
		return nil, err
	}
	e := &editor{Editor: text.NewEditor(d.source), doc: d, style: d.style(), retired: wanted[0].Retired()}
	if d.parts[0].data.Kind != tree.Null {
		e.editChildren(0, wanted[0])
		return e.Done(), e.refusal
	}
	for root := range wanted[0].Entries() {
		e.Insert(len(e.Source), e.style.element(root.Key, root.Value, layout{spread: true})+"\n")
	}
	return e.Done(), nil
}

func (e *editor) refuse(offset int, problem string) {
	if e.refusal == nil {
		e.refusal = fault.OnLine(e.Line(offset), "%s", problem)
	}
}

const onlyElements = "only an element can be commented out, and no attribute or text; use $delete: true"

// edit makes an element hold want.
func (e *editor) edit(element int, want *tree.Node) {
	p := &e.doc.parts[element]
	if want == p.data {
		return
	}
	e.editAttributes(element, want)
	had, wants := textOf(p.data), textOf(want)
	switch {
	case had != nil && format.CommentsOut(want, textKey) && wants == nil:
		e.refuse(p.Start, onlyElements)
	case want.Style == tree.Verbatim:
		if want.Raw != e.Copy(p.content) {
			e.setContent(element, want.Raw)
		}
	case hasChildren(want) && !hasChildren(p.data):
		e.addFirstChildren(element, want)
	case hasChildren(want) || hasChildren(p.data) && wants == nil:
		e.editChildren(element, want)
	case !tree.Equal(had, wants):
		e.setText(element, want)
	}
}

func (e *editor) editAttributes(element int, want *tree.Node) {
	p := &e.doc.parts[element]
	end, gap, quote := p.nameEnd, " ", e.style.quote
	for a := range e.doc.attributes(element) {
		key := attributeMark + e.Slice(a.name)
		quote, gap = string(e.Source[a.value.Start]), cmp.Or(e.doc.layoutAt(a.name.Start).lineBreak(), " ")
		switch value := want.Get(key); {
		case format.CommentsOut(want, key):
			e.refuse(a.name.Start, onlyElements)
		case value == nil && text.IsBlank(e.At(a.value.End)) && gap != " " && nameEnd(e.Source, e.SkipBlanks(a.value.End)) > e.SkipBlanks(a.value.End):
			e.Delete(text.Span{Start: a.name.Start, End: e.SkipBlanks(a.value.End)}) // the next one takes over its line
		case value == nil:
			e.Delete(text.Span{Start: end, End: a.value.End})
		case !tree.Equal(p.data.Get(key), value):
			e.Replace(a.value, e.style.value(value, quote))
		}
		end = a.value.End
	}
	for entry := range want.Entries() {
		if isAttribute(entry.Key) && p.data.Get(entry.Key) == nil {
			e.Insert(end, gap+e.style.attribute(entry, quote))
		}
	}
}

// setContent replaces all that stands between the tags.
func (e *editor) setContent(element int, content string) {
	if p := &e.doc.parts[element]; p.closesItself() {
		e.Replace(e.doc.tagRest(element), ">"+content+"</"+e.doc.name(element)+">")
	} else {
		e.Replace(p.content, content)
	}
}

// setText puts the text where the old one started. Comments stay, and all else goes.
func (e *editor) setText(element int, want *tree.Node) {
	p, wanted := &e.doc.parts[element], cmp.Or(textOf(want), tree.NewString(""))
	if p.closesItself() {
		e.setContent(element, e.style.text(wanted, false))
		return
	}
	e.refuseLoss(element, want)
	stretches := e.doc.stretches(element)
	first := max(slices.IndexFunc(stretches, func(s text.Span) bool { return !isBlank(e.Slice(s)) }), 0)
	asCDATA := e.HasAt(skipSpace(e.Source, stretches[first].Start), cdataOpen) && !p.data.Is(tree.Expression)
	for i, stretch := range stretches {
		if i == first {
			e.Replace(stretch, e.style.text(wanted, asCDATA))
		} else {
			e.Delete(stretch)
		}
	}
}

// refuseLoss is for an element that is to have no children, and so no place for what stands among them.
func (e *editor) refuseLoss(element int, want *tree.Node) {
	for i := range e.doc.inside(element) {
		switch p := &e.doc.parts[i]; {
		case e.Source[p.Start] == '&':
			e.refuse(p.Start, "an entity stands here among elements, and would become text without them; set all the content with $raw")
		case p.isElement() && textOf(want) != nil && e.commentsOut(i, want):
			e.refuse(p.Start, "this element cannot be commented out while its parent is given a text; use $delete: true")
		}
	}
}

// addFirstChildren is for an element that has none.
func (e *editor) addFirstChildren(element int, want *tree.Node) {
	p := &e.doc.parts[element]
	outer := e.doc.layoutAt(p.Start)
	if p.Start == 0 && p.End == len(e.doc.source) && !strings.ContainsAny(p.data.Raw, "\r\n") {
		outer.spread = false // it may be for a place that has room for one line
	}
	isLayout := textOf(p.data) == nil && !strings.Contains(p.data.Raw, cdataOpen)
	endTag := e.doc.layoutAt(p.content.End)
	if isLayout && endTag.spread && !p.closesItself() {
		outer = endTag
	}
	var out budget.Builder
	e.style.writeChildren(&out, want, e.style.deeper(outer))
	switch {
	case p.closesItself():
		e.setContent(element, out.String()+outer.lineBreak())
	case isLayout && endTag.spread:
		e.Insert(e.BackBlanks(p.content.End), strings.TrimPrefix(out.String(), "\n")+"\n")
	default:
		for _, stretch := range e.doc.stretches(element) {
			if !isLayout || !isBlank(e.Slice(stretch)) {
				e.Delete(stretch)
			}
		}
		e.Insert(p.content.End, out.String()+outer.lineBreak())
	}
}
