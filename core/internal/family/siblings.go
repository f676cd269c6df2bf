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
	if err != nil {
		return nil, nil
	}
	for _, l := range f.byKey[key] {
		switch {
		case l.file == f.own || l.Value == nil || l.scope != f.ownScope(block, l.Key):
		case l.index < f.ownPlace || f.ownPlace < 0:
			before = append(before, l.Value)
		default:
			after = append(after, l.Value)
		}
	}
	return before, after
}

func (s siblings) AreKnown() bool {
	f, err := s.find()
	return err == nil && f.Unreadable == nil && (s.finder.Disk != nil || s.finder.Dialect.Family == nil)
}

func (s siblings) IsDropIn() bool {
	family := s.finder.Dialect.Family
	return family != nil && slices.ContainsFunc(family.Plans(s.finder.Own.Path), func(p statement.Plan) bool { return p.IsDropIn })
}

// ownScope returns the scope of a key in a block of the own file, or at its top for "".
func (f *Family) ownScope(block string, key statement.Key) string {
	blocks := f.ownBlocks
	if block != "" {
		blocks = append(slices.Clip(blocks), &statement.Header{Block: statement.Block{ID: block}})
	}
	scope, _, _ := f.scopeOf(blocks, key)
	return scope
}
