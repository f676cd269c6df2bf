package keyvalue

import (
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// meaning returns the values that count, and the lines whose place or text
// counts besides: a file without its includes, code or exports is not the same.
func meaning(parsed format.Document, _ bool) []*tree.Node {
	d, _ := parsed.(*document)
	root, order, prefixed := d.root, tree.NewList(), tree.NewMap(0)
	if d.takesRaw() {
		root = d.valuesInForce()
	}
	ordered := d.takesRaw() && d.dependsOnOrder()
	for i := range d.lines {
		line := &d.lines[i]
		if line.Kind == Entry && d.Prefix != "" && (line.Tied || d.source.HasAt(line.Start, d.Prefix)) {
			prefixed.Set(d.Key(format.Preamble, d.nameOf(line)).ID, &tree.Node{})
		}
		switch {
		case line.Kind >= Include:
			order.Items = append(order.Items, tree.NewString(d.source.Slice(line.Span)))
		case ordered && line.Kind == Entry:
			id := d.partOf(i).section.ID
			order.Items = append(order.Items, tree.NewList(tree.NewString(id), tree.NewString(d.Key(id, d.nameOf(line)).ID)))
		}
	}
	return []*tree.Node{root, order, prefixed}
}

func (d *document) valuesInForce() *tree.Node {
	root := tree.NewMap(0)
	for section := range d.root.Entries() {
		repeats := tree.NewList()
		for _, repeat := range section.Value.Items {
			keys := tree.NewMap(0)
			for entry := range repeat.Entries() {
				lines := entry.Value.Items
				if how := d.Key(section.Key, entry.Raw).Repeats; how == format.FirstWins || how == format.LastWins {
					lines = lines[how.InForce(len(lines)):][:1]
				}
				keys.Set(entry.Key, tree.NewList(lines...))
			}
			repeats.Items = append(repeats.Items, keys)
		}
		root.Set(section.Key, repeats)
	}
	return root
}

// dependsOnOrder reports whether moving a key could change what the program
// reads: past code or an include, past a value that uses it, or with its block.
func (d *document) dependsOnOrder() bool {
	if d.firstOf(Include) != nil || d.Brackets == nil && len(d.sections) > 2 {
		return true
	}
	for _, s := range d.sections {
		for i := range d.entries(s) {
			if key := d.Key(s.ID, d.nameOf(&d.lines[i])); key.Include || key.Repeats == format.InTurn && d.values[i].Kind == tree.Opaque {
				return true
			}
		}
	}
	return false
}
