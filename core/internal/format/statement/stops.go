package statement

import (
	"sync"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// RefuseBelowStop refuses to set a key that the program would never reach.
func RefuseBelowStop(r *Review, edit Edit) error {
	stop := r.stop()
	if stop == nil || len(edit.New) == 0 {
		return nil
	}
	if place := r.Place(edit); place < stop.Start || place == stop.Start && len(edit.Old) == 0 {
		return nil
	}
	return fault.OnLine(r.LineAt(stop.Start), "the file's program stops reading at this line, and would never reach the key; correct or remove it")
}

func (d *document) stopsAt(s site) bool {
	return d.Rules.Stops != nil && (s.Kind == scan.Setting || holdsNoData(s)) && d.Rules.Stops(s.Kind, d.source.Slice(s.Span))
}

// findStop returns the first line that [Rules.Stops] reports and no edit mends, or nil.
func (r *Review) findStop() *scan.Statement {
	mended := sync.OnceValue(r.changedLines)
	stop, _ := r.doc.first(func(s site) bool { return r.doc.stopsAt(s) && !mended()[s.value()] })
	return stop.Statement
}

// changedLines returns the source's lines whose spelling the edits drop.
func (r *Review) changedLines() map[*tree.Node]bool {
	changed := map[*tree.Node]bool{}
	for _, edit := range r.view.edits {
		kept := map[string]bool{}
		for _, line := range edit.New {
			kept[line.Raw] = true
		}
		for _, old := range edit.Old {
			changed[old.Origin()] = changed[old.Origin()] || !kept[old.Raw]
		}
	}
	return changed
}
