package keyvalue

import (
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
)

// RefuseBelowStop refuses to set a key that the program would never reach.
func RefuseBelowStop(r *Review, edit format.KeyEdit) error {
	if r.stop == nil || len(edit.New) == 0 {
		return nil
	}
	if place := r.Place(edit); place < r.stop.Start || place == r.stop.Start && len(edit.Old) == 0 {
		return nil
	}
	return fault.OnLine(r.Number(r.stop), "the file's program stops reading at this line, and would never reach the key; correct or remove it")
}

func (d *document) stopsAt(line *Line) bool {
	return d.Stops != nil && line.Kind >= Entry && d.Stops(line.Kind, d.source.Slice(line.Span))
}

// firstStop returns the first line that [Dialect.Stops] reports and no edit mends.
func (r *Review) firstStop(edits []format.KeyEdit) *Line {
	d := r.doc
	var mended map[*Line]bool
	for i := 0; d.Stops != nil && i < len(d.lines); i++ {
		line := &d.lines[i]
		if !d.stopsAt(line) {
			continue
		}
		if mended == nil {
			mended = r.changedLines(edits)
		}
		if !mended[line] {
			return line
		}
	}
	return nil
}

func (r *Review) changedLines(edits []format.KeyEdit) map[*Line]bool {
	changed := map[*Line]bool{}
	for _, edit := range edits {
		kept := map[string]bool{}
		for _, line := range edit.New {
			kept[line.Raw] = true
		}
		for _, old := range edit.Old {
			changed[r.Line(old)] = changed[r.Line(old)] || !kept[old.Raw]
		}
	}
	return changed
}
