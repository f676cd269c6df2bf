package keyvalue

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// maxIncluded bounds the files that are read for one request, which also ends a cycle.
const maxIncluded = 1000

// includedFile is a file that a document reads in, at an offset of the document.
type includedFile struct {
	name string
	at   int
	root *tree.Node
}

// WarnOfIncludes names the included file whose value is read before that of a key where the first wins.
func WarnOfIncludes(r *Review, edit format.KeyEdit) error {
	key := r.Key(edit)
	if r.options.Included == nil || key.Repeats != format.FirstWins || len(edit.New) == 0 {
		return nil
	}
	for _, file := range r.includedFiles() {
		repeats := file.root.Get(edit.Section)
		if repeats == nil || repeats.Items[0].Get(key.ID) == nil || file.at >= r.Place(edit) {
			continue
		}
		if !tree.Equal(repeats.Items[0].Get(key.ID).Items[0], edit.New[0]) {
			r.Warn(edit, "%s, which line %d includes, gives this key another value, and that one counts; change it there", file.name, r.NumberAt(file.at))
		}
		break
	}
	return nil
}

// includedFiles returns the files that the top of the document includes, in the order that they are read.
func (r *Review) includedFiles() []includedFile {
	if r.included == nil {
		r.included = []includedFile{}
		r.follow(r.doc, -1, map[string]bool{})
	}
	return r.included
}

func (r *Review) follow(d *document, outer int, seen map[string]bool) {
	for i := range d.entries(d.sections[0]) {
		if !d.Key(format.Preamble, d.nameOf(&d.lines[i])).Include {
			continue
		}
		at := outer
		if outer < 0 {
			at = d.lines[i].Start
		}
		for pattern := range strings.FieldsSeq(d.values[i].Text) {
			for _, file := range r.options.Included(strings.Trim(pattern, `"'`)) {
				if seen[file.Name] || len(seen) >= maxIncluded {
					continue
				}
				seen[file.Name] = true
				if inner, err := d.parse(file.Content); err == nil {
					r.included = append(r.included, includedFile{file.Name, at, inner.root})
					r.follow(inner, at, seen)
				}
			}
		}
	}
}
