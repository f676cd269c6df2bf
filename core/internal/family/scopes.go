package family

import (
	"fmt"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
)

// reading is one time that the program reads a member. A block is another one each time.
type reading struct {
	// start is the index of its first line in the family.
	start int
	// outer are the blocks around its include.
	outer []*statement.Header
	// chains holds those with the member's own, by [statement.PlaceOf] the latter.
	chains map[string][]*statement.Header
}

// step is what a block is to the program.
type step struct {
	// name is the same for all the blocks that are one. It is "" for a condition that holds.
	name      string
	isSkipped bool
}

// blocksOf returns all the blocks around a line in a reading, given those in its file.
func (f *Family) blocksOf(r *reading, own []*statement.Header) []*statement.Header {
	if len(own) == 0 {
		return r.outer
	}
	place := statement.PlaceOf(own)
	if r.chains[place] == nil {
		block := new(*own[len(own)-1])
		r.chains[place] = append(slices.Clip(f.blocksOf(r, own[:len(own)-1])), block)
		f.steps[block] = f.stepOf(block)
	}
	return r.chains[place]
}

func (f *Family) stepOf(block *statement.Header) step {
	if block.Repeats == statement.Siblings {
		return step{name: fmt.Sprint(block.ID, " #", len(f.steps))}
	}
	if f.rules.Condition != nil {
		switch holds, isKnown := f.rules.Condition(block.ID, func(key string) bool { return f.byKey[key] != nil }); {
		case isKnown && holds:
			return step{}
		case isKnown:
			return step{block.ID, true}
		}
	}
	return step{name: block.ID}
}

func (f *Family) isSkipped(block *statement.Header) bool { return f.steps[block].isSkipped }

// scopeOf returns the name of the place where a key inside some blocks holds, and the blocks that narrow it.
func (f *Family) scopeOf(blocks []*statement.Header, key statement.Key) (scope string, narrowing []*statement.Header, overrides bool) {
	var names []string
	for _, block := range blocks {
		name := f.steps[block].name
		if f.rules.Everywhere != nil {
			if is, beats := f.rules.Everywhere(block.ID, key); is {
				overrides, name = overrides || beats, ""
			} else if len(names) > 0 && names[len(names)-1] == name { // a condition twice is the same condition
				name = ""
			}
		}
		if name != "" {
			names, narrowing = append(names, name), append(narrowing, block)
		}
	}
	return strings.Join(names, "\n"), narrowing, overrides && names == nil
}

// ownScopes is scopesIn for the own file, which stands at the top if the program never reads it.
func (f *Family) ownScopes(blocks []*statement.Header, key statement.Key) []string {
	if f.own.readings == nil {
		return f.scopesIn([]*reading{{chains: map[string][]*statement.Header{}}}, blocks, key)
	}
	return f.scopesIn(f.own.readings, blocks, key)
}

// scopesIn returns the scope of a key in some blocks of a member, for each time that it is read.
func (f *Family) scopesIn(readings []*reading, blocks []*statement.Header, key statement.Key) (scopes []string) {
	for _, r := range readings {
		scope, _, _ := f.scopeOf(f.blocksOf(r, blocks), key)
		scopes = append(scopes, scope)
	}
	return slices.Compact(scopes)
}
