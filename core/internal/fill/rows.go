package fill

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
)

// maxShapers is how many placeholders a line may need to become a row.
const maxShapers = 3

// shapeRows fills the placeholders without which a line is no row, such as the address in
// hosts or the schedule in a crontab. The others are then in cells, and are filled as values.
func (f *filler) shapeRows(file format.File) (format.File, error) {
	var pasted []pastedValue
	for round := 0; ; round++ {
		table, isTabular := file.Document.(format.Tabular)
		if !isTabular {
			return file, nil
		}
		cells, unreadable := table.Cells()
		for _, value := range pasted {
			if !f.keepsToItself(value.Span, text.Source(file.Text), cells, unreadable) {
				return file, f.refuseInRow(value.placeholder)
			}
		}
		var (
			shaped string
			err    error
		)
		if shaped, pasted, err = f.pasteFirstOfEach(file.Text, unreadable); err != nil || pasted == nil {
			return file, err
		}
		if round == maxShapers {
			return file, f.refuseInRow(pasted[0].placeholder)
		}
		if file, err = f.Format.Open(shaped); err != nil {
			return file, err
		}
	}
}

// pastedValue is where the value of a placeholder stands in the text.
type pastedValue struct {
	text.Span
	placeholder *placeholder
}

// pasteFirstOfEach puts in the value of the first placeholder on each of some lines, as it is.
func (f *filler) pasteFirstOfEach(source string, lines text.Spans) (_ string, pasted []pastedValue, _ error) {
	var out strings.Builder
	copied := 0
	for _, line := range lines {
		for token, p := range f.in(source[line.Start:line.End]) {
			value := strings.TrimSuffix(p.value.Text, "\n")
			if !p.value.IsScalar() || strings.ContainsAny(value, "\r\n\x00") || strings.HasSuffix(value, `\`) {
				return "", nil, f.refuseInRow(p)
			}
			out.WriteString(source[copied:line.Start+token.Start] + value)
			pasted, copied = append(pasted, pastedValue{text.Span{Start: out.Len() - len(value), End: out.Len()}, p}), line.Start+token.End
			break
		}
	}
	return out.String() + source[copied:], pasted, nil
}

// keepsToItself reports a value that stays inside a cell or ends its row, or one word of a line that may yet become a row.
func (f *filler) keepsToItself(value text.Span, source text.Source, cells, unreadable text.Spans) bool {
	if unreadable.Touch(value) {
		return f.In(string(source[value.End:source.LineEnd(value.End)])) && !strings.ContainsAny(source.Slice(value), " \t#")
	}
	return cells.Hold(value) || source.EndsLine(value.End)
}

func (f *filler) refuseInRow(p *placeholder) error {
	return fault.OnLine(f.lineOf(p), "with the value of %s, this line would not read back as a row; check that it suits its column, and is on one line", p.reference)
}
