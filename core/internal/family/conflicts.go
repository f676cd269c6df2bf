package family

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Conflict is a line that keeps the program from using what a layer asked for.
type Conflict struct {
	ask  *Ask
	line line
	// file names that of the line.
	file string
	// effect says what the line does, as in "gives this key another value".
	effect string
	// needs holds the items that the line must gain, or those that it must lose. If it is nil, the line must go.
	needs *format.Items
	// doubt, if set, is why Inlay will not change the line, and the remedy.
	doubt string
}

// Message names the line and the remedy.
func (c Conflict) Message() string {
	remedy := "change that line, or set conflicts to resolve"
	if c.doubt != "" {
		remedy = c.doubt + ", or set conflicts to ignore"
	}
	return c.problem() + "; " + remedy
}

func (c Conflict) problem() string {
	return fmt.Sprintf("%s: %s, line %d, %s", c.ask.Path, c.file, c.line.Line, c.effect)
}

// Conflicts returns each line that stands in the way of an ask, once.
func (f *Family) Conflicts(asks []*Ask) (conflicts []Conflict) {
	type place struct {
		file  *member
		line  int
		value *tree.Node
	}
	seenBlocks := map[string]bool{}
	for _, ask := range asks {
		found, seen := append(f.claiming(ask, seenBlocks), f.dropping(ask)...), map[place]bool{}
		for _, scope := range f.ownScopes(ask.Blocks, ask.Key) {
			rivals := f.rivalsIn(scope, ask)
			found = append(found, rivals.judge()...)
			// Where programs differ on what they read, the value must hold for each.
			if required := only(rivals.lines, func(l line) bool { return !l.isOptional }); len(required) < len(rivals.lines) {
				rivals.lines = required
				found = append(found, rivals.judge()...)
			}
		}
		for _, c := range found {
			if at := (place{c.line.file, c.line.Line, c.line.Value}); !seen[at] {
				c.file = f.pathOf(c.line.file)
				seen[at], conflicts = true, append(conflicts, c)
			}
		}
	}
	return conflicts
}

// conflict returns one for a line. The caller's doubt may be "", and one about the line's place comes first.
func (r rivals) conflict(l line, effect string, needs *format.Items, doubt string) Conflict {
	isHere := l.file == r.own
	switch {
	case l.scope != r.scope:
		doubt = "it stands in another block, which may hold for more than this one, so change it yourself"
	case isHere && !l.isIn(r.ask):
		doubt = "it stands in another block of this file, so name that block too"
	case isHere:
		doubt = cmp.Or(doubt, "it stands in this file, so change it too")
	case r.ask.Key.IsUnlisted:
		doubt = "Inlay does not know whether this key may repeat, so change that line yourself if it may not"
	case l.SharesLine && needs == nil:
		doubt = "that line sets more than this, so change it yourself"
	default:
		doubt = cmp.Or(r.refusal(l.file), doubt)
	}
	return Conflict{ask: r.ask, line: l, effect: effect, needs: needs, doubt: doubt}
}

func (r rivals) judge() (conflicts []Conflict) {
	own, rule := only(r.lines, r.isOwn), r.ruleOf(r.ask.block(), r.ask.Key)
	switch {
	case r.operators(r.ask.Key.ID) != nil:
		conflicts = r.judgeOperators()
	case r.ask.isEmpty && len(own) == 0:
		conflicts = r.eachOther(r.lines, "still sets this key")
	case len(own) == 0 && (r.ask.isWhole || r.ask.isDeleted): // a later layer took it back
		return nil
	case rule.Once && !rule.Shared && len(own) > 0:
		conflicts = r.eachOther(r.lines, setsTwice)
	case !r.ask.isWhole:
		conflicts = r.judgeDirectives(r.ask.directives)
	case r.ask.Word != "":
		conflicts = r.eachOther(r.lines, "has a line for the same name")
	case rule.Repeats.HasOneValue() || rule.IsUnlisted:
		conflicts = r.judgeValue(rule)
	default:
		conflicts = r.judgeList(own, rule)
	}
	return slices.Concat(conflicts, r.sameNames(own), r.sameValues(own), r.laterCode(own))
}

const (
	anotherValue = "gives this key another value, and that one counts"
	setsTwice    = "has this setting too, and the program refuses a second line for it"
)

// sameValues is for a key that several files may add to, but not twice with one value.
func (r rivals) sameValues(own []line) []Conflict {
	if !r.ask.Key.Once {
		return nil
	}
	values := map[string]bool{}
	for _, l := range own {
		values[l.Value.Text] = true
	}
	return r.eachOther(only(r.lines, func(l line) bool { return values[l.Value.Text] }), setsTwice)
}

// eachOther returns a conflict for each of some lines that is not the own, and must go.
func (r rivals) eachOther(lines []line, effect string) (conflicts []Conflict) {
	for _, l := range lines {
		if !r.isOwn(l) {
			conflicts = append(conflicts, r.conflict(l, effect, nil, ""))
		}
	}
	return conflicts
}

// sameNames is for a key with naming words, where a layer gave the word as part of a value.
func (r rivals) sameNames(own []line) []Conflict {
	if r.ask.Key.Naming == nil || r.ask.Word != "" {
		return nil
	}
	added, words := map[string]bool{}, map[string]bool{}
	for _, given := range r.ask.directives {
		for _, item := range given.Added() {
			added[item.Text] = true
		}
	}
	for _, l := range own {
		words[l.word()] = words[l.word()] || r.ask.isWhole || added[l.Value.Text]
	}
	return r.eachOther(only(r.lines, func(l line) bool { return words[l.word()] }), "has a line for the same name")
}

func (r rivals) laterCode(own []line) (conflicts []Conflict) {
	after := r.own.start()
	if len(own) > 0 {
		after = own[len(own)-1].index
	}
	for _, code := range r.code {
		if code.index >= after {
			conflicts = append(conflicts, r.conflict(code, "has code that may give this key another value", nil, "change that yourself"))
		}
	}
	return conflicts
}

// judgeValue returns the lines that would count in turn, until one has the own file's value.
func (r rivals) judgeValue(rule statement.Key) (conflicts []Conflict) {
	ranked := slices.Clone(r.lines)
	if rule.Repeats != statement.FirstWins {
		slices.Reverse(ranked)
	}
	ranked = slices.Concat(only(ranked, overrides), only(ranked, func(l line) bool { return !l.overrides }))
	own := slices.IndexFunc(ranked, r.isOwn)
	isFlag := rule.Keyword == "" && rule.TrueIsBare && rule.FalseIsAbsent && ranked[own].Value.Kind == tree.Null // which any line turns on
	for _, l := range ranked[:own] {
		effect := anotherValue
		if l.Key.ID != r.ask.Key.ID {
			effect = "has another key that takes the place of this one"
		} else if isFlag || r.rules.SameValue(l.Value, ranked[own].Value) && !r.extends(l) {
			break
		}
		conflicts = append(conflicts, r.conflict(l, effect, nil, ""))
	}
	return conflicts
}

// judgeList is for a list that was set whole, and whose lines add up.
func (r rivals) judgeList(own []line, rule statement.Key) []Conflict {
	var items []*tree.Node
	for _, l := range r.counted(own, rule) {
		if !statement.IsEmpty(l.Value) {
			items = append(items, l.items("", nil)...)
		}
	}
	wanted := statement.TextsOf(items)
	addsMore := func(l line) bool {
		isOther := func(item *tree.Node) bool { return !wanted[item.Text] && item.Text != "" }
		isBuiltOn := rule.Restarts != nil && l.index < own[0].index
		isShared := rule.Shared || isBuiltOn || r.rules.BlocksShare && l.scope != r.scope
		return !isShared && slices.ContainsFunc(l.items("", nil), isOther)
	}
	effect := "adds to this list, which was set whole"
	if rule.Restarts != nil {
		effect = anotherValue
	}
	if conflicts := r.eachOther(only(r.counted(r.lines, rule), addsMore), effect); conflicts != nil {
		return conflicts
	}
	return r.judgeDirectives([]format.Items{{Append: items}})
}
