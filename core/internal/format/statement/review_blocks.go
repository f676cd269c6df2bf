package statement

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// reviewBlocks refuses a new block that claims what another does, and tells each edit which of several [Siblings] it is in.
func (r *Review) reviewBlocks() error {
	if !r.doc.HasClosers() {
		return nil
	}
	around := map[*tree.Node][]*Header{}
	if err := r.visitEdited(r.wanted, nil, around); err != nil {
		return err
	}
	for i := range r.view.edits {
		edit := &r.view.edits[i]
		if blocks, isInResult := around[edit.setting.holder.Origin()]; isInResult {
			edit.Blocks = blocks
		} else {
			edit.IsApart = slices.ContainsFunc(edit.Blocks, func(block *Header) bool { return block.Repeats == Siblings })
		}
	}
	return nil
}

// visitEdited notes the blocks around a scope, and around each inside it that a layer named.
func (r *Review) visitEdited(scope *tree.Node, blocks []*Header, around map[*tree.Node][]*Header) error {
	around[scope.Origin()] = blocks
	// isNew tells of each claim whether a new block has it.
	isNew := map[string]bool{}
	for entry := range scope.Entries() {
		if !holdsBlocks(entry) {
			continue
		}
		rule, had := r.doc.block(entry.Raw), len(linesOf(scope.Origin().Get(entry.Key)))
		for i, repeat := range entry.Value.Items {
			inside := func() []*Header { return append(slices.Clip(blocks), &Header{rule, entry.Raw, i}) }
			for _, claim := range rule.Claims {
				if otherIsNew, isTaken := isNew[claim]; isTaken && (otherIsNew || i >= had) {
					return fault.At(NamesOf(inside()), "the file's program refuses this block beside another for the same path or name; edit that one, by its whole header")
				}
				isNew[claim] = i >= had
			}
			if repeat.Base == nil {
				continue
			}
			if err := r.visitEdited(repeat, inside(), around); err != nil {
				return err
			}
		}
	}
	return nil
}

// NamesOf returns the way to a block as a layer would name it.
func NamesOf(blocks []*Header) (path tree.Path) {
	for _, block := range blocks {
		path = append(path, block.Name)
	}
	return path
}
