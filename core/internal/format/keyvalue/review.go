package keyvalue

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Review looks at what the layers did to a document, for a dialect's Advise.
type Review struct {
	*rules
	// Wanted is the root that the layers led to.
	Wanted *tree.Node
	// Sections is how many it has, and Newline how the source's first line ends.
	Sections int
	Newline  string

	warnings []string
	warned   map[string]bool
	// strays holds a line that seems to set each key and is no entry, by section and key.
	strays     map[[2]string]*Line
	namesakes  map[namesake]*Line
	indexed    map[namesake]bool
	lineStarts []int
	places     map[string]*places
	included   []includedFile
	stop       *Line
}

func (r *rules) Review(root *tree.Node, edits []format.KeyEdit) ([]string, error) {
	d := r.doc
	review := &Review{rules: r, Wanted: root, Sections: root.Len(), warned: map[string]bool{}, strays: map[[2]string]*Line{}}
	review.Newline = d.source.Slice(text.Span{Start: d.source.LineEnd(0), End: d.source.NextLine(0)})
	for i := range d.lines {
		line := &d.lines[i]
		if line.Kind < Code {
			continue
		}
		section := d.partOf(i).section.ID
		for _, name := range slices.Backward(append([]text.Span{line.Name}, line.More()...)) {
			if name.End > name.Start {
				review.strays[[2]string{section, d.Key(section, d.source.Slice(name)).ID}] = &Line{Kind: line.Kind, Span: name}
			}
		}
	}
	fatal := d.firstOf(Fatal)
	review.stop = review.firstStop(edits)
	for _, edit := range edits {
		err := review.checkStrays(edit, fatal)
		if err == nil && d.Advise != nil {
			err = d.Advise(review, edit)
		}
		if err != nil {
			located := *fault.From(err)
			located.Path = edit.Path
			return nil, &located
		}
		review.warnOfWords(edit)
	}
	return review.warnings, nil
}

// checkStrays refuses an edit that depends on a line which cannot be read.
func (r *Review) checkStrays(edit format.KeyEdit, fatal *Line) error {
	if fatal != nil {
		return fault.MaybeOtherType(r.Number(fatal), "from this line on the file cannot be read as %s, so no edit is sure to count; correct it", r.doc.Name)
	}
	stray := r.strays[[2]string{edit.Section, r.Key(edit).ID}]
	switch {
	case stray == nil:
	case stray.Kind == Code:
		r.Warn(edit, "the code on line %d also assigns this key, and may have the last word; change that line too if it should not", r.Number(stray))
	default:
		return fault.MaybeOtherType(r.Number(stray), "this line names the key, but is not a setting as %s spells one; correct or remove it", r.doc.Name)
	}
	return nil
}

// warnOfWords catches a $remove that is after one word of a line, where the items are whole lines.
func (r *Review) warnOfWords(edit format.KeyEdit) {
	if edit.Verb != format.EditList || len(edit.Removed) == 0 || !r.TakesRaw() || r.Key(edit).Separator != "" {
		return
	}
	removed := map[string]bool{}
	for _, item := range edit.Removed {
		removed[item.Text] = true
	}
	for _, line := range edit.New {
		if slices.ContainsFunc(strings.Fields(line.Text), func(word string) bool { return removed[word] }) {
			r.Warn(edit, `$remove takes whole lines of this key, and an item is only a word of one; add $separator: " " to remove words`)
		}
	}
}

// Warn adds a warning about a key, once.
func (r *Review) Warn(edit format.KeyEdit, message string, args ...any) {
	r.WarnOfFile("%s: %s", edit.Path, fmt.Sprintf(message, args...))
}

// WarnOfFile adds a warning about the whole file, once.
func (r *Review) WarnOfFile(message string, args ...any) {
	if warning := fmt.Sprintf(message, args...); !r.warned[warning] {
		r.warned[warning], r.warnings = true, append(r.warnings, warning)
	}
}

// Key returns the rules for the key of an edit.
func (r *Review) Key(edit format.KeyEdit) Key { return r.doc.Key(edit.Section, edit.Name) }

// IsIndented reports whether blanks open the line that an entry starts on.
func (r *Review) IsIndented(line *Line) bool { return r.doc.source.Indent(line.Start) != "" }

// Line returns the entry that a value was read from, or nil for a new one.
func (r *Review) Line(value *tree.Node) *Line { return r.doc.lineOf(value) }

// Number returns the number of the line that an entry starts on.
func (r *Review) Number(line *Line) int { return r.NumberAt(line.Start) }

// NumberAt returns the number of the line that holds an offset.
func (r *Review) NumberAt(offset int) int {
	if r.lineStarts == nil {
		for at := 0; at < len(r.doc.source); at = r.doc.source.NextLine(at) {
			r.lineStarts = append(r.lineStarts, at)
		}
	}
	return sort.SearchInts(r.lineStarts, offset+1)
}

// HasLabel reports whether the document has a header with this name.
func (r *Review) HasLabel(name string) bool {
	_, found := r.placesIn(format.Preamble).ends[strings.ToLower(name)]
	return found
}

// Place returns the offset of the line that counts for an edited key, or where that will be.
func (r *Review) Place(edit format.KeyEdit) int {
	if len(edit.Old) > 0 {
		if line := r.Line(edit.Old[r.Key(edit).Repeats.InForce(len(edit.Old))]); line != nil {
			return line.Start
		}
	}
	p, label := r.placesIn(edit.Section), ""
	if p == nil {
		return len(r.doc.source)
	}
	if edit.Section == format.Preamble && len(edit.Path) > 1 {
		label, _ = edit.Path[0].(string)
	}
	if at, _, found := p.find(r.Key(edit).ID, label, false); found {
		return at
	}
	return p.newLabel()
}

// Neighbour returns the entry whose layout a new key copies, or nil.
func (r *Review) Neighbour(edit format.KeyEdit) *Line {
	if p := r.placesIn(edit.Section); p != nil {
		return p.neighbour(r.Place(edit))
	}
	return nil
}

// placesIn returns the places in the last repeat of a section, or nil if the document lacks it.
func (r *Review) placesIn(id string) *places {
	if r.places == nil {
		r.places = map[string]*places{}
		e := r.doc.newEditor()
		for _, s := range r.doc.sections {
			r.places[s.ID] = &places{editor: e, section: s}
		}
	}
	p := r.places[id]
	if p != nil && p.ends == nil {
		*p = *p.placesIn(p.section)
	}
	return p
}

// Changed reports whether an edit leaves its key other than it was.
func Changed(edit format.KeyEdit) bool { return !slices.EqualFunc(edit.Old, edit.New, tree.Equal) }
