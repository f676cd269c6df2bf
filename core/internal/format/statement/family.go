package statement

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Family is how a program reads several files as one. Only Plans is required.
type Family struct {
	// Plans returns the ways in which the program may come to read the file at a path, the likeliest first.
	Plans func(path string) []Plan
	// Includes returns the patterns of the files that a statement reads in, given the paths of its own file and the main one.
	Includes func(e Entry, file, main string) []string
	// IncludesByName says that several patterns of one statement are read as the folders of a [Source] are.
	IncludesByName bool
	// HasVariable, if set, reports an include whose files only the program can tell.
	HasVariable func(Entry) bool
	// Skips reports a name in a folder that the program leaves out, though a pattern matches it.
	Skips func(name string) bool
	// FolderDepth is how many levels of folders an include reads, where it names one.
	FolderDepth int
	// Condition reports whether the program reads a block as if it had no header, or else skips it, given its ID and
	// the test for a key that was read so far. Where that is not known, the block is one like any other.
	Condition func(block string, has func(key string) bool) (holds, isKnown bool)
	// Clears returns the ID of a key whose earlier lines a statement undoes, with those of the keys below it, or "".
	Clears func(e Entry) string
	// Replaces reports a line that undoes the earlier ones of its key, though those add up. It is told if
	// the line is read right after an include has ended, with no other begun, or if all the earlier ones were.
	Replaces func(e Entry, afterInclude bool) bool
	// Last returns a file that is read after all others, and that only the program may write.
	Last func(main string, valueOf ValueOf) string

	// Everywhere reports whether a key in a block counts as one at the top does, and whether it then beats those.
	Everywhere func(block string, key Key) (is, overrides bool)
	// Covers reports whether the keys of a block also hold wherever those of another do. Both are IDs.
	Covers func(block, other string) bool
	// BlocksShare says that a covering block only adds to a list that a narrower one sets whole.
	BlocksShare bool
	// Inherits says that a block which lacks a key has the top's value.
	Inherits bool
	// Competitors returns the IDs of the other keys that set the same thing as a key, so that only one of them counts.
	Competitors func(id string) []string
	// Operators returns the IDs of the keys that set one list, add to it and take from it, given any of the three. For other keys it returns none.
	Operators func(id string) []string
	// ByName reports a list of NAME=value, in which the last item of each name counts.
	ByName func(key Key) bool
	// AnyBoolean says that the program takes yes, on, true, 1 and a bare key alike, and so their opposites.
	AnyBoolean bool
	// Adjust returns a key's rule among several files, where that says more than the rule within one.
	Adjust func(block string, key Key, valueOf ValueOf) Key
	// Spelling returns the name that the program's manual has for a key's ID, or "".
	Spelling func(id string) string

	// Extend returns the spelling of a value that stands for what a key held before.
	Extend func(name string) string
	// Expand returns what an expression comes to, given the variables. It reports false where that cannot be told.
	Expand func(spelling string, variable func(name string) (string, bool)) (string, bool)
	// NeedsReset reports whether a drop-in must empty a key before it sets it.
	NeedsReset func(block string, key Key, valueOf ValueOf) bool
}

// SameValue reports whether two lines say the same to the program.
func (f *Family) SameValue(a, b *tree.Node) bool {
	read := func(line *tree.Node) (isTrue, isBoolean bool) {
		isTrue, _, isBoolean = readBoolean(line.Text)
		return (isTrue || line.Kind == tree.Null) != line.Negated, isBoolean || line.Kind == tree.Null
	}
	isTrue, isBoolean := read(a)
	otherIsTrue, otherIsBoolean := read(b)
	if f.AnyBoolean && isBoolean && otherIsBoolean {
		return isTrue == otherIsTrue
	}
	return tree.Equal(a, b)
}

// ValueOf returns the text of the last line of a key in a block, both by ID, or "".
type ValueOf func(block, key string) string

// Plan is what a program reads, apart from the includes.
type Plan struct {
	// Main is the path of the file that all others hang on, or "" where whole folders are read.
	Main    string
	Sources []Source
	// ByLinks, if set, gives the sources instead, for a program to which a link is a second name.
	ByLinks func(Links) []Source
	// IsDropIn says that the file is meant to add to another.
	IsDropIn bool
	// IfUnread is set where the file stands in the program's own folders. It is the remedy if the plan does not reach it.
	IfUnread string
}

// Links returns the real path of each name in a folder that ends in a suffix.
type Links func(folder, suffix string) map[string]string

// Source is one step of a plan. A name in an earlier folder hides the same name in a later one.
type Source struct {
	Folders []string
	// With Names, the first that is found is read. Without, all that end in Suffix are, in the order of their names.
	Names  []string
	Suffix string
	// Dots says that names which start with a dot are among those.
	Dots bool
	// IsOptional, if set, reports a file that some of the programs do not read here.
	IsOptional func(file string) bool
}

// inherited returns the line that a list starts from in a file that lacks the key, or nil.
func (s *setting) inherited() *tree.Node {
	siblings, family := s.options.Siblings, s.doc.Family
	switch {
	case siblings == nil || family == nil || !s.Repeats.HasOneValue():
		return nil
	case family.Extend != nil && siblings.IsDropIn():
		return new(s.read(family.Extend(s.ID)))
	case family.Extend != nil:
		return nil
	}
	return s.inForce(slices.Concat(siblings.Lines(s.block, s.ID)))
}

// Elsewhere returns the lines that the other files of the family have for an edited key, and whether those files are known.
func (r *Review) Elsewhere(edit Edit) (lines []*tree.Node, known bool) {
	if siblings := r.view.options.Siblings; siblings != nil {
		return slices.Concat(siblings.Lines(edit.Block, edit.Key.ID)), siblings.AreKnown()
	}
	return nil, !r.includes()
}

// IsUnset reports whether no file had set a key to which an edit adds.
func (r *Review) IsUnset(edit Edit) bool {
	if edit.Verb != format.EditList || len(edit.Old) > 0 {
		return false
	}
	lines, known := r.Elsewhere(edit)
	return known && len(lines) == 0
}

// warnOfLostDefault is for list directives on a list that only the program holds.
func warnOfLostDefault(r *Review, edit Edit) error {
	if len(edit.rests) > 0 {
		edit = edit.rests[0]
	}
	switch {
	case !edit.Key.BuiltIn || !r.IsUnset(edit):
	case len(edit.New) > 0:
		r.Advise(edit, "no file sets this key, so these items take the place of the program's default list; give the whole list, with those of its items that should stay")
	case len(edit.Removed) > 0:
		r.Advise(edit, "no file sets this key, and $remove cannot reach the program's default list; give the whole list")
	}
	return nil
}

// refuseEmptied applies [Key.IfEmptied] to all but a plain $delete.
func refuseEmptied(r *Review, edit Edit) error {
	isEmptied := len(edit.New) == 0 && (edit.Verb == format.Set || len(edit.Old) > 0 && edit.Verb != format.Remove)
	if edit.Key.IfEmptied == nil || !isEmptied {
		return nil
	}
	if lines, _ := r.Elsewhere(edit); len(lines) > 0 && edit.Verb == format.EditList {
		return nil
	}
	return edit.Key.IfEmptied
}

// addResets puts an empty line above the lines that a drop-in sets, where [Family.NeedsReset] asks.
func (r *Review) addResets() {
	siblings, family := r.view.options.Siblings, r.doc.Family
	if siblings == nil || family == nil || family.NeedsReset == nil {
		return
	}
	valueOf := func(block, key string) string {
		before, after := siblings.Lines(block, key)
		lines := slices.Concat([]*tree.Node{{}}, before, r.Lines(block, key), after)
		return lines[len(lines)-1].Text
	}
	for _, edit := range r.view.edits {
		lines := linesOf(edit.setting.holder.Get(edit.Key.ID))
		if edit.Verb == format.EditList || len(lines) == 0 || slices.ContainsFunc(lines, IsEmpty) || !siblings.IsDropIn() {
			continue
		}
		if family.NeedsReset(edit.Block, edit.Key, valueOf) {
			edit.setting.holder.Set(edit.Key.ID, tree.NewList(append([]*tree.Node{tree.NewString("")}, lines...)...))
		}
	}
}
