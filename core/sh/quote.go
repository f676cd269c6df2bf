package sh

import (
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/inlay-config/inlay/core/value"
)

// A closed and reopened quote follows each CR, so that nothing which converts a
// script's line ends finds a CRLF in a value. Bash uses \x01 and \x7f as marks of
// its own, and garbles them in the double quotes of an array's item.
var (
	inSingleQuotes = strings.NewReplacer(`'`, `'\''`, "\r", "\r''")
	inDoubleQuotes = strings.NewReplacer(`\`, `\\`, `$`, `\$`, "`", "\\`", `"`, `\"`, "\r", "\r\"\"", "\x01", "\"'\x01'\"", "\x7f", "\"'\x7f'\"")
	inHeredoc      = strings.NewReplacer(`\`, `\\`, `$`, `\$`, "`", "\\`")

	wholeNumber = regexp.MustCompile(`^(0|-?[1-9][0-9]*)$`)
	nameThenSet = regexp.MustCompile(`^[A-Za-z0-9_]*=`)
)

// fill returns the splices that put v in the hole.
func (h hole) fill(v value.Value) ([]splice, error) {
	how, err := h.quoting()
	if err != nil {
		return nil, err
	}
	if how == bare && h.isRangeBound() {
		how = number
	}
	if err := h.checkBefore(how); err != nil {
		return nil, err
	}
	items := []value.Value{v}
	if v.Kind() == value.KindList {
		if how != bare || !h.isWordOfList() {
			return nil, errors.New("a list must stand as an argument by itself, outside quotes; or join it into a string")
		}
		items = v.Items()
		if len(items) == 0 && h.command() != nil {
			return nil, errors.New("an empty list names no command")
		}
	} else if how == bare {
		if err := h.checkCommandName(v.Text()); err != nil {
			return nil, err
		}
	}
	words := make([]string, len(items))
	for i, item := range items {
		if words[i], err = h.quote(item, how); err != nil {
			return nil, err
		}
	}
	return append(h.braceVariableBefore(), splice{h.at, h.at + len(standIn), strings.Join(words, " ")}), nil
}

func (h hole) quote(v value.Value, how quoting) (string, error) {
	text := v.Text()
	switch v.Kind() {
	case value.KindNull:
		return "", errors.New("it is null or undefined; give a string, even an empty one")
	case value.KindList, value.KindMap:
		return "", errors.New("it must be a string, a number, a boolean or a list of those")
	}
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return "", errors.New("a script can hold only UTF-8 text with no NUL; encode the value in base64")
	}
	if err := h.checkHeredocs(text); err != nil {
		return "", err
	}
	switch how {
	case bare:
		return "'" + inSingleQuotes.Replace(text) + "'", nil
	case singleQuoted:
		return inSingleQuotes.Replace(text), nil
	case doubleQuoted:
		return inDoubleQuotes.Replace(text), nil
	case heredoc:
		return inHeredoc.Replace(text), nil
	case comment:
		if strings.Contains(text, "\n") {
			return "", errors.New("its line break would end the comment that it is in; take the value out of the comment")
		}
	case number:
		if !wholeNumber.MatchString(text) {
			return "", errors.New("the shell evaluates what stands here, so it must be a whole number with no leading zero")
		}
		if text[0] == '-' && strings.HasSuffix(h.before, "-") {
			return " " + text, nil // not the operator --
		}
	}
	return text, nil
}

// checkBefore refuses a backslash or a dollar sign that would act on the value.
func (h hole) checkBefore(how quoting) error {
	if how == singleQuoted || how == quotedHeredoc || how == comment {
		return nil
	}
	if endsInEscape(h.before) {
		return errors.New("the backslash before it would escape its first character; double the backslash")
	}
	rest, dollar := strings.CutSuffix(withoutContinuations(h.before), "$")
	if dollar && !endsInEscape(rest) && h.variableBefore() == nil {
		return errors.New(`the $ before it would make it a variable's name; write \$ for a dollar sign`)
	}
	return nil
}

func endsInEscape(text string) bool { return (len(text)-len(strings.TrimRight(text, `\`)))%2 == 1 }

// withoutContinuations drops the escaped line breaks that text ends in.
func withoutContinuations(text string) string {
	for strings.HasSuffix(text, "\n") && endsInEscape(text[:len(text)-1]) {
		text = text[:len(text)-2]
	}
	return text
}

// checkCommandName refuses what is safe as a program's name but was meant as code.
func (h hole) checkCommandName(text string) error {
	call := h.command()
	switch {
	case call == nil:
	case nameThenSet.MatchString(h.after):
		return errors.New(valueAsName)
	case len(call.Args) == 1 && h.isWordOfList() && strings.ContainsAny(text, " \t\n"):
		return errors.New("it would be run as one program's name, spaces and all; give commands to script as a fragment of their own, or put a path in double quotes")
	}
	return nil
}

// braceVariableBefore braces a $name that the value would otherwise lengthen.
func (h hole) braceVariableBefore() []splice {
	variable := h.variableBefore()
	if variable == nil {
		return nil
	}
	return []splice{{offset(variable.Pos()), h.at, "${" + variable.Param.Value + "}"}}
}
