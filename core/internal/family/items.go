package family

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// judgeDirectives returns the lines that hold an item which was removed, or hide one which was added.
func (r rivals) judgeDirectives(all []format.Items) (conflicts []Conflict) {
	rule := r.ask.Key
	rule.Reset = r.ruleOf(r.ask.block(), rule).Reset
	counted := r.counted(r.lines, rule)
	if len(counted) == 0 {
		return nil
	}
	for _, given := range lastWordOf(all) {
		given.Separator = cmp.Or(given.Separator, rule.Separator)
		conflicts = slices.Concat(conflicts, r.hiding(counted, given), r.holding(counted, given), r.reassigning(counted, given))
	}
	return conflicts
}

// hiding returns the first line that counts, if an added item is on none of them.
func (r rivals) hiding(counted []line, given format.Items) []Conflict {
	isHeld, named := map[string]bool{}, &statement.Given{Items: given.All()}
	for _, l := range counted {
		maps.Copy(isHeld, statement.TextsOf(l.items(given.Separator, named)))
	}
	missing := filtered(given, func(item *tree.Node) bool { return !isHeld[item.Text] })
	missing.Remove = nil
	if len(missing.Added()) == 0 || r.isOwn(counted[0]) {
		return nil
	}
	return []Conflict{r.conflict(counted[0], "hides an item that was added", &missing, "")}
}

// holding returns the lines that have a removed item.
func (r rivals) holding(counted []line, given format.Items) (conflicts []Conflict) {
	const effect = "holds an item that was removed"
	if len(given.Remove) == 0 {
		return nil
	}
	isRemoved, named := removedBy(given, r.ask.Key.Syntax), &statement.Given{Items: given.All()}
	for _, l := range counted {
		items, words := l.items(given.Separator, named), l.items(cmp.Or(given.Separator, " "), named)
		// A name stands for one word, and must not take the others on its line along.
		if given.ByName {
			items = words
		}
		switch unwanted := only(items, isRemoved); {
		case len(unwanted) > 0:
			conflicts = append(conflicts, r.without(l, effect, unwanted, given))
		case slices.ContainsFunc(words, isRemoved):
			conflicts = append(conflicts, r.conflict(l, effect, nil, `it is only a word of that line, so add $separator: " "`))
		}
	}
	if last := counted[len(counted)-1]; conflicts == nil && r.rules.Expand != nil && last.Value.Is(tree.Expression) {
		last.Entry = new(*last.Entry)
		last.Value = cmp.Or(r.expand()[last.index], last.Value)
		if slices.ContainsFunc(last.items(given.Separator, named), isRemoved) {
			return []Conflict{r.conflict(last, effect, nil, "it takes that from another variable, so change it there")}
		}
	}
	return conflicts
}

// removedBy returns the test for an item that the directives take out, and do not put back.
func removedBy(given format.Items, syntax *statement.Syntax) func(*tree.Node) bool {
	name := func(item *tree.Node) string {
		if given.ByName {
			return nameOf(item)
		}
		if syntax != nil && syntax.Fold != nil {
			return syntax.Fold(item.Text)
		}
		return item.Text
	}
	removed, added := map[string]bool{}, statement.TextsOf(given.Added())
	for _, item := range given.Remove {
		removed[name(item)] = true
	}
	return func(item *tree.Node) bool { return removed[name(item)] && !added[item.Text] }
}

// reassigning returns the lines that have the last word on the name of an added NAME=value.
func (r rivals) reassigning(counted []line, given format.Items) (conflicts []Conflict) {
	assigned := given.Assign
	if r.rules.ByName != nil && r.rules.ByName(r.ask.Key) {
		assigned = slices.Concat(assigned, given.Append)
	}
	// open holds the names whose wanted values have not come yet, going back from the end.
	wanted, open := map[string]bool{}, map[string]bool{}
	for _, item := range assigned {
		for _, word := range separated.SplitQuoted(item.Text, cmp.Or(given.Separator, " ")).Items() {
			wanted[unquoted(word)], open[separated.NameOf(unquoted(word))] = true, true
		}
	}
	for i := len(counted) - 1; i >= 0 && len(open) > 0; i-- {
		var unwanted []*tree.Node
		for _, item := range slices.Backward(counted[i].items(cmp.Or(given.Separator, " "), nil)) {
			if wanted[unquoted(item.Text)] {
				delete(open, nameOf(item))
			} else if open[nameOf(item)] {
				unwanted = append(unwanted, item)
			}
		}
		if unwanted != nil {
			conflicts = append(conflicts, r.without(counted[i], "gives the name of an added item another value, and that one counts", unwanted, given))
		}
	}
	return conflicts
}

func unquoted(word string) string { return strings.Trim(word, `"'`) }

func nameOf(item *tree.Node) string { return separated.NameOf(unquoted(item.Text)) }

// without returns the conflict of a line that must lose some items. It goes whole if it only adds those.
func (r rivals) without(l line, effect string, unwanted []*tree.Node, given format.Items) Conflict {
	needs := &format.Items{Remove: unwanted, Separator: cmp.Or(given.Separator, " ")}
	switch {
	case r.ask.Key.Repeats.HasOneValue() && given.Separator != "": // an empty list still hides the next line
		return r.conflict(l, effect, needs, "")
	case unwanted[0] != l.Value && len(unwanted) < len(l.items(needs.Separator, &statement.Given{Items: unwanted})):
		return r.conflict(l, effect, needs, "")
	case l.replaces, l.overrides && slices.ContainsFunc(r.lines, func(other line) bool { return !other.overrides }):
		return r.conflict(l, effect, nil, "to take it out would bring other lines into force, so change it yourself")
	}
	return r.conflict(l, effect, nil, "")
}

// lastWordOf returns the directives of some layers, less the items that a later layer speaks of again.
func lastWordOf(all []format.Items) []format.Items {
	all = slices.Clone(all)
	later, laterNames := map[string]bool{}, map[string]bool{}
	for i, given := range slices.Backward(all) {
		all[i] = filtered(given, func(item *tree.Node) bool { return !later[item.Text] && !laterNames[separated.NameOf(item.Text)] })
		maps.Copy(later, statement.TextsOf(slices.Concat(given.Remove, given.Added())))
		for _, item := range slices.Concat(given.Remove, given.Assign) {
			laterNames[separated.NameOf(item.Text)] = laterNames[separated.NameOf(item.Text)] || given.ByName
		}
	}
	return all
}

// filtered returns the directives with the items to add or remove that pass the test.
func filtered(given format.Items, test func(*tree.Node) bool) format.Items {
	for _, items := range []*[]*tree.Node{&given.Remove, &given.Assign, &given.Prepend, &given.Append} {
		*items = only(*items, test)
	}
	return given
}
