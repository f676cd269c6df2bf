package statement

import (
	"cmp"
	"errors"
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// intoConditions returns the routes to those conditions in a scope that hold a name. See [Rules.IsCondition].
// What the scope has itself comes first, so that only a removal then reaches them.
func (r *mapRule) intoConditions(holder *tree.Node, name string, wish format.Wish) (routes []format.Route, err error) {
	if r.doc.Rules.IsCondition == nil {
		return nil, nil
	}
	holders, block := r.conditionsIn(holder), r.doc.block(name)
	found := holders[blockKey(block.ID)]
	isBlock := wish.Sample.Is(tree.Map) || wish.Sample == nil && found != nil
	if !isBlock {
		keyword, word := r.doc.cutName(r.block, name)
		key := r.doc.Key(r.block, keyword)
		if found = holders[key.ID]; word != "" {
			found = holders[key.ID+" "+key.Naming.fold(word)]
		}
	}
	isHere := slices.Contains(found, "")
	switch {
	case r.removes(wish):
	case isHere && (!isBlock || block.Repeats != Siblings):
		return nil, nil
	case len(found) > 1 && isHere:
		return nil, errors.New("blocks with this header stand both here and inside a condition; name the condition too, or put them all inside it")
	case len(found) > 1 && wish.Verb != format.Keep && wish.Verb != format.SetIfAbsent:
		return nil, errors.New("this stands inside several conditions; name the one that is meant, as a block around it")
	}
	for _, condition := range found {
		if condition != "" {
			routes = append(routes, r.toBlock(holder, condition, wish, format.ToParent)...)
		}
	}
	return routes, nil
}

// conditionsIn returns the names of a scope's conditions by the ID of all that they hold, with "" for the scope itself.
func (r *mapRule) conditionsIn(holder *tree.Node) map[string][]string {
	top := r // which lasts as long as the layer
	for top.outer != nil {
		top = top.outer
	}
	if holders, known := top.conditions[holder.Origin()]; known {
		return holders
	}
	holders := map[string][]string{}
	r.noteHeld(holders, holder, "")
	if top.conditions == nil {
		top.conditions = map[*tree.Node]map[string][]string{}
	}
	top.conditions[holder.Origin()] = holders
	return holders
}

// noteHeld adds what a scope holds, which stands inside the named condition.
func (r *mapRule) noteHeld(holders map[string][]string, scope *tree.Node, condition string) {
	note := func(id string) {
		if names := holders[id]; len(names) == 0 || names[len(names)-1] != condition {
			holders[id] = append(names, condition)
		}
	}
	for entry := range scope.Entries() {
		note(entry.Key)
		if id, isBlock := blockID(entry.Key); isBlock && r.doc.Rules.IsCondition(id) {
			r.noteHeld(holders, entry.Value.Items[0], cmp.Or(condition, entry.Raw))
		} else if key := r.setting(r.block, entry.Raw); !isBlock && key.Naming != nil {
			for _, line := range entry.Value.Items {
				note(entry.Key + " " + key.namesOf(line)[0])
			}
		}
	}
}
