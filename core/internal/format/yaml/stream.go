package yaml

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// frame is where a document's markers stand in its stream.
type frame struct {
	// start is the line of its first directive or its ---, or else of its content.
	start int
	// marker is the offset of its ---, or tree.None.
	marker int
}

// extent returns the lines of a document, from its --- to the next.
func (d *document) extent(i int) text.Span {
	if i+1 < len(d.roots) {
		return text.Span{Start: d.frames[i].start, End: d.frames[i+1].start}
	}
	return text.Span{Start: d.frames[i].start, End: len(d.source)}
}

// isBlank reports whether the source holds no document at all, not even an empty one.
func (d *document) isBlank() bool {
	root := d.roots[0]
	return d.frames[0].marker == tree.None && root.form == empty && root.tag.End == 0 && root.anchor.End == 0
}

// removeDocuments takes out the documents whose root is nil. The comments
// above one stay, as those above a removed key do.
func (e *editor) removeDocuments(d *document, wanted []*tree.Node) {
	if d.isBlank() {
		return
	}
	leading := true // no document has stayed so far
	for i := range d.roots {
		extent, marker := d.extent(i), d.frames[i].marker
		switch {
		case wanted[i] == nil:
			e.Delete(text.Span{Start: extent.Start, End: e.ownEnd(d, i)})
			if !leading && i+1 < len(d.roots) && wanted[i+1] != nil && e.At(extent.End) == '%' {
				e.Insert(extent.End, "...\n") // a directive needs the end marker that went
			}
			continue
		// A file that opened without --- still does.
		case leading && i > 0 && d.frames[0].marker == tree.None && marker == extent.Start &&
			e.EndsLine(marker+len("---")) && d.roots[i].form != empty:
			e.Delete(text.Span{Start: marker, End: e.NextLine(marker)})
		}
		leading = false
	}
}

// ownEnd returns where a document ends, short of the comments that lead to the next.
func (e *editor) ownEnd(d *document, i int) int {
	if i+1 == len(d.roots) {
		return len(e.Source)
	}
	end := d.frames[i+1].start
	for last := e.NextLine(d.roots[i].End); end > last && e.At(e.PreviousLine(end)) == '#'; {
		end = e.PreviousLine(end)
	}
	return end
}

// addDocuments writes the roots that the source does not have at its end.
func (e *editor) addDocuments(d *document, wanted []*tree.Node, layout layout) {
	marked := d.frames[0].marker != tree.None
	for i, root := range wanted {
		if root == nil {
			continue
		}
		if i >= len(d.roots) {
			w := writer{speller: e.speller, layout: layout}
			if marked || root.Tag != "" || root.Kind == tree.Null {
				w.out.Add(strings.TrimSpace("--- "+root.Tag) + "\n")
			}
			w.root(root, 0)
			e.put(text.Span{Start: len(e.Source), End: len(e.Source)}, w.out.String(), w.tail)
		}
		marked = true
	}
}
