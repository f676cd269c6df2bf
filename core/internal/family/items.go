package family

import (
	"maps"
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// judgeDirectives returns the lines that hold an item which was removed, or hide one which was added.
func (r rivals) judgeDirectives(all []format.Items) (conflicts []Conflict) {
	rule := r.ask.Key
	rule.Reset = r.ruleOf(r.ask.Block, rule).Reset
	counted := r.counted(r.lines, rule)
	if len(counted) == 0 {
		return nil
	}
	for _, given := range lastWordOf(all) {
		held, named := make([][]*tree.Node, len(counted)), &statement.Given{Items: given.All()}
		for i, l := range counted {
			held[i] = l.file.view.Items(l.Entry, given.Separator, named)
		}
		isHeld := statement.TextsOf(slices.Concat(held...))
		missing := filtered(given, func(item *tree.Node) bool { return !isHeld[item.Text] })
		missing.Remove = nil
		if len(missing.Added()) > 0 && !r.isOwn(counted[0]) {
			conflicts = append(conflicts, r.conflict(counted[0], "hides an item that was added", missing))
		}
		isBelowOwn, stays := false, map[bool]func(*tree.Node) bool{false: keeps(given, false), true: keeps(given, true)}
		for i, l := range counted {
			isBelowOwn = isBelowOwn || r.isOwn(l)
			unwanted := slices.DeleteFunc(slices.Clone(held[i]), stays[isBelowOwn])
			switch {
			case r.isOwn(l) || len(unwanted) == 0:
			case len(unwanted) == len(held[i]) && !rule.Repeats.HasOneValue():
				conflicts = append(conflicts, r.conflict(l, "holds an item that was removed"))
			default:
				conflicts = append(conflicts, r.conflict(l, "holds an item that was removed", format.Items{Remove: unwanted, Separator: given.Separator}))
			}
		}
	}
	return conflicts
}

// keeps returns the test for an item that the directives let stay. Under $by: "=", a later item of a merged name would win.
func keeps(given format.Items, isLater bool) func(*tree.Node) bool {
	name := func(item *tree.Node) string {
		if given.ByName {
			return separated.NameOf(item.Text)
		}
		return item.Text
	}
	unwanted, assigned := map[string]bool{}, statement.TextsOf(given.Assign)
	for _, item := range given.Remove {
		unwanted[name(item)] = true
	}
	for i := 0; i < len(given.Assign) && isLater; i++ {
		unwanted[name(given.Assign[i])] = true
	}
	return func(item *tree.Node) bool { return !unwanted[name(item)] || assigned[item.Text] }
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
		*items = slices.DeleteFunc(slices.Clone(*items), func(item *tree.Node) bool { return !test(item) })
	}
	return given
}
