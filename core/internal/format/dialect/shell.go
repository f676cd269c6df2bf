package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/keyvalue"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Shell is a file of assignments that a shell sources. It is parsed, and never run.
var Shell = keyvalue.Dialect{
	Name:    "shell",
	Files:   []string{"etc/default/*", "etc/default/grub.d/*.cfg", "etc/sysconfig/*", "etc/sysconfig/network-scripts/ifcfg-*"},
	Grammar: keyvalue.Grammar{Marks: "#", Statements: shellStatements},
	Key: func(_, name string) keyvalue.Key {
		// A word such as export may stand before the name.
		return keyvalue.Key{ID: name[strings.LastIndexAny(name, blanks)+1:], Repeats: format.InTurn, Syntax: &shellWord, Separator: " "}
	},
	Top: format.Preamble, Delimiter: "=", Prefix: "export ", True: "true", False: "false",
	Advise:   adviseShell,
	Oddities: []format.Oddity{loneCR, lastBackslash},
}

func adviseShell(r *keyvalue.Review, edit format.KeyEdit) error {
	switch r.Newline {
	case "\r":
		return fault.OnLine(1, "the lines of this file end in CR alone, so to the shell they are one; convert them to LF")
	case "\r\n":
		r.WarnOfFile("the lines of this file end in CR, which the shell takes for part of each value; convert them to LF")
	}
	if len(edit.Removed) > 0 {
		warnOfInheritedItem(r, edit)
	}
	return nil
}

// warnOfInheritedItem catches a $remove whose item stays, since A="$A more" takes it from an assignment above.
func warnOfInheritedItem(r *keyvalue.Review, edit format.KeyEdit) {
	id, removed := r.Key(edit).ID, map[string]bool{}
	for _, item := range edit.Removed {
		removed[item.Text] = true
	}
	for i := len(edit.New) - 1; i > 0 && usesVariable(edit.New[i], id); i-- {
		above := edit.New[i-1]
		for word := range strings.FieldsSeq(strings.Trim(above.Text, `"'`)) {
			if name, _, _ := strings.Cut(word, "="); (removed[word] || removed[name]) && r.Line(above) != nil {
				r.Warn(edit, "an item to remove comes from line %d, which a later assignment builds on; set the whole value", r.Number(r.Line(above)))
				return
			}
		}
	}
}

func usesVariable(line *tree.Node, name string) bool {
	for _, rest := range strings.Split(line.Text, "$")[1:] {
		if rest = strings.TrimPrefix(rest, "{"); rest[:span(rest, "_")] == name {
			return line.Kind == tree.Opaque
		}
	}
	return false
}

var shellWord = keyvalue.Syntax{
	Read: readShell, Bare: onlyOf("_./:,@%+=-"), Double: escaping("\\\"$`", "\\\"$`"), Single: without("'"),
	Limits: "CR and NUL, and keep a value that needs escapes under 1 MiB",
}

func readShell(spelling string) (string, bool) {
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
		case c == '`', c == '$' && next != 0 && (!quoted || next != '"' && next != ' '),
			!quoted && (c == '(' || c == '~' && (at == 0 || spelling[at-1] == ':')):
			return "", false
		default:
			out.WriteByte(c)
		}
	}
	return out.String(), true
}
