package family

import (
	"slices"
	"sync"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// siblings is [format.Siblings]. It finds the family only if an edit asks, which few do.
type siblings struct {
	finder *Finder
	find   func() (*Family, error)
}

// Siblings returns the other members, for an edit of the own file.
func (f *Finder) Siblings() format.Siblings { return siblings{f, sync.OnceValues(f.Find)} }

func (s siblings) Lines(block, key string) (before, after []*tree.Node) {
	f, err := s.find()
	if err != nil || f.byKey[key] == nil {
		return nil, nil
	}
	rule := f.byKey[key][0].Key
	r := f.rivalsOf(&Ask{Blocks: atTop(block), Key: rule})
	if r.lines == nil && f.rules.Inherits && rule.Repeats.HasOneValue() {
		r.lines = only(f.byKey[key], func(l line) bool { return l.scope == "" })
	}
	// The own file's other blocks are as they were before the edit. That will do to start a list from, and not for a guard.
	isElsewhere := func(l line) bool { return l.file != f.own || rule.Repeats.HasOneValue() && !r.isOwn(l) }
	for _, l := range strongest(only(r.lines, isElsewhere)) {
		if l.index < f.own.start() || f.own.start() < 0 {
			before = append(before, l.Value)
		} else {
			after = append(after, l.Value)
		}
	}
	return before, after
}

// atTop returns the blocks around a key in the one with an ID at the top of a file, or none for "".
func atTop(block string) []*statement.Header {
	if block == "" {
		return nil
	}
	return []*statement.Header{{Block: statement.Block{ID: block, Repeats: statement.Joined}}}
}

func (s siblings) WholeLines(block, key string) (lines []*tree.Node) {
	f, err := s.find()
	if err != nil {
		return nil
	}
	scope := f.ownScopes(atTop(block), statement.Key{})[0]
	for _, l := range f.linesFor(scope, namedKeys(key)) {
		if l.file != f.own {
			lines = append(lines, l.file.view.Whole(l.entry()))
		}
	}
	return lines
}

// namedKeys returns the ID under which a family holds the lines of all a keyword's naming words.
func namedKeys(keyword string) string { return keyword + " \n" }

func (s siblings) AreKnown() bool {
	f, err := s.find()
	return err == nil && f.Unreadable == nil && (s.finder.Disk != nil || s.finder.Dialect.Family == nil)
}

func (s siblings) IsDropIn() bool {
	family := s.finder.Dialect.Family
	return family != nil && slices.ContainsFunc(family.Plans(s.finder.Own.Path), func(p statement.Plan) bool { return p.IsDropIn })
}
