package dialect

import (
	"errors"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/keyvalue"
	"github.com/inlay-config/inlay/core/internal/text"
)

// Env is what dotenv readers and systemd's EnvironmentFile agree on.
var Env = keyvalue.Dialect{
	Name:    "env",
	Files:   []string{"*.env"},
	Grammar: keyvalue.Grammar{Marks: "#;", Cut: cutEnv, End: envValueEnd},
	Key: func(_, name string) keyvalue.Key {
		return keyvalue.Key{ID: name[strings.LastIndexAny(name, blanks)+1:], Repeats: format.LastWins, Syntax: &envValue, Separator: ","}
	},
	Top: format.Preamble, Delimiter: "=", Prefix: "export ", True: "true", False: "false",
	// A quote that is never closed takes in the rest of the file.
	Stops: func(kind keyvalue.Kind, line string) bool {
		cut, _, _ := cutEnv(line)
		return kind == keyvalue.Unreadable && cut == keyvalue.Entry
	},
	Advise: func(r *keyvalue.Review, edit format.KeyEdit) error {
		warnOfBreaksBesideCR(r, edit)
		return keyvalue.RefuseBelowStop(r, edit)
	},
	Oddities: []format.Oddity{loneCR},
	Vet: func(name, _, _ string) error {
		if name = name[strings.LastIndexAny(name, blanks)+1:]; !madeOf(name, "_") || isDigit(name[0]) {
			return errors.New("not every reader takes this name; use letters, digits and _, and no digit first")
		}
		return nil
	},
}

func cutEnv(line string) (kind keyvalue.Kind, name, value int) {
	start := 0
	if strings.HasPrefix(line, "export ") || strings.HasPrefix(line, "export\t") {
		start = text.Source(line).SkipBlanks(len("export"))
	}
	kind, name, value = atEqualsAfterWord(line[start:])
	return kind, start + name, start + value
}

func envValueEnd(source text.Source, _ string, start int) int {
	if c := source.At(start); c == '"' || c == '\'' {
		end := closingQuote(string(source), start, c == '"') + 1
		if end > 0 && (source.EndsLine(end) || source.IsComment(end, "#")) {
			return end
		}
		// A quote on a later line, with text after it, opens another value.
		if end == 0 || end > source.LineEnd(start) {
			return -1
		}
	}
	at := start
	for at < len(source) && !text.IsBreak(source[at]) && (source[at] != '#' || !text.IsBlank(source[at-1])) {
		at++
	}
	return endBefore(source, start, at)
}

// The readers part on escapes other than \\ and \", and on variables, which some expand even in single quotes.
var envValue = keyvalue.Syntax{
	Read: func(spelling string) (string, bool) {
		if inside, quoted := unquoted(spelling, '\'', false); quoted {
			return inside, !strings.Contains(inside, "${") && !strings.Contains(inside, `\\`)
		}
		if inside, quoted := unquoted(spelling, '"', true); quoted {
			return unescape(inside, `\"`, `\"`), !strings.ContainsAny(unescape(inside, `\"`, "xx"), `\$`)
		}
		return spelling, !strings.ContainsAny(spelling, `\$`) && upTo(spelling, `"'`) > 0 || spelling == ""
	},
	Bare: onlyOf("_./:,@%+=-"),
	Double: func(value string) (string, bool) {
		escaped, _ := escaping(`\"`, `\"`)(value)
		return escaped, !strings.ContainsAny(value, "$\uFFFE\uFFFF") && !strings.HasSuffix(value, `\`)
	},
	Single: func(value string) (string, bool) {
		return value, !strings.ContainsAny(value, "'\\\uFFFE\uFFFF") && !strings.Contains(value, "${")
	},
	Limits: "CR, ${, a last backslash, and $ together with ' or a backslash, since readers differ on those; $raw writes any of them as it is",
}
