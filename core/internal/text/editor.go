package text

import (
	"cmp"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/budget"
)

// Editor gathers splices in any order. Use it inside [budget.Budget.Write].
//
// Its Source always ends a line, so that no edit needs a case for the last one;
// the result loses that line end again if the original had none. New text uses
// "\n", which becomes the line end of the place where it lands.
type Editor struct {
	Source
	Splices []Splice
	// Unended reports that the result drops its last line end.
	Unended bool

	original int // the source's length as it was given
	written  budget.Counter
}

// NewEditor returns an editor with no splices.
func NewEditor(source Source) *Editor {
	if source == "" || IsBreak(source[len(source)-1]) {
		return &Editor{Source: source, original: len(source)}
	}
	return &Editor{Source: source + Source(source.lineBreak(len(source))), Unended: true, original: len(source)}
}

// Replace puts text in the place of span.
func (e *Editor) Replace(span Span, text string) {
	e.written.Add(text)
	e.Splices = append(e.Splices, Splice{span, text})
}

// Insert adds text at offset, after what was inserted there before.
func (e *Editor) Insert(offset int, text string) { e.Replace(Span{offset, offset}, text) }

// Delete removes span. Deleted spans may overlap.
func (e *Editor) Delete(span Span) { e.Replace(span, "") }

// CommentOut puts a mark before what span has on each of its lines.
func (e *Editor) CommentOut(span Span, column int) { e.Replace(span, e.Commented(span, column)) }

// Commented returns the text in span with a "# " before it, and another at the
// column of each later line, or before that line's text if it is less deep.
func (e *Editor) Commented(span Span, column int) string {
	var out budget.Builder
	lines := strings.Split(e.Copy(span), "\n")
	for i, line := range lines {
		at := min(Source(line).SkipBlanks(0), column)
		switch {
		case i == 0:
			out.Add("# ", line)
		case line != "":
			out.Add("\n", line[:at], "# ", line[at:])
		case i+1 < len(lines):
			out.Add("\n", strings.Repeat(" ", column), "#")
		default:
			out.Add("\n")
		}
	}
	return out.String()
}

// Order returns the indexes of the splices, sorted as the result will have them.
func (e *Editor) Order() []int {
	order := make([]int, len(e.Splices))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		a, b := e.Splices[i], e.Splices[j]
		return cmp.Or(a.Start-b.Start, a.End-b.End, i-j)
	})
	return order
}

// Done returns the splices as [Apply] takes them: in order, apart, inside the
// original source, and with their line ends.
func (e *Editor) Done() []Splice {
	done := make([]Splice, 0, len(e.Splices)+1)
	copied, lineEnd, lineBreak := 0, -1, ""
	for _, i := range e.Order() {
		splice := e.Splices[i]
		if strings.Contains(splice.Text, "\n") {
			if splice.Start > lineEnd { // once a line, which may be long
				lineEnd, lineBreak = e.LineEnd(splice.Start), e.lineBreak(splice.Start)
			}
			splice.Text = strings.ReplaceAll(splice.Text, "\n", lineBreak)
			if strings.HasSuffix(splice.Text, "\r") && e.At(splice.End) == '\n' {
				splice.Text += "\n" // or it would take the file's next line end for its own
			}
		}
		splice.Start, splice.End = max(copied, splice.Start), max(copied, splice.End)
		copied = splice.End
		if splice.Text != "" || splice.Start < splice.End {
			done = append(done, splice)
		}
	}
	if e.Unended {
		done = e.dropLast(done, '\n')
		done = e.dropLast(done, '\r')
	}
	return e.withinOriginal(done)
}

// dropLast takes the result's last byte away if it is c.
func (e *Editor) dropLast(splices []Splice, c byte) []Splice {
	end, i := len(e.Source), len(splices)
	for ; i > 0 && splices[i-1].End == end; i-- {
		last := &splices[i-1]
		if last.Text != "" {
			last.Text = strings.TrimSuffix(last.Text, string(c))
			return splices
		}
		end = last.Start
	}
	if e.At(end-1) != c {
		return splices
	}
	return slices.Insert(splices, i, Splice{Span: Span{end - 1, end}})
}

// withinOriginal turns what remains of the line end that NewEditor added into new text.
func (e *Editor) withinOriginal(splices []Splice) []Splice {
	if e.original == len(e.Source) {
		return splices
	}
	splices = append(splices, Splice{Span: Span{len(e.Source), len(e.Source)}})
	copied := e.original
	for i, splice := range splices {
		if splice.Start > copied {
			splices[i].Text = e.Slice(Span{copied, splice.Start}) + splice.Text
		}
		copied = max(copied, splice.End)
		splices[i].Span = Span{min(splice.Start, e.original), min(splice.End, e.original)}
	}
	return slices.DeleteFunc(splices, func(s Splice) bool { return s.Text == "" && s.Start == s.End })
}

// Result returns the source with the splices applied.
func (e *Editor) Result() string {
	result, _ := Apply(e.Source[:e.original], e.Done())
	return result
}

// Copy returns the text in span in the form that new text takes.
func (e *Editor) Copy(span Span) string {
	return strings.ReplaceAll(strings.ReplaceAll(e.Slice(span), "\r\n", "\n"), "\r", "\n")
}
