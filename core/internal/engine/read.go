package engine

import (
	"cmp"
	"fmt"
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
	root *tree.Node
	// place returns where the value at a path stands. The file is "" for the job's own.
	place    func(tree.Path) (file string, line int)
	anyBytes bool
}

func documentOf(file format.File, root *tree.Node, index int) document {
	return document{root, func(path tree.Path) (string, int) { return "", file.Line(index, path) }, file.Format.AnyBytes}
}

// documentsOf returns the documents that hold something, or else an empty one. The audit may be nil.
func documentsOf(file format.File, audit *format.Audit) (documents []document, err error) {
	roots, err := file.Format.View(file.Document, format.Options{}).Data(audit)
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
			documents = append(documents, documentOf(file, root, i))
		}
	}
	if len(documents) == 0 {
		return []document{documentOf(file, roots[0], 0)}, nil
	}
	return documents, nil
}

// Data returns what each document of a file holds. Empty ones do not count, unless there is no other.
func Data(file format.File) (_ []value.Value, err error) {
	defer refuseOnPanic(&err)
	documents, err := documentsOf(file, nil)
	if err != nil {
		return nil, err
	}
	return dataOf(documents)
}

func dataOf(documents []document) ([]value.Value, error) {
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
	if found == nil {
		return nil
	}
	const notText = "this setting is not UTF-8, so it cannot be given as data; convert the file, as in iconv -f latin1 -t UTF-8"
	file, line := d.place(path)
	switch {
	case file != "":
		return fmt.Errorf("on line %d of %s, %s", line, file, notText)
	case d.anyBytes:
		return fault.OnLine(line, notText)
	}
	return fault.OnLine(line, "a key here is a list or a map, which data cannot hold; quote it, as a {{ template }} needs")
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

// LeftOut returns a warning if a file has a line that its data lacks, since its program cannot read it.
func LeftOut(file format.File) (warnings []format.Warning) {
	if line := file.Format.View(file.Document, format.Options{}).UnreadableLine(); line > 0 {
		warnings = append(warnings, format.Warning{Advisory: true, Text: fmt.Sprintf(
			"line %d is not a setting as %s spells one, so the data may lack it; correct it, and look for a no-break space", line, file.Format.Name)})
	}
	return warnings
}
