package statement

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Edit is what the layers did to one key by one verb, even if that changed nothing.
type Edit struct {
	Path tree.Path
	// Block is the ID of the key's block, and "" at the top. Name is the key as
	// the layer spelt it, and Label the heading that the layer gave it under.
	Block, Name, Label string
	Key                Key
	// Blocks are all those around the key in the result, the outermost first.
	Blocks []*Header
	// Word is the naming word that the layer gave, folded, or "".
	Word string
	Verb format.Verb
	// Old and New are the key's lines, or those with the naming word.
	Old, New []*tree.Node
	// Removed and Added are the items of list directives, and Separator their $separator.
	Removed, Added []*tree.Node
	Separator      string
	// Given is the layer's value, where that is no list directive.
	Given *tree.Node
	// Directives are those list directives, one for each layer.
	Directives []format.Items
	// IsFallback marks an edit under $default, and IsApart one in a block that a family could not find again.
	IsFallback, IsApart bool

	setting *setting
	// rests are the edits of what follows the naming word.
	rests []Edit
}

// Changed reports whether the edit leaves its key other than it was.
func (e Edit) Changed() bool { return !slices.EqualFunc(e.Old, e.New, tree.Equal) }

// editOf is one way of editing one key of a map's draft.
type editOf struct {
	holder               *tree.Node
	key, word, separator string
	verb                 format.Verb
}

// record notes an edit for the review, and returns what the key then holds.
func (s *setting) record(request format.Request, old *tree.Node, lines []*tree.Node) *tree.Node {
	delete(s.doc.indexes, old) // so that no later edit changes these lines in place
	edit := Edit{Path: slices.Clone(request.Path), Verb: request.Verb, Given: request.Value, Old: linesOf(old), New: lines}
	if items := request.Items; items != nil {
		edit.Removed, edit.Added, edit.Separator = slices.Clip(items.Remove), items.Added(), items.Separator
		edit.Directives = []format.Items{*items}
	}
	if request.Verb != format.Find {
		s.note(edit)
	}
	return listOrNil(lines)
}

// note takes the like edits of many layers for one, so that the lines between are not kept.
func (s *setting) note(edit Edit) {
	edit.Block, edit.Name, edit.Label, edit.Key, edit.setting = s.block, s.name, s.in.label, s.Key, s
	edit.Blocks, edit.IsFallback, edit.IsApart = s.in.blocks, s.isFallback, s.in.isApart
	if s.row != nil {
		s.row.edits[s.holder] = append(s.row.edits[s.holder], edit)
	}
	of := editOf{s.holder, s.ID, edit.Word, edit.Separator, edit.Verb}
	if i, seen := s.recorded[of]; seen {
		earlier := &s.edits[i]
		earlier.New, earlier.Removed, earlier.Added = edit.New, append(earlier.Removed, edit.Removed...), append(earlier.Added, edit.Added...)
		earlier.Given, earlier.rests = edit.Given, append(earlier.rests, edit.rests...)
		earlier.Directives, earlier.IsFallback = append(earlier.Directives, edit.Directives...), earlier.IsFallback && edit.IsFallback
	} else {
		s.recorded[of], s.edits = len(s.edits), append(s.edits, edit)
	}
}
