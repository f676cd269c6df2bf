package family

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
)

// rivals are all the lines of an asked key that hold where the ask does, the own file's among them.
type rivals struct {
	*Family
	ask   *Ask
	scope string
	lines []line
	// code assigns the key too.
	code []line
}

// rivalsOf returns those of the first time that the own file is read.
func (f *Family) rivalsOf(ask *Ask) rivals {
	return f.rivalsIn(f.ownScopes(ask.Blocks, ask.Key)[0], ask)
}

func (f *Family) rivalsIn(scope string, ask *Ask) rivals {
	r := rivals{Family: f, ask: ask, scope: scope}
	var lines []line
	if ask.Word != "" {
		lines = f.linesWithWord(ask.Key.ID, ask.Word)
	} else {
		lines = f.linesFor(scope, ask.Key.ID)
	}
	if f.rules.Competitors != nil && ask.isWhole && !ask.isEmpty && ask.Key.Repeats.HasOneValue() {
		for _, id := range f.rules.Competitors(ask.Key.ID) {
			lines = slices.Concat(lines, f.byKey[id])
		}
		lines = slices.SortedFunc(slices.Values(lines), func(a, b line) int { return a.index - b.index })
	}
	for _, l := range lines {
		holds := l.overrides || f.holdsIn(l.scope, r.scope)
		l.overrides = l.overrides && r.scope == "" // to another block, it is one more
		switch {
		case !holds:
		case l.Kind == scan.Code:
			r.code = append(r.code, l)
		default:
			r.lines = append(r.lines, l)
		}
	}
	return r
}

// linesFor returns the lines of a key that may hold in a scope.
func (f *Family) linesFor(scope, key string) []line {
	if f.rules.Everywhere != nil || f.rules.Covers != nil {
		return f.byKey[key]
	}
	if f.byScope[key] == nil { // so that many blocks with one key do not cost their square
		f.byScope[key] = map[string][]line{}
		for _, l := range f.byKey[key] {
			f.byScope[key][l.scope] = append(f.byScope[key][l.scope], l)
		}
	}
	return f.byScope[key][scope]
}

// linesWithWord returns the lines of a key that have a naming word, so that many names do not cost their square.
func (f *Family) linesWithWord(key, word string) []line {
	if f.byWord[key] == nil {
		f.byWord[key] = map[string][]line{}
		for _, l := range f.byKey[key] {
			own := l.word()
			f.byWord[key][own] = append(f.byWord[key][own], l)
		}
	}
	return f.byWord[key][word]
}

// isOwn reports a line that the layers edited, or could have.
func (r rivals) isOwn(l line) bool {
	// In a table, a row of another name may set the same thing.
	if r.finder.Dialect.Rules.Table != nil && len(r.ask.lines) > 0 && r.ask.lines[0].Text != l.Value.Text {
		return false
	}
	return l.file == r.own && l.Key.ID == r.ask.Key.ID && l.isIn(r.ask)
}

// holdsIn reports whether the lines of a scope hold wherever those of another do.
func (f *Family) holdsIn(scope, other string) bool {
	if scope == other || f.rules.Covers == nil {
		return scope == other
	}
	others := strings.Split(other, "\n")
	for block := range strings.SplitSeq(scope, "\n") {
		if !slices.ContainsFunc(others, func(other string) bool { return block == other || f.rules.Covers(block, other) }) {
			return false
		}
	}
	return true
}
