package text

import (
	"slices"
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
	pieces, copied := make([]string, 0, 2*len(splices)+1), 0
	for _, splice := range splices {
		if splice.Start < copied || splice.End < splice.Start || splice.End > len(source) {
			return "", false
		}
		pieces = append(pieces, source.Slice(Span{copied, splice.Start}), splice.Text)
		copied = splice.End
	}
	return strings.Join(append(pieces, string(source[copied:])), ""), true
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

// Union returns the spans, which may come in any order, with those that touch made one.
func Union(spans []Span) (union Spans) {
	slices.SortFunc(spans, func(a, b Span) int { return a.Start - b.Start })
	for _, span := range spans {
		if last := len(union) - 1; last >= 0 && span.Start <= union[last].End {
			union[last].End = max(union[last].End, span.End)
		} else {
			union = append(union, span)
		}
	}
	return union
}

// Outside returns the text in span that none of the spans cover.
func (s Source) Outside(span Span, spans Spans) string {
	var rest strings.Builder
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > span.Start })
	for ; i < len(spans) && spans[i].Start < span.End; i++ {
		rest.WriteString(s.Slice(Span{span.Start, max(span.Start, spans[i].Start)}))
		span.Start = min(spans[i].End, span.End)
	}
	return rest.String() + s.Slice(span)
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

// WithSpace widens the spans over the blanks and line ends around them.
func (s Source) WithSpace(spans Spans) Spans {
	isSpace := func(at int) bool { return IsBlank(s.At(at)) || IsBreak(s.At(at)) }
	wide, reached := make([]Span, len(spans)), 0
	for i, span := range spans {
		span.End = max(span.End, reached)
		for span.Start > reached && isSpace(span.Start-1) {
			span.Start--
		}
		for isSpace(span.End) {
			span.End++
		}
		wide[i], reached = span, span.End
	}
	return Union(wide)
}

// Spaced is WithSpace for one span.
func (s Source) Spaced(span Span) Span { return s.WithSpace(Spans{span})[0] }
