package family

import (
	"maps"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// operator is what a line does to a list that has =, += and -=. The order is that of [statement.Family.Operators].
type operator int

const (
	sets operator = iota
	adds
	subtracts
)

// operation is a line of such a list.
type operation struct {
	line
	operator
	items []*tree.Node
}

func (f *Family) operators(id string) []string {
	if f.rules.Operators == nil {
		return nil
	}
	return f.rules.Operators(id)
}

// operations returns the lines of a key's list, in the order that they are read.
func (f *Family) operations(id string) (all []operation) {
	for does, id := range f.operators(id) {
		for _, l := range f.byKey[id] {
			o := operation{line: l, operator: operator(does)}
			if l.Value.Text != l.Key.False {
				o.items = l.items("", nil)
			}
			all = append(all, o)
		}
	}
	return slices.SortedFunc(slices.Values(all), func(a, b operation) int { return a.index - b.index })
}

// judgeOperators returns the lines that undo an ask about such a list.
func (r rivals) judgeOperators() (conflicts []Conflict) {
	all, does := r.operations(r.ask.Key.ID), operator(slices.Index(r.operators(r.ask.Key.ID), r.ask.Key.ID))
	directives := r.ask.directives
	for i, own := range slices.Backward(all) {
		if r.ask.isWhole && r.isOwn(own.line) && does == sets {
			return r.changing(all[i:])
		} else if r.ask.isWhole && r.isOwn(own.line) {
			directives = append(slices.Clip(directives), format.Items{Append: own.items})
		}
	}
	for _, given := range lastWordOf(directives) {
		wanted, unwanted := given.Added(), given.Remove
		if does == subtracts {
			wanted, unwanted = nil, wanted
		}
		conflicts = slices.Concat(conflicts, r.undoing(all, wanted, true), r.undoing(all, unwanted, false))
	}
	return conflicts
}

// changing returns the lines that change the list which the first sets, unless they undo each other.
func (r rivals) changing(all []operation) (conflicts []Conflict) {
	wanted := statement.TextsOf(all[0].items)
	if left, _ := outcome(all); maps.Equal(statement.TextsOf(left), wanted) {
		return nil
	}
	for _, o := range all[1:] {
		if o.file == r.own { // where only a line that a layer asked for is left
			continue
		}
		held := len(only(o.items, among(wanted)))
		if o.operator == subtracts && held > 0 || o.operator == adds && held < len(o.items) || o.operator == sets && !maps.Equal(statement.TextsOf(o.items), wanted) {
			conflicts = append(conflicts, r.conflict(o.line, "changes this list, which was set whole", nil, ""))
		}
	}
	return conflicts
}

// undoing goes back from the last line, until one has put each item in or out as is wanted.
func (r rivals) undoing(all []operation, items []*tree.Node, areWanted bool) (conflicts []Conflict) {
	effect, open := "holds an item that was removed", statement.TextsOf(items)
	if areWanted {
		effect = "hides an item that was added"
	}
	for _, o := range slices.Backward(all) {
		named := only(o.items, among(open))
		switch {
		case len(named) == 0:
		case (o.operator != subtracts) == areWanted:
			for _, item := range named {
				delete(open, item.Text)
			}
		case len(named) == len(o.items) && o.operator != sets && !o.SharesLine:
			conflicts = append(conflicts, r.conflict(o.line, effect, nil, ""))
		default:
			conflicts = append(conflicts, r.conflict(o.line, effect, &format.Items{Remove: named, Separator: o.Key.Separator}, ""))
		}
		if o.operator == sets {
			if areWanted && len(open) > 0 {
				conflicts = append(conflicts, r.conflict(o.line, effect, &format.Items{Append: only(items, among(open)), Separator: o.Key.Separator}, ""))
			}
			break
		}
	}
	return conflicts
}

// outcome returns the list that some operations leave, and the lines that count for it.
func outcome(all []operation) (left []*tree.Node, counted []line) {
	var order []*tree.Node
	held := map[string]bool{}
	for _, o := range all {
		if o.operator == sets {
			counted = nil
			clear(held)
		}
		for _, item := range o.items {
			order, held[item.Text] = append(order, item), o.operator != subtracts
		}
		counted = append(counted, o.line)
	}
	for _, item := range order {
		if held[item.Text] {
			left, held[item.Text] = append(left, item), false
		}
	}
	return left, counted
}

// asOneLine returns the outcome of a key's list as the value of a line that sets it, and the lines that count for it.
func (f *Family) asOneLine(key statement.Key) (*tree.Node, []line) {
	left, counted := outcome(f.operations(key.ID))
	texts := make([]string, len(left))
	for i, item := range left {
		texts[i] = item.Text
	}
	return tree.NewString(strings.Join(texts, key.Separator)), counted
}
