package dialect

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// Modprobe is a file in modprobe.d. Each key is a command with its module, as in "install cramfs".
var Modprobe = statement.Dialect{
	Name:     "modprobe",
	Files:    []string{"modprobe.d/*.conf"},
	Oddities: []format.Oddity{lastBackslash},
	Grammar: scan.Lines{
		Marks: "#", Cut: func(line string) (scan.Kind, int, int) { return afterName(line, span(line, ""), "") },
		End:          modprobeValueEnd,
		Continuation: scan.Continuation{Continues: endsInEscape, Verbatim: true},
	},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Usual: key{Repeats: statement.AddsUp, Syntax: &modprobeText, True: "true", False: "false"},
			Facts: &facts{Traits: traits{
				{Trait: byModule(firstWins), Keys: "install remove"},
				{Trait: byModule(partedBy(" ")), Keys: "options"},
				{Trait: byModule(both(partedBy(" "), firstWins)), Keys: "softdep weakdep"},
				{Trait: byModule(shared), Keys: "alias"},
				{Trait: byModule(bareFlag), Keys: "blacklist"},
			}},
		},
		KeepsCR: true, KeepsMark: true,
		Checks: checks{checkModprobe},
	},
	Layout: statement.Layout{Delimiter: " "},
	Family: &statement.Family{Plans: modprobePlans},
}

// modprobeValueEnd takes a comment after the commands that read no further. To the others it is more of the value.
func modprobeValueEnd(source text.Source, name string, start int) int {
	end := source.LineEnd(start)
	if name == "blacklist" || name == "alias" {
		for _, word := range fields(string(source[start:end])) {
			if source[start+word.Start] == '#' && word.Start > 0 {
				return endBefore(source, start, start+word.Start)
			}
		}
	}
	return endBefore(source, start, end)
}

func modprobePlans(file string) []plan {
	folders := within(systemFolders, "modprobe.d")
	if !slices.Contains(folders, path.Dir(file)) {
		return nil
	}
	return []plan{{Sources: []source{{Folders: folders, Suffix: ".conf"}}, IsDropIn: true, IfUnread: endItsName(".conf")}}
}

// byModule names a line by its module, in which a dash is an underscore.
func byModule(rest statement.Trait) statement.Trait {
	return namedBy(statement.Naming{Rest: rest, Fold: func(module string) string { return strings.ReplaceAll(module, "-", "_") }, InData: true})
}

func checkModprobe(_ *statement.Review, edit statement.Edit) error {
	if edit.Key.Naming == nil && len(edit.New) > 0 && edit.Changed() {
		return errors.New("modprobe has no such command; give alias, blacklist, install, options, remove or softdep, and then the module")
	}
	for _, line := range edit.New {
		if edit.Word != "" && edit.Key.ID == "blacklist" && line.Base == nil && !slices.Contains(edit.Old, line) && strings.Contains(line.Text, " ") {
			return errors.New("this key takes no value; give true to write it, or false to remove it")
		}
	}
	return nil
}

// A backslash is dropped, unless it is doubled.
var modprobeText = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		pieces := strings.Split(strings.ReplaceAll(spelling, "\\\n", ""), `\\`)
		for i, piece := range pieces {
			pieces[i] = strings.ReplaceAll(piece, `\`, "")
		}
		return strings.Join(pieces, `\`), true
	},
	Bare: func(value string) (string, bool) {
		_, fits := notEmpty(trimmed(""))(value)
		return strings.ReplaceAll(value, `\`, `\\`), fits
	},
	Limits: "line breaks and outer spaces, and give a value that is not empty",
}
