package family

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Ask is what the layers want of one key of the own file.
type Ask struct {
	// Path, Blocks, Key and Word are those of a [statement.Edit].
	Path   tree.Path
	Blocks []*statement.Header
	Key    statement.Key
	Word   string
	// isWhole says that the key was set whole, and isEmpty that this left it no line.
	isWhole, isEmpty bool
	isDeleted        bool
	directives       []format.Items
	// lines are those that the key was set to.
	lines []*tree.Node
}

func (a *Ask) block() string { return statement.Entry{Blocks: a.Blocks}.Block() }

// Asks returns what some edits want to be in force. A $default asks for nothing, nor does a block that only stands beside others.
func Asks(edits []statement.Edit) (asks []*Ask) {
	byKey := map[[3]string]*Ask{}
	for _, edit := range edits {
		if edit.IsFallback || edit.IsApart || edit.Key.Include {
			continue
		}
		key := [3]string{statement.PlaceOf(edit.Blocks), edit.Key.ID, edit.Word}
		if byKey[key] == nil {
			byKey[key] = &Ask{Path: edit.Path, Blocks: edit.Blocks, Key: edit.Key, Word: edit.Word}
			asks = append(asks, byKey[key])
		}
		switch ask := byKey[key]; {
		case edit.Verb == format.Remove:
			ask.isDeleted = true
		case edit.Verb == format.EditList && edit.Word == "":
			ask.directives = append(ask.directives, edit.Directives...)
		default:
			ask.isWhole, ask.isEmpty, ask.lines = true, len(edit.New) == 0, edit.New
		}
	}
	return slices.DeleteFunc(asks, func(ask *Ask) bool { return !ask.isWhole && ask.directives == nil })
}

// WithAllKeys adds an ask for each other key of the own file that takes one value.
func (f *Family) WithAllKeys(asks []*Ask) []*Ask {
	asks = slices.Clone(asks)
	asked := map[[2]string]bool{}
	for _, ask := range asks {
		asked[[2]string{statement.PlaceOf(ask.Blocks), ask.Key.ID}] = true
	}
	for _, entry := range f.own.entries {
		key, rule := [2]string{statement.PlaceOf(entry.Blocks), entry.Key.ID}, f.ruleOf(entry.Block(), entry.Key)
		isApart := slices.ContainsFunc(entry.Blocks, func(block *statement.Header) bool { return block.Repeats.IsApart() })
		if entry.Kind == scan.Setting && !asked[key] && !isApart && (rule.Repeats.HasOneValue() || rule.Once && !rule.IsUnlisted) {
			asked[key] = true
			asks = append(asks, &Ask{Path: statement.NamesOf(entry.Blocks).With(entry.Name), Blocks: entry.Blocks, Key: entry.Key, isWhole: true})
		}
	}
	return asks
}
