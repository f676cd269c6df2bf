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
	"github.com/inlay-config/inlay/internal/keypath"
)

// PHP is php.ini. Its name implies plain INI, so it is only ever claimed.
var PHP = statement.Dialect{
	Name:     "php",
	Files:    []string{"php.ini", ".user.ini", "php/**/conf.d/*.ini", "php/**/mods-available/*.ini", "php.d/*.ini"},
	Oddities: []format.Oddity{loneCR},
	Grammar:  scan.Lines{Marks: ";", Brackets: firstBracket, Cut: cutPHP, End: phpValueEnd},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Usual: key{Repeats: statement.LastWins, Syntax: &phpValue, Separator: ",", True: "On", False: "Off"},
			Facts: &phpFacts,
		},
		Block: phpSection, Stops: stopsPHP, Vet: vetPHP,
		Checks: checks{refuseDeletedLabel, warnOfBreaksBesideCR, statement.RefuseBelowStop, statement.WarnOfSimilar},
	},
	Dots:   keypath.NoDot,
	Layout: statement.Layout{Delimiter: " = "},
	Family: &statement.Family{Plans: phpPlans, AnyBoolean: true},
}

// phpPlans finds php.ini beside its folder of drop-ins, which is conf.d or, as on Red Hat, php.d.
func phpPlans(file string) (plans []plan) {
	home := path.Dir(file)
	if path.Base(file) != "php.ini" {
		home = path.Dir(home)
	}
	if path.Base(path.Dir(file)) == "mods-available" { // which Debian links into the folder of each server
		for _, main := range within([]string{home}, "fpm/php.ini", "apache2/php.ini", "cgi/php.ini", "cli/php.ini") {
			plans = append(plans, plan{Main: main, Sources: phpPlans(main)[0].Sources, IsDropIn: true})
		}
		return plans
	}
	folder := path.Join(home, "conf.d")
	if home == "/etc" || path.Base(path.Dir(file)) == "php.d" || strings.Contains(home, "/remi/") {
		folder = path.Join(home, "php.d")
	}
	if plans = withFolder(file, path.Join(home, "php.ini"), folder, source{Suffix: ".ini", Dots: true}); plans != nil {
		plans[0].Main = path.Join(home, "php.ini")
	}
	return plans
}

const phpRepeats = "extension zend_extension *[]"

var phpFacts = facts{Traits: traits{
	{Trait: onLines, Keys: phpRepeats},
	{Trait: shared, Keys: phpRepeats},
	{Trait: isList, Keys: "disable_functions disable_classes"},
	{Trait: octal, Keys: "error_log_mode"},
	{Trait: partedBy(":"), Keys: "open_basedir include_path"},
	{Trait: builtIn, Keys: "include_path"},
}}

func phpSection(name string) statement.Block {
	if kind, place, _ := strings.Cut(name, "="); strings.EqualFold(kind, "PATH") || strings.EqualFold(kind, "HOST") {
		return statement.Block{ID: strings.ToUpper(kind) + "=" + strings.TrimRight(place, "/"), Repeats: statement.Joined}
	}
	return statement.Block{Repeats: statement.Label}
}

func refuseDeletedLabel(r *statement.Review, edit statement.Edit) error {
	if edit.Verb == format.Remove && len(edit.Old) == 0 && len(edit.Path) == 1 && r.HasLabel(edit.Name) {
		return errors.New("this section is only a label, and its keys count for the whole file; delete them one by one")
	}
	return nil
}

func cutPHP(line string) (kind scan.Kind, name, value int) {
	kind, name, value = atEqualsAfterWord(line)
	if kind == scan.Setting && (!madeOf(line[:name], "_.-[]/:@") || isPHPWord(strings.ToLower(line[:name]))) {
		kind = scan.Unreadable
	}
	return kind, name, value
}

// stopsPHP finds the common syntax errors: a value that needed quotes, and a # that was meant for a comment.
func stopsPHP(kind scan.Kind, line string) bool {
	sign := upTo(line, "=;")
	if kind != scan.Setting && strings.ContainsAny(line[:min(sign, upTo(line, "["))], `(){}&|^~!"$`) {
		return true
	}
	if text.Source(line).At(sign) != '=' {
		return false
	}
	end := phpValueEnd(text.Source(line), "", sign+1)
	if end < 0 {
		return true
	}
	bare := strings.Trim(line[sign+1:end], blanks)
	if strings.ContainsAny(bare, `"'$`) {
		return false
	}
	isWord := func(word string) bool { return isPHPWord(strings.ToLower(word)) }
	return strings.Contains(bare, "=") || strings.HasSuffix(bare, "!") || strings.ContainsAny(bare, blanks) && slices.ContainsFunc(strings.Fields(bare), isWord)
}

func vetPHP(name, delimiter, value string) error {
	if stopsPHP(scan.Setting, name+delimiter+value) {
		return errors.New("this would be a syntax error, at which PHP stops reading; give the whole value as a string")
	}
	return nil
}

// phpValueEnd follows quotes over lines. A backslash does not escape a quote that ends its line.
func phpValueEnd(source text.Source, _ string, start int) int {
	at, quote := start, byte(0)
	for ; at < len(source) && (quote != 0 || source[at] != ';' && !text.IsBreak(source[at])); at++ {
		switch c := source[at]; {
		case c == quote:
			quote = 0
		case quote == 0 && isQuote(c):
			quote = c
		case quote == '"' && c == '\\' && (source.At(at+1) != '"' || at+2 < len(source) && !text.IsBreak(source[at+2])):
			at++
		}
	}
	if quote != 0 {
		return -1
	}
	return endBefore(source, start, at)
}

var (
	isPHPBoolean = words("on off yes no true false")
	isPHPWord    = words("on off yes no true false none null")
)

// staysBare reports a boolean word or an expression of E_* constants, which quotes would make a string.
func staysBare(value string) bool {
	if len(value) <= len("false") && isPHPBoolean(strings.ToLower(value)) {
		return true
	}
	if !strings.Contains(value, "E_") || value != strings.TrimSpace(value) {
		return false
	}
	// Take the constants for x, and reduce the expression to one.
	var shape []byte
	for rest := strings.ReplaceAll(value, " ", ""); rest != ""; {
		length := span(rest, "_")
		token := rest[:max(length, 1)]
		if rest = rest[len(token):]; length > 0 && !isErrorLevel(token) {
			return false
		}
		if length > 0 {
			token = "x"
		}
		shape = reducePHP(append(shape, token...))
	}
	return string(shape) == "x"
}

func isErrorLevel(token string) bool {
	return strings.HasPrefix(token, "E_") && token == strings.ToUpper(token) || strings.Trim(token, "0123456789") == ""
}

func reducePHP(shape []byte) []byte {
	for _, form := range []string{"~x", "!x", "(x)", "x&x", "x|x", "x^x"} {
		if at := len(shape) - len(form); at >= 0 && string(shape[at:]) == form {
			return reducePHP(append(shape[:at], 'x'))
		}
	}
	return shape
}

// isPlainPHP reports whether bare text has no operator, and no word that is a constant or a boolean.
func isPlainPHP(s string) bool {
	for word := range strings.FieldsSeq(s) {
		if len(word) <= len("false") && isPHPWord(strings.ToLower(word)) || mayBePHPConstant(word) {
			return false
		}
	}
	return !strings.ContainsAny(s, `"'=()!&|^~$`)
}

func mayBePHPConstant(word string) bool {
	return strings.IndexByte(word, '_') > 0 && madeOf(word, "_") && word == strings.ToUpper(word) || word == "INF" || word == "NAN"
}

// phpValue leaves boolean words and expressions bare, for PHP to evaluate.
var phpValue = phpSyntax(staysBare, "", "CR, and an apostrophe together with a double quote at the end of a line")

// phpSyntax quotes whatever PHP would evaluate, unless it is meant to be. No value may hold one of the barred characters.
func phpSyntax(evaluated func(string) bool, barred, limits string) statement.Syntax {
	quotable := func(value string) bool { return !evaluated(value) && !strings.ContainsAny(value, barred) }
	return statement.Syntax{
		Read: func(spelling string) (string, bool) {
			if inside, quoted := unquoted(spelling, '\'', false); quoted {
				return inside, !evaluated(inside)
			}
			if inside, quoted := unquoted(spelling, '"', true); quoted {
				return unescape(inside, `\"$`, `\"$`), !evaluated(inside) && !strings.Contains(unescape(inside, `\"$`, "xxx"), "${")
			}
			return spelling, isPlainPHP(spelling) || evaluated(spelling)
		},
		Bare: func(value string) (string, bool) {
			return value, evaluated(value) || madeOf(value, "_./:,@%+*-") && isPlainPHP(value)
		},
		Double: func(value string) (string, bool) {
			escaped := escape(value, `\"`, `\"`)
			return strings.ReplaceAll(escaped, "${", `\${`), quotable(value) && !strings.Contains(value, "\"\n") && !strings.Contains(value, `$\`)
		},
		Single: func(value string) (string, bool) {
			return value, quotable(value) && value != "" && !strings.Contains(value, "'")
		},
		Limits: limits,
	}
}
