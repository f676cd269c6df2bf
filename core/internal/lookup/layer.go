package lookup

import (
	"errors"
	"fmt"
	"slices"

	"github.com/inlay-config/inlay/core/internal/merge"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/internal/keypath"
)

// Edit is a value to merge at a key.
type Edit struct {
	Steps []keypath.Step
	Value *tree.Node
	// KeepType and GuessType are those of the core's Edit.
	KeepType, GuessType bool
}

// Layer returns the layer for the first of the edits, and how many of them it is for.
// Those that set fields of one item go together, since a new row needs all its columns at once.
func (d *Document) Layer(edits []Edit) (layer *tree.Node, count int, err error) {
	first := edits[0]
	err = d.checkSteps(first.Steps)
	if err == nil && d.Format.Untyped && len(first.Steps) > 0 && first.Steps[0].Kind == keypath.ByName {
		err = d.checkHolders(nil, held(d.roots()), false) // before a table takes the name for a column's
	}
	if err != nil {
		return nil, 0, err
	}
	if layer, err = d.typed(first); err != nil {
		return nil, 0, err
	}
	steps, count := first.Steps, 1
	if item, field, setsField := first.field(); setsField {
		steps, layer = item, tree.NewPair(field, layer)
		for ; count < len(edits); count++ {
			other, field, setsField := edits[count].field()
			if !setsField || !keypath.Same(item, other) || layer.Get(field) != nil || d.isDirective(field) {
				break
			}
			value, err := d.typed(edits[count])
			if err != nil {
				return nil, 0, err
			}
			layer.Set(field, value)
		}
	}
	layer, err = d.wrap(steps, layer, onlyRemoves(first.Value))
	return layer, count, err
}

// field parts a key such as users[name=app].shell into its item and its last name.
func (e Edit) field() (item []keypath.Step, name string, found bool) {
	last := len(e.Steps) - 1
	if last < 1 || e.Steps[last].Kind != keypath.ByName || e.Steps[last-1].Kind != keypath.ByFields || onlyRemoves(e.Value) {
		return nil, "", false
	}
	return e.Steps[:last], e.Steps[last].Name, true
}

// onlyRemoves reports a value that is no reason to create what its key leads through.
func onlyRemoves(value *tree.Node) bool {
	adds := func(directive string) bool { return value.Get(directive) != nil }
	return value.Get("$delete") != nil || value.Get("$remove") != nil && !slices.ContainsFunc([]string{"$append", "$prepend", "$merge"}, adds)
}

func (d *Document) isDirective(name string) bool {
	return merge.IsDirective(name) || name == tree.RawKey && d.Format.Untyped
}

func (d *Document) checkSteps(steps []keypath.Step) error {
	for _, step := range steps {
		if step.Kind == keypath.ByIndex {
			return errors.New("an index would pick another item once the list changes; pick the item by a field, as in [name=app]")
		}
		names := []string{step.Name}
		for _, field := range step.Fields {
			names = append(names, field.Names...)
		}
		if i := slices.IndexFunc(names, d.isDirective); i >= 0 {
			return fmt.Errorf("%s is a directive, and no name in a key; give it in the value, as in KEY:=JSON", names[i])
		}
	}
	return nil
}

// wrap puts a value into the maps and list directives that lead to it.
func (d *Document) wrap(steps []keypath.Step, layer *tree.Node, removes bool) (*tree.Node, error) {
	if len(steps) == 0 && layer.IsScalar() {
		return nil, errors.New("a whole document is a map or a list; name a key, or give data as in .:=JSON")
	}
	if len(d.roots()) > 1 && layer.Get("$match") == nil && len(steps) > 0 && !d.picksDocuments(steps[0]) {
		return nil, fmt.Errorf("the file holds %d documents; start the key with the one that is meant, as in [kind=Service].spec.type", len(d.roots()))
	}
	for i, step := range slices.Backward(steps) {
		holders, err := d.find(steps[:i], true)
		switch {
		case err != nil:
		case step.Kind == keypath.ByName:
			layer, err = tree.NewPair(step.Name, layer), d.checkHolders(steps[:i], held(holders), removes)
		default:
			layer, err = d.inItem(steps[:i+1], held(holders), layer, removes)
		}
		if err != nil {
			return nil, err
		}
	}
	return layer, nil
}

// checkHolders refuses a name below what has no keys. A layer would put a map in its place, and lose it.
func (d *Document) checkHolders(steps []keypath.Step, holders []place, removes bool) error {
	for _, p := range holders {
		switch {
		case d.Format.Untyped && len(steps) > 0:
		case p.node.Kind == tree.List && (len(steps) == 0 || !p.node.IsEmpty()):
			return at(steps, "this is a list, which has no keys; pick an item by a field, as in [name=app]")
		case p.node.IsScalar() && p.node.Kind != tree.Null && !removes && len(steps) > 0:
			return at(steps, "this is one value, which has no keys; put a name that holds dots in double quotes, or replace the value as in KEY:=JSON")
		}
	}
	return nil
}
