package statement

import (
	"cmp"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Gathered is the data of lines that come from several files.
type Gathered struct {
	view *View
	root *tree.Node
	// apart holds the scope of each block whose repeats are not one.
	apart map[*Header]*tree.Node
	rows  map[*tree.Node]bool
}

// Gather returns data with no lines yet.
func (v *View) Gather() *Gathered {
	return &Gathered{v, tree.NewMap(0), map[*Header]*tree.Node{}, map[*tree.Node]bool{}}
}

// Add gives the key of an entry one more line. With isList, the key reads as a list however few it has.
func (g *Gathered) Add(e Entry, isList bool) {
	if e.row != nil {
		rows := entryOf(g.root, blockKey(""), "")
		if !g.rows[e.row] {
			g.rows[e.row], rows.Items = true, append(rows.Items, e.row)
		}
		return
	}
	scope := g.root
	for _, header := range e.Blocks {
		repeats := entryOf(scope, blockKey(header.ID), header.Name)
		if g.apart[header] == nil && (header.Repeats != Joined || repeats.IsEmpty()) {
			repeats.Items = append(repeats.Items, tree.NewMap(0))
		}
		scope = cmp.Or(g.apart[header], repeats.Items[len(repeats.Items)-1])
		g.apart[header] = scope
	}
	lines := entryOf(scope, e.Key.ID, e.Name)
	lines.Items = append(lines.Items, e.Value)
	if isList {
		lines.Style = tree.Repeated
	}
}

func entryOf(scope *tree.Node, key, name string) *tree.Node {
	if scope.Get(key) == nil {
		scope.Add(tree.Entry{Key: key, Raw: name, Value: tree.NewList()})
	}
	return scope.Get(key)
}

// Root returns the lines in the form that the rules hold them in.
func (g *Gathered) Root() *tree.Node { return g.root }

// Data is [View.Data]. It tells trace of each line: the path of its key, and the values that were read from it.
func (g *Gathered) Data(audit *format.Audit, trace func(path tree.Path, line *tree.Node, values []*tree.Node)) *tree.Node {
	r := g.view.newReader(audit)
	r.trace, r.showsIncludes = trace, false
	return r.readRoot(g.root)
}
