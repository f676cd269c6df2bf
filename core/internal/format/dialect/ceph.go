package dialect

import (
	"strings"
	"unicode"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// Ceph is ceph.conf. In a name, a space is an underscore.
var Ceph = statement.Dialect{
	Name:     "ceph",
	Oddities: []format.Oddity{loneCR, lastBackslash},
	Grammar:  scan.Lines{Marks: "#;", Brackets: firstBracket, Cut: cutCeph, End: cephValueEnd},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Fold:  func(name string) string { return strings.ReplaceAll(oneLine(name), " ", "_") },
			Usual: key{Repeats: statement.LastWins, Syntax: &cephValue, Separator: ",", True: "true", False: "false"},
		},
		Block: func(name string) statement.Block {
			return statement.Block{ID: name, Repeats: statement.Joined, First: name == "global"}
		},
		Home: "global", NeedsLastNewline: true,
		Checks: checks{statement.WarnOfSimilar},
	},
	Layout: statement.Layout{Delimiter: " = "},
}

func cutCeph(line string) (kind scan.Kind, name, value int) {
	kind, name, value = atEquals(line)
	if strings.ContainsAny(line[:name], "#;[\\") {
		kind = scan.Unreadable
	}
	return kind, name, value
}

// cephValueEnd finds a comment inside quotes too. A backslash takes the next character, or joins the next line.
func cephValueEnd(source text.Source, _ string, start int) int {
	at, end := start, start
	for ; at < len(source) && !text.IsBreak(source[at]) && source[at] != '#' && source[at] != ';'; at++ {
		isBlank := text.IsBlank(source[at])
		if source.HasAt(at, "\\\r\n") {
			at += 2
		} else if source[at] == '\\' {
			at++
		}
		if !isBlank {
			end = at + 1
		}
	}
	if end > len(source) || end == len(source) && text.IsBreak(source.At(end-1)) {
		return -1
	}
	return end
}

// Ceph trims a value in quotes too. They are needed only beyond ASCII, where Debian's build aborts on a bare value.
var cephValue = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		if spelling != "" && isQuote(spelling[0]) {
			inside, quoted := unquoted(spelling, spelling[0], true)
			if !quoted {
				return "", false
			}
			spelling = inside
		}
		var out strings.Builder
		for at := 0; at < len(spelling); at++ {
			isEscape := spelling[at] == '\\' && at+1 < len(spelling)
			if isEscape {
				at++
			}
			if !isEscape || spelling[at] != '\n' {
				out.WriteByte(spelling[at])
			}
		}
		return strings.Trim(out.String(), " \t\v\f"), true
	},
	Bare: func(value string) (string, bool) {
		escaped, fits := cephEscape("")(value)
		if value != "" && upTo(value, `"'`) == 0 {
			escaped = `\` + escaped
		}
		return escaped, fits && !strings.ContainsFunc(value, func(r rune) bool { return r > unicode.MaxASCII })
	},
	Double: cephEscape(`"`), Single: cephEscape("'"), Static: true,
	Limits: "line breaks and outer spaces",
}

func cephEscape(quote string) statement.Escape {
	return func(value string) (string, bool) {
		return escape(value, `\#;`+quote, `\#;`+quote), value == strings.Trim(value, " \t\v\f") && !strings.Contains(value, "\n")
	}
}
