package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/internal/keypath"
	"github.com/inlay-config/inlay/internal/wildcard"
)

// Sudoers is sudo's file. Defaults and each kind of alias are maps, and "rules" holds the other lines.
var Sudoers = statement.Dialect{
	Name:     "sudoers",
	Files:    []string{"etc/sudoers", "sudoers.d/*"},
	Oddities: []format.Oddity{lastBackslash},
	NewMode:  0o440,
	Grammar:  scan.Lines{Marks: "#", NotComment: isSudoCode, Cut: cutSudoers, End: sudoValueEnd},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Fold:  func(name string) string { return strings.Join(strings.Fields(name), "") },
			Usual: key{Repeats: statement.AddsUp, Syntax: &sudoMembers, True: "true", False: "false"},
			Facts: &facts{Synonyms: "Cmd_Alias=Cmnd_Alias", Traits: traits{
				{Trait: namedBy(statement.Naming{Rest: sudoOption, InData: true, Members: &sudoOptions}), Keys: "Defaults*"},
				{Trait: aliasesOf(isSudoAccount), Keys: "User_Alias Runas_Alias"},
				{Trait: aliasesOf(isSudoHost), Keys: "Host_Alias"},
				{Trait: aliasesOf(isSudoCommand), Keys: "Cmnd_Alias Cmd_Alias"},
				{Trait: written(&sudoRule, ""), Keys: "rules"},
				{Trait: shared, Keys: "rules"},
			}},
		},
		Unnamed: "rules", IncludesLast: true, NeedsLastNewline: true, KeepsCR: true, KeepsMark: true,
		Checks: checks{checkSudoDefaults, refuseBooleanWord},
		// sudo reads a last line that has none.
		SkipsUnended: func(string) bool { return false },
	},
	Dots:   keypath.FirstDot,
	Layout: statement.Layout{Delimiter: " "},
	Family: &statement.Family{
		Plans: byIncludes("an @includedir line", "/etc/sudoers", "sudoers"), Includes: sudoIncludes,
		Operators: sudoOperators,
		Skips:     func(name string) bool { return strings.Contains(name, ".") || strings.HasSuffix(name, "~") },
	},
}

var (
	isSudoAliasKind = words("User_Alias Runas_Alias Host_Alias Cmnd_Alias Cmd_Alias")
	isSudoInclude   = words("#include #includedir @include @includedir")
)

// isSudoCode reports an include, or a rule for a user's id.
func isSudoCode(line string) bool {
	return isSudoInclude(line[:upTo(line, blanks)]) || isDigit(text.Source(line).At(1))
}

func cutSudoers(line string) (kind scan.Kind, name, value int) {
	first := upTo(line, blanks)
	switch binding, isDefaults := strings.CutPrefix(line[:first], "Defaults"); {
	case isSudoInclude(line[:first]):
		return scan.Include, 0, 0
	case isSudoAliasKind(line[:first]):
		return afterName(line, first, "")
	case isDefaults && upTo(binding, ":@>!") == 0:
		// The users, hosts or commands that it is for may have blanks after their commas.
		for _, word := range fieldsBy(line, blanks, inQuotes(true)) {
			if line[word.End-1] != ',' || binding == "" {
				return afterName(line, word.End, "")
			}
		}
		return scan.Unreadable, 0, 0
	case strings.Contains(line, "=") || strings.HasSuffix(line, `\`):
		return scan.Setting, 0, 0
	}
	return scan.Unreadable, 0, 0
}

// sudoValueEnd follows a last backslash to the next line. Quotes hide a # only among options.
func sudoValueEnd(source text.Source, name string, start int) int {
	opensComment := func(at int) bool { return source[at] == '#' && !isDigit(source.At(at+1)) }
	return endOfJoinedLines(source, start, strings.HasPrefix(name, "Defaults"), opensComment)
}

func sudoIncludes(e statement.Entry, file, _ string) []string {
	if e.Kind != scan.Include {
		return nil
	}
	directive := e.Name[:upTo(e.Name, blanks)]
	pattern := from(file, wildcard.Quote(strings.Trim(e.Name[len(directive):], blanks+`"`)))
	if strings.HasSuffix(directive, "dir") {
		pattern = strings.TrimRight(pattern, "/") + "/*"
	}
	return []string{pattern}
}

// sudoMembers is a whole line of options or aliases, which a layer gives only as a map.
var sudoMembers = statement.Syntax{Read: literally, Limits: "this text, and give a map of names and values; the keys are Defaults, the kinds of alias, and rules"}

// sudoRule is a whole rule, in sudo's own syntax.
var sudoRule = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		if strings.Contains(spelling, "\n") {
			spelling = oneLine(scan.BlankJoins(spelling))
		}
		return spelling, true
	},
	Bare:   func(value string) (string, bool) { return value, isSudoRule(value) },
	Fold:   foldSudoRule,
	Limits: "all but one rule on one line, as in %ops ALL=(ALL) NOPASSWD: /usr/bin/id; in arguments, a comma, colon or # needs a backslash",
}

// foldSudoRule drops the blanks that mean nothing. In a command's arguments, those around = and brackets do.
func foldSudoRule(rule string) string {
	who, what, _ := strings.Cut(oneLine(rule), "=")
	rule = strings.TrimSpace(who) + "=" + strings.TrimSpace(what)
	return sudoSpacing().ReplaceAllStringFunc(rule, func(marks string) string {
		if marks[0] == '\\' {
			return marks
		}
		return strings.ReplaceAll(marks, " ", "")
	})
}

var sudoSpacing = text.Lazily(`\\.| ?[,=] ?\([^()]*\) ?| ?[,:] ?`)
