package family

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Conflict is a line in another member that keeps the program from using what a layer asked for.
type Conflict struct {
	ask  *Ask
	line line
	// effect says what the line does, as in "gives this key another value".
	effect string
	// directives are what the line needs. With none, it must go.
	directives []format.Items
	// doubt, if set, is why Inlay will not change the line, and the remedy.
	doubt string
}

// Message names the line and the remedy.
func (c Conflict) Message() string {
	remedy := "change that line, or set conflicts to resolve"
	if c.doubt != "" {
		remedy = c.doubt + ", or set conflicts to ignore"
	}
	return fmt.Sprintf("%s: %s %s; %s", c.ask.Path, c.line.place(), c.effect, remedy)
}

// Conflicts returns each line that stands in the way of an ask, once.
func (f *Family) Conflicts(asks []*Ask) (conflicts []Conflict) {
	for _, ask := range asks {
		rivals, seen := f.rivalsOf(ask), map[*tree.Node]bool{}
		found := rivals.judge()
		// Where programs differ on what they read, the value must hold for each.
		if required := only(rivals.lines, func(l line) bool { return !l.isOptional }); len(required) < len(rivals.lines) {
			rivals.lines = required
			found = append(found, rivals.judge()...)
		}
		for _, conflict := range found {
			if !seen[conflict.line.Value] {
				seen[conflict.line.Value] = true
				conflict.doubt = cmp.Or(f.refusal(conflict.line.file), conflict.doubt)
				conflicts = append(conflicts, conflict)
			}
		}
	}
	return conflicts
}

// rivals are all the lines of an asked key that hold where the ask does, the own file's among them.
type rivals struct {
	*Family
	ask   *Ask
	scope string
	lines []line
	// code assigns the key too.
	code []line
}

func (f *Family) rivalsOf(ask *Ask) rivals {
	r := rivals{Family: f, ask: ask, scope: f.ownScope(ask.Block, ask.Key)}
	for _, l := range f.byKey[ask.Key.ID] {
		switch covers := f.rules.Covers != nil && !strings.Contains(l.scope+r.scope, "\n") && f.rules.Covers(l.scope, r.scope); {
		case l.scope != r.scope && (!covers || l.file == f.own || !ask.Key.Repeats.HasOneValue()):
		case l.Kind == scan.Code:
			r.code = append(r.code, l)
		case ask.Word == "" || l.file.view.Word(l.Entry) == ask.Word:
			r.lines = append(r.lines, l)
		}
	}
	return r
}

func (r rivals) isOwn(l line) bool { return l.file == r.own }

func (r rivals) conflict(l line, effect string, directives ...format.Items) Conflict {
	c := Conflict{ask: r.ask, line: l, effect: effect, directives: directives}
	if l.scope != r.scope {
		c.doubt = "it stands in another block, which may hold for more than this one, so change it yourself"
	}
	return c
}

func (r rivals) judge() (conflicts []Conflict) {
	own, rule := only(r.lines, r.isOwn), r.ruleOf(r.ask.Block, r.ask.Key)
	switch {
	case r.ask.isEmpty && len(own) == 0:
		conflicts = r.everyOther("still sets this key", func(line) bool { return true })
	case len(own) == 0 && (r.ask.isWhole || r.ask.isDeleted): // a later layer took it back
	case !r.ask.isWhole:
		conflicts = r.judgeDirectives(r.ask.directives)
	case r.ask.Word != "":
		conflicts = r.everyOther("has a line for the same name", func(line) bool { return true })
	case rule.Repeats.HasOneValue():
		conflicts = r.judgeValue(rule)
	default:
		conflicts = r.judgeList(own, rule)
	}
	for _, code := range r.code {
		if len(own) > 0 && code.index > own[len(own)-1].index && !r.isOwn(code) {
			conflicts = append(conflicts, Conflict{ask: r.ask, line: code, effect: "has code that may give this key another value", doubt: "change that yourself"})
		}
	}
	return conflicts
}

func (r rivals) everyOther(effect string, test func(line) bool) (conflicts []Conflict) {
	for _, l := range r.lines {
		if !r.isOwn(l) && test(l) {
			conflicts = append(conflicts, r.conflict(l, effect))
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
	ranked = slices.Concat(only(ranked, func(l line) bool { return l.overrides }), only(ranked, func(l line) bool { return !l.overrides }))
	own := slices.IndexFunc(ranked, r.isOwn)
	for _, l := range ranked[:own] {
		if statement.SameValue(l.Value, ranked[own].Value) && !r.extends(l) {
			break
		}
		conflicts = append(conflicts, r.conflict(l, "gives this key another value, and that one counts"))
	}
	return conflicts
}

// judgeList is for a list that was set whole, and whose lines add up.
func (r rivals) judgeList(own []line, rule statement.Key) []Conflict {
	var items []*tree.Node
	for _, l := range r.counted(own, rule) {
		if !statement.IsEmpty(l.Value) {
			items = append(items, l.file.view.Items(l.Entry, "", nil)...)
		}
	}
	if rule.Shared {
		return r.judgeDirectives([]format.Items{{Append: items}})
	}
	wanted := statement.TextsOf(items)
	isOther := func(item *tree.Node) bool { return !wanted[item.Text] }
	conflicts := r.everyOther("adds to this list, which was set whole", func(l line) bool {
		return slices.ContainsFunc(l.file.view.Items(l.Entry, "", nil), isOther)
	})
	if len(conflicts) == 0 {
		return r.judgeDirectives([]format.Items{{Append: items}})
	}
	return conflicts
}
