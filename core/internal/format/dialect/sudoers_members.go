package dialect

import (
	"errors"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// sudoOptions are the members of a Defaults line. A name that += or -= follows ends in that sign.
var sudoOptions = statement.Members{Cut: cutSudoOptions, Spell: spellSudoOption, Share: shareOfSudoOption, Empty: emptySudoList}

// sudoOff is the value of an option that has a ! before it.
const sudoOff = "!"

func skipEscape(line string, at int) int {
	if line[at] == '\\' {
		return at + 1
	}
	return inQuotes(true)(line, at)
}

// trimmedSpans returns those that hold text, less the blanks and joined line ends around it.
func trimmedSpans(line string, spans []text.Span) (trimmed []text.Span) {
	source := text.Source(scan.BlankJoins(line))
	for _, span := range spans {
		if start, end := source.SkipBlanks(span.Start), source.BackBlanks(span.End); start < end {
			trimmed = append(trimmed, text.Span{Start: start, End: end})
		}
	}
	return trimmed
}

func sudoList(list string) []text.Span { return trimmedSpans(list, fieldsBy(list, ",", skipEscape)) }

func cutSudoOptions(spelling string) (members []statement.Member) {
	for _, span := range sudoList(spelling) {
		name, value, _ := strings.Cut(sliceOf(spelling, span), "=")
		if strings.Count(name, "!")%2 == 1 {
			value = sudoOff
		}
		name = strings.TrimLeft(name, "!"+blanks)
		members = append(members, statement.Member{Span: span, Name: strings.Join(strings.Fields(name), ""), Value: strings.TrimLeft(value, blanks)})
	}
	return members
}

func spellSudoOption(name, value, old string) (string, error) {
	option := strings.TrimRight(name, "+-")
	sign := name[len(option):] + "="
	if strings.Contains(old, "= ") || old == "" && len(sign) > 1 {
		sign = " " + sign + " "
	}
	switch {
	case option == "" || !madeOf(option, "_") || len(name) > len(option)+1:
		return "", errors.New("this name would not read back as itself from this kind of file; give one option, in letters, digits and _")
	case option != name && (value == "" || value == sudoOff):
		return "", errors.New("this value would not read back as itself from this kind of file; give the items to add or take away")
	case value == "":
		return option, nil
	case value == sudoOff:
		return "!" + option, nil
	}
	return option + sign + value, nil
}

var isBooleanWord = words("yes no on off true")

// refuseBooleanWord is for a flag that is given as text. No option takes such a word, and sudo would skip it.
func refuseBooleanWord(_ *statement.Review, edit statement.Edit) error {
	if !strings.HasPrefix(edit.Key.ID, "Defaults") || !edit.Changed() {
		return nil
	}
	for _, line := range edit.New {
		for _, option := range cutSudoOptions(line.Raw) {
			if option.Name == edit.Word && isBooleanWord(strings.ToLower(strings.Trim(option.Value, `"`))) {
				return errors.New("sudo takes no word for a flag, and would skip it; give true or false, and no string")
			}
		}
	}
	return nil
}

var isSudoList = words("env_check env_delete env_keep log_servers passprompt_regex")

func sudoOperators(id string) []string {
	if list := strings.TrimRight(id, "+-"); isSudoList(lastWord(list)) {
		return []string{list, list + "+", list + "-"}
	}
	return nil
}

// shareOfSudoOption adds to a list with +=, so that sudo's own items stay.
func shareOfSudoOption(name string, verb format.Verb) []string {
	switch {
	case !isSudoList(name):
		return []string{name}
	case verb == format.EditList:
		return []string{name + "+", name}
	}
	return []string{name, name + "+", name + "-"}
}

// emptySudoList turns a list off, since without its line sudo's own items would be back.
func emptySudoList(name string) string {
	if strings.TrimRight(name, "+-") != name {
		return ""
	}
	return "false"
}

func sudoOption(k key) key {
	name := lastWord(k.ID)
	k.Repeats, k.Syntax, k.TrueIsBare, k.MayBeBare = statement.LastWins, &sudoValue, true, true
	switch option := strings.TrimRight(name, "+-"); {
	case option != name:
		return shared(addsUp(partedBy(" ")(k)))
	case isSudoList(name):
		return partedBy(" ")(k)
	case name == "secure_path" || name == "editor":
		return builtIn(partedBy(":")(k))
	case name == "umask" || name == "iolog_mode":
		return octal(k)
	}
	return k
}

var sudoValue = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		if spelling == sudoOff {
			return "false", true
		}
		if inside, quoted := unquoted(spelling, '"', true); quoted {
			return unescape(inside, `\"`, `\"`), !strings.Contains(unescape(inside, `\"`, "xx"), `\`)
		}
		return spelling, !strings.ContainsAny(spelling, `\"`)
	},
	Bare: func(value string) (string, bool) {
		if value == "false" {
			return sudoOff, true
		}
		return notEmpty(onlyOf("_./@+-"))(value)
	},
	Double: func(value string) (string, bool) {
		return value, value != "" && value != "false" && !strings.ContainsAny(value, "\n\\\"")
	},
	Limits: "line breaks, backslashes and double quotes, and give a value that is not empty",
}

// sudoAliases are the members of a line such as Cmnd_Alias A = x, y : B = z.
var sudoAliases = statement.Members{
	Cut: cutSudoAliases,
	Spell: func(name, value, old string) (string, error) {
		if !sudoAliasName().MatchString(name+"=") || !madeOf(name, "_") || name == "ALL" || hasSudoTrap(name) {
			return "", errors.New("this name would not read back as itself from this kind of file; give an alias capitals, digits and _, and none of sudo's own words")
		}
		if head := sudoAliasName().FindString(old); head != "" {
			return head + value, nil
		}
		return name + " = " + value, nil
	},
}

// sudoAliasName finds the start of each alias. An IPv6 address has colons too.
var sudoAliasName = text.Lazily(`^([A-Z][A-Z\d_]*)[ \t]*=(?:[ \t]|\\\n)*`)

func cutSudoAliases(spelling string) (members []statement.Member) {
	for _, span := range trimmedSpans(spelling, fieldsBy(spelling, ":", skipEscape)) {
		if head := sudoAliasName().FindStringSubmatch(sliceOf(spelling, span)); head != nil {
			members = append(members, statement.Member{Span: span, Name: head[1]})
		} else if len(members) > 0 {
			members[len(members)-1].End = span.End
		}
	}
	for i, m := range members {
		members[i].Value = sudoAliasName().ReplaceAllString(sliceOf(spelling, m.Span), "")
	}
	return members
}

// aliasesOf is for the lines of one kind of alias. Each alias is a list, to which a string is its one item.
func aliasesOf(isItem func(string) bool) statement.Trait {
	item := &statement.Syntax{
		Read:   func(spelling string) (string, bool) { return spelling, !strings.ContainsAny(spelling, `\:#"`) },
		Bare:   provided(singleSpaced(`,:#\"`), func(value string) bool { return isItem(value) && upTo(strings.TrimPrefix(value, "!"), "! ") > 0 }),
		Limits: "all but one name, or one command with its full path, with no tabs, extra spaces, commas, colons, #, backslashes or quotes; $raw writes sudo's own syntax",
	}
	list := listIn(&statement.Syntax{
		Read: func(spelling string) (string, bool) { return oneLine(scan.BlankJoins(spelling)), true },
		Bare: item.Bare, Item: item, Words: sudoList, Limits: item.Limits,
	}, ", ")
	return namedBy(statement.Naming{InData: true, Members: &sudoAliases, Rest: func(k key) key {
		k.ReadsAsItems = true
		return once(lastWins(list(k)))
	}})
}
