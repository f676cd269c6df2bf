package text

import (
	"sort"
	"strings"
)

// Splice puts Text in the place of Span.
type Splice struct {
	Span
	Text string
}

// Apply returns the source with the splices in it. It reports false unless they
// are in order, apart and inside the source.
func Apply(source Source, splices []Splice) (string, bool) {
	if len(splices) == 0 {
		return string(source), true
	}
	size, copied := len(source), 0
	for _, splice := range splices {
		if splice.Start < copied || splice.End < splice.Start || splice.End > len(source) {
			return "", false
		}
		size, copied = size+len(splice.Text)-(splice.End-splice.Start), splice.End
	}
	var out strings.Builder
	out.Grow(size)
	copied = 0
	for _, splice := range splices {
		out.WriteString(source.Slice(Span{copied, splice.Start}))
		out.WriteString(splice.Text)
		copied = splice.End
	}
	out.WriteString(string(source[copied:]))
	return out.String(), true
}

// Spans are in order and do not overlap.
type Spans []Span

// Places returns where the splices stand in the source, and where in the result.
func Places(splices []Splice) (replaced, written Spans) {
	replaced, written = make(Spans, len(splices)), make(Spans, len(splices))
	shift := 0
	for i, splice := range splices {
		replaced[i], written[i] = splice.Span, Span{splice.Start + shift, splice.Start + shift + len(splice.Text)}
		shift = written[i].End - splice.End
	}
	return replaced, written
}

// Touch reports whether span overlaps or borders one of the spans.
func (s Spans) Touch(span Span) bool {
	i := sort.Search(len(s), func(i int) bool { return s[i].End >= span.Start })
	return i < len(s) && s[i].Start <= span.End
}

// Hold reports whether span lies inside one of the spans.
func (s Spans) Hold(span Span) bool {
	i := sort.Search(len(s), func(i int) bool { return s[i].End >= span.End })
	return i < len(s) && s[i].Start <= span.Start
}

// WholeLines widens the spans to the lines that they touch, less the last line end.
func (s Source) WholeLines(spans Spans) (lines Spans) {
	for _, span := range spans {
		if len(lines) == 0 || span.Start > lines[len(lines)-1].End {
			lines = append(lines, Span{s.LineStart(span.Start), s.LineEnd(span.End)})
		} else if last := &lines[len(lines)-1]; span.End > last.End {
			last.End = s.LineEnd(span.End)
		}
	}
	return lines
}
