package engine

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/merge"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/value"
)

// document is the data of one of a file's documents, in the shape of a layer.
type document struct {
	root  *tree.Node
	file  format.File
	index int
}

// documentsOf returns the documents that hold something, or else an empty one. Names are as [format.View.Data] takes them.
func documentsOf(file format.File, names []string) (documents []document, err error) {
	roots, err := file.Format.View(file.Document, format.Options{}).Data(names)
	if err != nil {
		return nil, inContent(err)
	}
	// The data is an output of its own, in which each alias is written out.
	var output budget.Budget
	for i, root := range roots {
		if err := output.SpendOnData(root); err != nil {
			return nil, inContent(err)
		}
		if root.Kind != tree.Null {
			documents = append(documents, document{root, file, i})
		}
	}
	if len(documents) == 0 {
		return []document{{roots[0], file, 0}}, nil
	}
	return documents, nil
}

func (d document) line(path tree.Path) int { return d.file.Line(d.index, path) }

// Data returns what each document of a file holds. Empty ones do not count, unless there is no other.
func Data(file format.File) (_ []value.Value, err error) {
	defer refuseOnPanic(&err)
	documents, err := documentsOf(file, nil)
	if err != nil {
		return nil, err
	}
	data := make([]value.Value, len(documents))
	for i, d := range documents {
		if err := d.checkText(); err != nil {
			return nil, inContent(err)
		}
		spelt, _ := d.root.Rewrite(spellEndless)
		data[i] = spelt.Value()
	}
	return data, nil
}

// spellEndless gives the numbers that data has no form for, such as .inf, as they are written.
func spellEndless(n *tree.Node, _ tree.Path) (*tree.Node, error) {
	if merge.IsEndless(n) {
		return tree.NewString(cmp.Or(n.Raw, n.Text)), nil
	}
	return n, nil
}

// isName reports whether a key is text. YAML marks one that is a list or a map by a byte that is not.
func isName(key string) bool { return utf8.ValidString(key) }

// checkText refuses the keys and values that data could hold only by changing them.
func (d document) checkText() error {
	badKey := ""
	found, path := d.root.Find(func(n *tree.Node) bool {
		for entry := range n.Entries() {
			if !isName(entry.Key) {
				badKey = entry.Key
				return true
			}
		}
		return !utf8.ValidString(n.Text)
	})
	if badKey != "" {
		path = append(path, badKey)
	}
	switch {
	case found == nil:
		return nil
	case d.file.Format.AnyBytes:
		return fault.OnLine(d.line(path), "this setting is not UTF-8, so it cannot be given as data; convert the file, as in iconv -f latin1 -t UTF-8")
	}
	return fault.OnLine(d.line(path), "a key here is a list or a map, which data cannot hold; quote it, as a {{ template }} needs")
}

// SameData reports whether two texts mean the same. One that cannot be read is the same as nothing.
func SameData(f format.Format, rendered, other string) bool {
	ours, ourErr := Open(f, rendered)
	theirs, theirErr := Open(f, other)
	if ourErr != nil || theirErr != nil {
		return false
	}
	a, b := ours.Roots(), theirs.Roots()
	if f.Meaning != nil {
		a, b = f.Meaning(ours.Document, theirs.Document)
	}
	return slices.EqualFunc(a, b, func(a, b *tree.Node) bool { return tree.Equal(a, b) && tree.Equal(b, a) })
}
