package statement

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// warnOfWords catches a $remove that is after one word of a line, where the items are whole lines.
func warnOfWords(r *Review, edit Edit) error {
	if len(edit.Removed) == 0 || edit.Separator+edit.Key.Separator != "" || edit.Key.Repeats == Unknown {
		return nil
	}
	removed := TextsOf(edit.Removed)
	for _, line := range edit.New {
		if slices.ContainsFunc(strings.Fields(line.Text), func(word string) bool { return removed[word] }) {
			r.Warn(edit, `$remove takes whole lines of this key, and an item is only a word of one; add $separator: " " to remove words`)
			break
		}
	}
	return nil
}

// warnOfDecimalMode is for a mode that has been a number on its way here.
func warnOfDecimalMode(r *Review, edit Edit) error {
	if given := edit.Given; edit.Key.Octal && given.Is(tree.Int) && (len(given.Text) > 1 || given.Text > "7") {
		r.Advise(edit, `this key takes an octal mode, and YAML makes the number 23 of 0027; give it as a string, such as "0027"`)
	}
	return nil
}

// lacksLastNewline reports whether the text needs one for its program to read it whole.
func (d *document) lacksLastNewline() bool {
	return d.Rules.NeedsLastNewline && d.source != "" && !text.IsBreak(d.source[len(d.source)-1])
}

// warnOfRevivedLine is for a last line that the program skipped for want of a newline, and that no layer named.
func (r *Review) warnOfRevivedLine() {
	if skips := r.doc.Rules.SkipsUnended; !r.doc.lacksLastNewline() || skips != nil && !skips(r.view.options.Filename) {
		return
	}
	start := r.doc.source.LineStart(len(r.doc.source))
	isNamed := func(edit Edit) bool {
		return slices.ContainsFunc(edit.Old, func(line *tree.Node) bool { s := r.Setting(line); return s != nil && s.End > start })
	}
	if !r.doc.source.EndsLine(start) && !r.doc.source.IsComment(start, r.doc.Marks) && !slices.ContainsFunc(r.view.edits, isNamed) {
		r.warnings = append(r.warnings, format.Warning{Advisory: true, Text: fmt.Sprintf(
			"line %d had no newline, so its program did not read it; it now has one, so remove that line if it should not count", r.LineAt(start))})
	}
}

// CRWarning is for a file whose program ends a line only at LF.
const CRWarning = "the lines of this file end in CR, which its program takes for part of each; convert them to LF"

func (r *Review) warnOfCR() {
	if r.doc.Rules.KeepsCR && strings.HasPrefix(r.Newline(), "\r") || r.doc.Rules.KeepsMark && r.Newline() == "\r" {
		r.warnOfFile(CRWarning)
	}
}

// warnOfDroppedName is for a keyword that was set whole, where one of its lines was likely meant.
func warnOfDroppedName(r *Review, edit Edit) error {
	if edit.Key.Naming == nil || edit.Word != "" || edit.Verb != format.Set {
		return nil
	}
	if edit.setting.lacksNames(edit.New, edit.Old) {
		r.Advise(edit, "this replaces all the key's lines, and drops one with another first word; "+
			"to set one line, put that word into the key, or use $replace if the others should go")
	}
	return nil
}

// WarnOfHiddenLines is for a program in which a block inherits a key's named lines only while it has none of its own.
func WarnOfHiddenLines(r *Review, edit Edit) error {
	old, own := r.Beside(edit, edit.Key.ID)
	if edit.Key.Naming == nil || len(edit.New) == 0 || old != nil || own == nil {
		return nil
	}
	if _, known := r.hides[own[0]]; !known {
		r.hides[own[0]] = edit.setting.lacksNames(own, r.linesAround(edit))
	}
	if r.hides[own[0]] {
		r.Warn(edit, "the first %s in a block hides those of the blocks around it; repeat them here if they should still apply", edit.Name)
	}
	return nil
}

// linesAround returns those of an edited key in the nearest block around its own that has any.
func (r *Review) linesAround(edit Edit) (lines []*tree.Node) {
	for in := edit.setting.in; in.outer != nil && len(lines) == 0; in = in.outer {
		lines = linesOf(in.outerData.Get(edit.Key.ID))
		if siblings := r.view.options.Siblings; siblings != nil && len(in.outer.blocks) < 2 {
			lines = slices.Concat(lines, siblings.WholeLines(in.outer.block, edit.Key.ID))
		}
	}
	return lines
}

// lacksNames reports whether one of the other lines has a naming word that none of these has.
func (s *setting) lacksNames(lines, others []*tree.Node) bool {
	names := map[string]bool{}
	for _, line := range lines {
		for _, name := range s.namesOf(line) {
			names[name] = true
		}
	}
	isOther := func(name string) bool { return !names[name] }
	return slices.ContainsFunc(others, func(line *tree.Node) bool { return slices.ContainsFunc(s.namesOf(line), isOther) })
}

// refuseSecondLine applies [Key.Once] within the file.
func refuseSecondLine(_ *Review, edit Edit) error {
	if key := edit.Key; key.Once && !key.IsUnlisted && len(edit.New) > max(len(edit.Old), 1) && (!key.Shared || len(TextsOf(edit.New)) < len(edit.New)) {
		return errors.New("the file's program refuses a second line like this; give only one")
	}
	return nil
}
