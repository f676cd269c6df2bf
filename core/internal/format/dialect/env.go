package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/text"
)

// Env is what dotenv readers and systemd's EnvironmentFile agree on.
var Env = statement.Dialect{
	Name:     "env",
	Files:    []string{"*.env"},
	Oddities: []format.Oddity{loneCR},
	Grammar:  scan.Lines{Marks: "#;", Cut: cutEnv, End: envValueEnd},
	Rules: statement.Rules{
		Keys:    statement.Keys{Fold: lastWord, Usual: key{Repeats: statement.LastWins, Syntax: &envValue, Separator: ",", True: "true", False: "false", BooleansVary: true}},
		Stops:   opensQuoteInEnv,
		VetName: vetEnvName,
		Checks:  checks{warnOfBreaksBesideCR, statement.RefuseBelowStop},
	},
	Layout: statement.Layout{Delimiter: "=", Prefix: "export "},
}

// opensQuoteInEnv finds a quote that is never closed, which takes in the rest of the file.
func opensQuoteInEnv(kind scan.Kind, line string) bool {
	cut, _, _ := cutEnv(line)
	return kind == scan.Unreadable && cut == scan.Setting
}

func vetEnvName(name string) error {
	if name = lastWord(name); !madeOf(name, "_") || isDigit(name[0]) {
		return fault.ForNewKey("not every reader takes this name; use letters, digits and _, and no digit first")
	}
	return nil
}

func cutEnv(line string) (kind scan.Kind, name, value int) {
	start := 0
	if strings.HasPrefix(line, "export ") || strings.HasPrefix(line, "export\t") {
		start = text.Source(line).SkipBlanks(len("export"))
	}
	kind, name, value = atEqualsAfterWord(line[start:])
	return kind, start + name, start + value
}

func envValueEnd(source text.Source, _ string, start int) int {
	if c := source.At(start); isQuote(c) {
		end := separated.ClosingQuote(string(source), start, c == '"') + 1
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
var envValue = statement.Syntax{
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
	// A file with a bare blank may be for docker --env-file, which takes quotes for text.
	Loose: func(value string) (string, bool) {
		return value, madeOf(value, "_./:,@%+=- ") && value == strings.TrimSpace(value)
	},
	Double: func(value string) (string, bool) {
		return escape(value, `\"`, `\"`), !strings.ContainsAny(value, "$\uFFFE\uFFFF") && !strings.HasSuffix(value, `\`)
	},
	Single: func(value string) (string, bool) {
		return value, !strings.ContainsAny(value, "'\\\uFFFE\uFFFF") && !strings.Contains(value, "${")
	},
	Limits: "CR, ${, a last backslash, and $ together with ' or a backslash, since readers differ on those; $raw writes any of them as it is",
}
