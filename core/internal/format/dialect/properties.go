package dialect

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// Properties is Java's .properties.
var Properties = statement.Dialect{
	Name:  "properties",
	Files: []string{"*.properties"},
	Grammar: scan.Lines{
		Marks: "#!", Cut: cutProperty, Continuation: scan.Continuation{Continues: endsInEscape, Verbatim: true},
		End: func(source text.Source, _ string, start int) int { return source.LineEnd(start) },
	},
	Rules: statement.Rules{Keys: statement.Keys{
		Usual: key{Repeats: statement.LastWins, Syntax: &propertyValue, Separator: ",", True: "true", False: "false", MayBeBare: true, BooleansVary: true},
		Names: &statement.Syntax{Read: readProperty, Bare: escapeProperty(" =:", "#!")},
	}},
	Layout: statement.Layout{Delimiter: "="},
}

var propertyValue = statement.Syntax{Read: readProperty, Bare: escapeProperty("", " =:"), Static: true}

func cutProperty(line string) (kind scan.Kind, name, value int) {
	for name < len(line) && strings.IndexByte(" \t=:", line[name]) < 0 {
		if line[name] == '\\' {
			name++
		}
		name++
	}
	return afterName(line, min(name, len(line)), "=:")
}

// escapeProperty writes ASCII alone, since a stream is read as Latin-1. It escapes
// the first marks everywhere, and the second at the start.
func escapeProperty(marks, leading string) statement.Escape {
	return func(value string) (string, bool) {
		var out strings.Builder
		units := utf16.Encode([]rune(value))
		for i, unit := range units {
			switch known := strings.IndexRune("\\\t\n\r\f", rune(unit)); {
			case known >= 0:
				out.WriteString(`\` + `\tnrf`[known:known+1])
			case unit < ' ' || unit > '~' || unit == ' ' && i == len(units)-1:
				fmt.Fprintf(&out, `\u%04X`, unit)
			case strings.ContainsRune(marks, rune(unit)) || i == 0 && strings.ContainsRune(leading, rune(unit)):
				out.WriteString(`\` + string(rune(unit)))
			default:
				out.WriteByte(byte(unit))
			}
		}
		return out.String(), true
	}
}

func readProperty(spelling string) (string, bool) {
	if !strings.Contains(spelling, `\`) {
		return spelling, true
	}
	var out strings.Builder
	for rest := spelling; rest != ""; {
		var plain string
		plain, rest, _ = strings.Cut(rest, `\`)
		out.WriteString(plain)
		if rest == "" {
			break
		}
		switch known := strings.IndexByte("tnrf", rest[0]); {
		case known >= 0:
			out.WriteByte("\t\n\r\f"[known])
		case rest[0] == 'u':
			var units []uint16
			for rest = spelling[len(spelling)-len(rest)-1:]; strings.HasPrefix(rest, `\u`); rest = rest[6:] {
				unit, err := strconv.ParseUint(rest[2:min(6, len(rest))], 16, 16)
				if err != nil || len(rest) < 6 {
					return spelling, false
				}
				units = append(units, uint16(unit))
			}
			out.WriteString(string(utf16.Decode(units)))
			continue
		case rest[0] != '\n':
			out.WriteByte(rest[0])
		}
		rest = rest[1:]
	}
	return out.String(), true
}
