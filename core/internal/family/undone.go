package family

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format/statement"
)

// undone is a line that the program drops, with the one that is the cause.
type undone struct {
	line, cause   line
	effect, doubt string
}

// drop notes that a line does not count.
func (l line) drop(cause line, effect, doubt string) {
	l.file.undone[l.Key.ID] = append(l.file.undone[l.Key.ID], undone{l, cause, effect, doubt})
}

// dropCleared takes out the lines that a later statement undoes. See [statement.Family.Clears] and [statement.Family.Replaces].
func (f *Family) dropCleared() {
	clearing := map[string]line{}
	for _, l := range f.lines {
		if l.replaces {
			clearing[l.Key.ID] = l
		} else if f.rules.Clears != nil {
			clearing[f.rules.Clears(l.entry())] = l
		}
	}
	delete(clearing, "")
	clear(f.byKey)
	f.lines = only(f.lines, func(l line) bool {
		for _, id := range append(f.finder.Dialect.StartsOf(l.Key.ID), l.Key.ID) {
			switch cause, has := clearing[id]; {
			case !has || cause.index <= l.index:
				continue
			case cause.replaces:
				l.drop(cause, "takes the place of this key's earlier lines", "an empty value does, and so may lines below an include; give the key all its lines in one place, above the includes")
			default:
				l.drop(cause, "clears this key", "that may be meant for other keys too, so change it yourself")
			}
			return false
		}
		f.byKey[l.Key.ID] = append(f.byKey[l.Key.ID], l)
		return true
	})
}

// dropping returns a conflict for each line of an ask that the program drops.
func (f *Family) dropping(ask *Ask) (conflicts []Conflict) {
	for _, u := range f.own.undone[ask.Key.ID] {
		if u.line.isIn(ask) {
			conflicts = append(conflicts, Conflict{ask: ask, line: u.cause, effect: u.effect, doubt: u.doubt})
		}
	}
	return conflicts
}

// claiming returns a conflict for each block in another member that claims what one around an ask does.
// It skips the blocks that it has seen.
func (f *Family) claiming(ask *Ask, seen map[string]bool) (conflicts []Conflict) {
	for i, block := range ask.Blocks {
		place := statement.PlaceOf(ask.Blocks[:i+1])
		if seen[place] {
			continue
		}
		seen[place] = true
		scopes := f.ownScopes(ask.Blocks[:i], statement.Key{})
		for _, claim := range block.Claims {
			for _, l := range f.byKey[statement.ClaimKey(claim)] {
				if l.file != f.own && slices.Contains(scopes, l.scope) {
					conflicts = append(conflicts, Conflict{
						ask: &Ask{Path: statement.NamesOf(ask.Blocks[:i+1])}, line: l,
						effect: "has a block for the same path or name, and the program refuses a second", doubt: "edit that block instead",
					})
				}
			}
		}
	}
	return conflicts
}
