package keyvalue

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Reading is another way to take the name from an entry. It gives "" for an entry that it does not fit.
type Reading struct {
	Name func(name string, bare bool) string
}

type namesake struct {
	reading       *Reading
	section, name string
}

// Namesake returns, for an edit that adds a key, an entry that stays in its
// section and has this name under another reading. Otherwise it returns nil.
func (r *Review) Namesake(edit format.KeyEdit, reading *Reading, name string) *Line {
	if len(edit.Old) > 0 || len(edit.New) == 0 || r.doc.root.Get(edit.Section) == nil {
		return nil
	}
	if r.indexed == nil {
		r.indexed, r.namesakes = map[namesake]bool{}, map[namesake]*Line{}
	}
	if whole := (namesake{reading: reading}); !r.indexed[whole] {
		r.indexed[whole] = true
		r.index(reading)
	}
	return r.namesakes[namesake{reading, edit.Section, name}]
}

func (r *Review) index(reading *Reading) {
	d, changed := r.doc, map[string]bool{}
	for old := range d.root.Entries() {
		if wanted := r.Wanted.Get(old.Key); wanted != nil && !tree.Equal(wanted, old.Value) {
			changed[old.Key] = true
		}
	}
	for _, s := range d.sections {
		wanted := r.Wanted.Get(s.ID)
		if !changed[s.ID] || s.repeat >= len(wanted.Items) {
			continue
		}
		for i := range d.entries(s) {
			name := d.nameOf(&d.lines[i])
			other := reading.Name(name, d.values[i].Kind == tree.Null)
			if other != "" && wanted.Items[s.repeat].Get(d.Key(s.ID, name).ID) != nil {
				r.namesakes[namesake{reading, s.ID, other}] = &d.lines[i]
			}
		}
	}
}

var similar = &Reading{func(name string, _ bool) string { return strings.ReplaceAll(strings.ToLower(name), "-", "_") }}

// WarnOfSimilar warns of a new key that differs from one beside it only by case, - or _.
func WarnOfSimilar(r *Review, edit format.KeyEdit) error {
	if line := r.Namesake(edit, similar, similar.Name(edit.Name, false)); line != nil && r.doc.nameOf(line) != edit.Name {
		r.Warn(edit, "this is a new key beside %s on line %d, which differs only by case, - or _; spell it that way if it is the same setting",
			tree.Path{r.doc.nameOf(line)}, r.Number(line))
	}
	return nil
}
