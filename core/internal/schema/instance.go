package schema

import (
	"slices"
	"strconv"
	"strings"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// instance is a tree as the validator takes it, with one reading of each value.
type instance struct {
	root *tree.Node
	read reader
	data any
	// values counts all that the tree holds, and maps those of that kind.
	values, maps int
	// ambiguous reports that some value has several readings.
	ambiguous bool
	// untyped lets a value pass for a list of one, as a key that may repeat does.
	// Such a value is all its readings at once, so none escapes a "not".
	untyped bool
	// rejected holds, for each location, what was wrong with each reading so far.
	rejected map[string][]finding
}

func newInstance(root *tree.Node, read reader) *instance {
	in := &instance{root: root, read: read, rejected: map[string][]finding{}}
	in.data = in.convert(root)
	return in
}

func (in *instance) convert(n *tree.Node) any {
	in.values++
	if readings := in.read(n); len(readings) > 0 {
		in.ambiguous = in.ambiguous || len(readings) > 1
		return plain(readings[0])
	}
	if n.Kind == tree.List {
		items := make([]any, len(n.Items))
		for i, item := range n.Items {
			items[i] = in.convert(item)
		}
		return items
	}
	in.maps++
	members := map[string]any{}
	for entry := range n.Entries() {
		members[entry.Key] = in.convert(entry.Value)
	}
	return members
}

// place is one value of an instance.
type place struct {
	node *tree.Node
	path tree.Path
	set  func(any)
}

// find follows a location of the validator's, as far as it leads.
func (in *instance) find(location []string) place {
	at, data := place{node: in.root, set: func(v any) { in.data = v }}, in.data
	for _, step := range location {
		switch holder := data.(type) {
		case map[string]any:
			if at.node.Get(step) == nil {
				return at
			}
			at, data = place{at.node.Get(step), append(at.path, step), func(v any) { holder[step] = v }}, holder[step]
		case []any:
			i, _ := strconv.Atoi(step)
			if at.node.Kind == tree.List { // and not one value that is read as a list
				at.path = append(at.path, i)
			}
			if i < len(at.node.Items) {
				at.node = at.node.Items[i]
			}
			at.set, data = func(v any) { holder[i] = v }, holder[i]
		}
	}
	return at
}

// reread gives each value at fault its next reading, and reports whether any had one.
func (in *instance) reread(found []finding) bool {
	if !in.ambiguous && !in.untyped {
		return false
	}
	changed, final := map[string]bool{}, map[string]bool{}
	for _, f := range found {
		if f.ruledOut && in.untyped {
			final[f.place()] = true
		}
	}
	for _, f := range found {
		at, id := in.find(f.location), f.place()
		readings, tried := in.read(at.node), len(in.rejected[id])+1
		switch {
		case f.ofKey || changed[id] || final[id]:
			continue
		case tried < len(readings):
			at.set(plain(readings[tried]))
		case !in.untyped || len(f.location) != len(at.path) || tried > max(len(readings), 1):
			continue
		case at.node.IsScalar() && at.node.Items != nil && (f.choice || slices.Contains(f.types, "array")):
			at.set(in.convert(tree.NewList(at.node.Items...)))
		case slices.Contains(f.types, "array"):
			at.set([]any{in.convert(at.node)})
		default:
			continue
		}
		in.rejected[id], changed[id] = append(in.rejected[id], f), true
	}
	return len(changed) > 0
}

// report lists the findings. Of the readings of one value, it reports on one
// that had the right type, since that says more.
func (in *instance) report(found []finding) Report {
	report := Report{Count: len(found)}
	for _, f := range found[:min(len(found), Listed)] {
		earlier := in.rejected[f.place()]
		if typed := slices.IndexFunc(earlier, func(f finding) bool { return f.types == nil }); typed >= 0 && f.types != nil {
			f = earlier[typed]
		}
		report.First = append(report.First, Violation{in.find(f.location).path, f.rule})
	}
	return report
}

func (f finding) place() string { return strings.Join(f.location, "\x00") }
