package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Shell is a file of assignments that a shell sources. It is parsed, and never run.
var Shell = statement.Dialect{
	Name:  "shell",
	Files: []string{"etc/default/*", "etc/default/grub.d/*.cfg", "etc/sysconfig/*", "etc/sysconfig/network-scripts/ifcfg-*"},
	NotFiles: []string{
		"etc/default/useradd", "etc/default/nss", "etc/sysconfig/*tables", "etc/sysconfig/ipset", "etc/sysconfig/*.save", "etc/sysconfig/nftables.conf",
		"etc/sysconfig/anaconda", "etc/sysconfig/ipvsadm", "etc/sysconfig/static-routes*", "etc/sysconfig/sysstat.ioconf",
	},
	Oddities: []format.Oddity{loneCR, lastBackslash},
	Grammar:  shellGrammar{},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Fold: lastWord, Usual: key{Repeats: statement.RunsInOrder, Syntax: &shellWord, Separator: " ", True: "true", False: "false", BooleansVary: true},
			Facts: &facts{Traits: traits{{Trait: isList, Keys: "GRUB_CMDLINE_* GRUB_PRELOAD_MODULES"}}},
		},
		KeepsCR: true,
		Checks:  checks{refuseLoneCR, warnOfInheritedItem},
	},
	Layout: statement.Layout{Delimiter: "=", Prefix: "export "},
	Family: &statement.Family{
		Plans: func(file string) []plan {
			return withFolder(file, "/etc/default/grub", "/etc/default/grub.d", source{Suffix: ".cfg"})
		},
		Extend: func(name string) string { return `"$` + name + `"` },
		Expand: expandShell,
	},
}

// warnOfInheritedItem catches a $remove whose item stays, since A="$A more" takes it from an assignment above.
func warnOfInheritedItem(r *statement.Review, edit statement.Edit) error {
	id, removed := edit.Key.ID, statement.TextsOf(edit.Removed)
	for i := len(edit.New) - 1; i > 0 && len(removed) > 0 && usesVariable(edit.New[i], id); i-- {
		above := edit.New[i-1]
		for word := range strings.FieldsSeq(strings.Trim(above.Text, `"'`)) {
			if name, _, _ := strings.Cut(word, "="); (removed[word] || removed[name]) && r.Setting(above) != nil {
				r.Warn(edit, "an item to remove comes from line %d, which a later assignment builds on; set the whole value", r.LineAt(r.Setting(above).Start))
				return nil
			}
		}
	}
	return nil
}

func usesVariable(line *tree.Node, name string) bool {
	for _, rest := range strings.Split(line.Text, "$")[1:] {
		if rest = strings.TrimPrefix(rest, "{"); rest[:span(rest, "_")] == name {
			return line.Kind == tree.Expression
		}
	}
	return false
}

var shellWord = statement.Syntax{
	Read: readShell, Bare: onlyOf("_./:,@%+=-"), Double: escaping("\\\"$`", "\\\"$`"), Single: without("'"),
	Limits: "CR and NUL, and keep a value that needs escapes under 1 MiB",
}

func readShell(spelling string) (string, bool) {
	return expandShell(spelling, func(string) (string, bool) { return "", false })
}

// plainVariable returns the name in a text that starts with $NAME or ${NAME}, and the length of that, or 0.
func plainVariable(s string) (name string, length int) {
	rest, inBraces := strings.CutPrefix(s[1:], "{")
	name = rest[:span(rest, "_")]
	switch {
	case name == "" || isDigit(name[0]) || inBraces && !strings.HasPrefix(rest[len(name):], "}"):
		return "", 0
	case inBraces:
		return name, len(name) + len("${}")
	}
	return name, len(name) + len("$")
}

// expandShell reads a value that needs nothing but plain variables.
func expandShell(spelling string, variable func(name string) (string, bool)) (string, bool) {
	if !strings.ContainsAny(spelling, "\\\"'$`~(") {
		return spelling, true
	}
	var out strings.Builder
	source, quoted := text.Source(spelling), false
	for at := 0; at < len(spelling); at++ {
		c, next := spelling[at], source.At(at+1)
		switch {
		case c == '"':
			quoted = !quoted
		case c == '\'' && !quoted:
			length := upTo(spelling[at+1:], "'")
			out.WriteString(spelling[at+1 : at+1+length])
			at += length + 1
		case c == '\\' && next == '\n':
			at++
		case c == '\\' && next != 0 && (!quoted || strings.IndexByte("\\\"$`", next) >= 0):
			out.WriteByte(next)
			at++
		case c == '$' && next != 0 && (!quoted || next != '"' && next != ' '):
			name, length := plainVariable(spelling[at:])
			value, known := variable(name)
			if length == 0 || !known {
				return "", false
			}
			out.WriteString(value)
			at += length - 1
		case c == '`', !quoted && (c == '(' || c == '~' && (at == 0 || spelling[at-1] == ':')):
			return "", false
		default:
			out.WriteByte(c)
		}
	}
	return out.String(), true
}
