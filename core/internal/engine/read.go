package engine

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/compat"
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/merge"
	"github.com/inlay-config/inlay/core/internal/merge/sections"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/value"
)

// document is the data of one of a file's documents, in the shape of a layer.
type document struct {
	root  *tree.Node
	file  format.File
	index int
}

// documentsOf returns the documents that hold something, or else an empty one.
func documentsOf(file format.File) (documents []document, err error) {
	roots := file.Roots()
	if file.Format.Keys != nil {
		keys := file.Format.Keys(file.Document, format.KeyOptions{})
		if line := keys.Unreadable(true); line > 0 {
			return nil, inContent(fault.MaybeOtherType(line, "from this line on the file cannot be read as %s; correct it", file.Format.Name))
		}
		roots[0] = sections.Data(roots[0], keys)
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
	switch {
	case len(documents) > 0:
		return documents, nil
	case file.Format.Name == toml:
		return []document{{tree.NewMap(0), file, 0}}, nil
	}
	return []document{{roots[0], file, 0}}, nil
}

// line returns the line of a path into the data.
func (d document) line(path tree.Path) int {
	if d.file.Format.Keys != nil {
		path = sections.TreePath(d.file.Roots()[0], d.file.Format.Keys(d.file.Document, format.KeyOptions{}), path)
	}
	return d.file.Line(d.index, path)
}

// Data returns what each document of a file holds. Empty ones do not count, unless there is no other.
func Data(file format.File) ([]value.Value, error) {
	documents, err := documentsOf(file)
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
	case takesAnyBytes(d.file.Format):
		return fault.OnLine(d.line(path), "this setting is not UTF-8, so it cannot be given as data; convert the file, as in iconv -f latin1 -t UTF-8")
	}
	return fault.OnLine(d.line(path), "a key here is a list or a map, which data cannot hold; quote it, as a {{ template }} needs")
}

// SameData reports whether two texts mean the same. One that cannot be read is the same as nothing.
func SameData(f format.Format, rendered, other string, withCompat bool) bool {
	meaning := func(text string) []*tree.Node {
		file, err := Open(f, text)
		switch {
		case err != nil:
			return nil
		case f.Meaning == nil:
			return file.Roots()
		}
		return f.Meaning(file.Document, withCompat)
	}
	a, b := meaning(rendered), meaning(other)
	if a == nil || b == nil {
		return false
	}
	if withCompat && compat.IsFor(f) {
		a[0], b[0] = compat.Comparable(a[0], b[0])
	}
	return slices.EqualFunc(a, b, func(a, b *tree.Node) bool { return tree.Equal(a, b) && tree.Equal(b, a) })
}
