package statement

import (
	"strings"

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
func WarnOfIncludes(r *Review, edit Edit) error {
	if r.view.options.Included == nil || edit.Key.Repeats != FirstWins || len(edit.New) == 0 {
		return nil
	}
	for _, file := range r.includedFiles() {
		lines := (&Review{wanted: file.root}).Lines(edit.Block, edit.Key.ID)
		if lines == nil || file.at >= r.Place(edit) {
			continue
		}
		if !tree.Equal(lines[0], edit.New[0]) {
			r.Warn(edit, "%s, which line %d includes, gives this key another value, and that one counts; change it there", file.name, r.LineAt(file.at))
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
	for s := range d.root.settings {
		if !d.keyOf(s).Include {
			continue
		}
		at := outer
		if outer < 0 {
			at = s.Start
		}
		for pattern := range strings.FieldsSeq(s.value().Text) {
			for _, file := range r.view.options.Included(strings.Trim(pattern, `"'`)) {
				if seen[file.Name] || len(seen) >= maxIncluded {
					continue
				}
				seen[file.Name] = true
				if inner, err := d.parse(file.Content); err == nil {
					r.included = append(r.included, includedFile{file.Name, at, inner.root.data})
					r.follow(inner, at, seen)
				}
			}
		}
	}
}
