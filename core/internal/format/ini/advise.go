package ini

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Other programs end a key at a blank, or at the first colon.
var (
	toBlank = &statement.NameReader{Name: func(name string, bare bool) string {
		if end := strings.IndexAny(name, " \t"); bare && end > 0 {
			return strings.ToLower(name[:end])
		}
		return ""
	}}
	toColon = &statement.NameReader{Name: func(name string, _ bool) string {
		return name[:max(strings.IndexByte(name, ':'), 0)]
	}}
)

// checkOtherReaders looks for the places where this file's program may read it otherwise.
func checkOtherReaders(r *statement.Review, edit statement.Edit) error {
	if line, _ := r.Lookalike(edit, toBlank, strings.ToLower(edit.Name)); line != nil {
		return fault.OnLine(r.LineAt(line.Start), "this line starts with the new key and has no =, so the file is probably not INI; "+
			"set config_type to its dialect, such as sshd, ssh or spaced")
	}
	if line, _ := r.Lookalike(edit, toColon, edit.Name); line != nil {
		r.Warn(edit, "this is a new key, but some readers find it on line %d already, before a colon; put a space after that colon if they are right", r.LineAt(line.Start))
	}
	if edit.Verb == format.EditList && edit.Separator == "" && len(edit.Old) == 1 && isCommaList(edit.Old[0]) && (edit.Changed() || len(edit.Removed) > 0) {
		r.Warn(edit, `the value holds commas, but the directive acts on whole lines; add $separator: "," to edit its items`)
	}
	if !edit.Changed() {
		return nil
	}
	if slices.ContainsFunc(slices.Concat(edit.Old, edit.New), func(line *tree.Node) bool { return strings.HasSuffix(line.Text, `\`) }) {
		r.Warn(edit, "the old or new value ends in a backslash, which joins the next line to it in some programs; leave it out, or set config_type to the file's dialect")
	}
	if err := checkDropped(r, edit); err != nil {
		return err
	}
	return statement.WarnOfSimilar(r, edit)
}

func isCommaList(line *tree.Node) bool { return strings.Contains(line.Text, ",") && !listsByLine(line) }

// checkDropped refuses to drop deeper lines that some readers take for keys.
func checkDropped(r *statement.Review, edit statement.Edit) error {
	if edit.Verb == format.Replace || edit.Verb == format.Embed {
		return nil
	}
	kept := map[string]bool{}
	for _, line := range edit.New {
		for piece := range strings.SplitSeq(line.Text, "\n") {
			kept[piece] = true
		}
	}
	for _, item := range edit.Removed {
		kept[item.Text] = true // it was named
	}
	for _, old := range edit.Old {
		pieces := strings.Split(old.Text, "\n")
		if len(pieces) == 1 {
			continue
		}
		line := r.Setting(old)
		if line == nil || len(line.Continued()) != len(pieces)-1 {
			continue
		}
		bare := line.IsBare()
		if pieces[0] == "" && !bare || continues(pieces[0]) {
			continue
		}
		for i, piece := range pieces[1:] {
			if bare || !kept[piece] && looksLikeEntry(piece) {
				return fault.OnLine(r.LineAt(line.Continued()[i].Start), "the edit would drop this deeper line, which may be a key of its own; "+
					"indent it like the key above if it is one, or else remove it or use $replace")
			}
		}
	}
	return nil
}

// looksLikeEntry tells name=value from the likes of pytest==8 and --port=80.
func looksLikeEntry(line string) bool {
	name, value, found := strings.Cut(line, "=")
	return strings.Contains(line, " = ") ||
		found && name != "" && name[0] != '-' && !strings.ContainsAny(name, `<>!~/:;,"'?`) && !strings.HasPrefix(value, "=")
}
