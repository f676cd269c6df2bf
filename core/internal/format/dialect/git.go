package dialect

import (
	"errors"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/internal/keypath"
	"github.com/inlay-config/inlay/internal/wildcard"
)

// Git is git's config.
var Git = statement.Dialect{
	Name:     "git",
	Files:    []string{".gitconfig", "etc/gitconfig", "*.git/config", ".config/git/config", ".gitmodules"},
	Oddities: []format.Oddity{loneCR, lastBackslash},
	Grammar:  scan.Lines{Marks: "#;", Brackets: gitHeaderEnd, Inline: true, Cut: cutGit, End: gitValueEnd},
	Rules: statement.Rules{
		// Any key may be read with --get-all.
		Keys:  statement.Keys{Fold: strings.ToLower, Usual: key{Repeats: statement.AddsUp, Syntax: &gitValue, True: "true", False: "false", MayBeBare: true}},
		Block: gitSection, NeedsSection: true,
		VetName: vetGitName,
		Checks:  checks{refuseFoldedSubsection},
	},
	Dots:   keypath.OuterDots,
	Layout: statement.Layout{Delimiter: " = ", Indent: "\t"},
	Family: &statement.Family{
		Plans: byIncludes("an [include] section", "/etc/gitconfig", ".gitconfig", "gitconfig", "config"), Includes: gitIncludes, Adjust: adjustAcrossGit,
		AnyBoolean: true,
	},
}

// gitIncludes leaves out includeIf, whose files hold only in some repositories.
func gitIncludes(e statement.Entry, file, main string) []string {
	pattern, known := fromHome(main, wildcard.Quote(e.Value.Text), "/.gitconfig", "/.config/git/config")
	if e.Block() != "include" || e.Key.ID != "path" || !known {
		return nil
	}
	return []string{from(file, pattern)}
}

// These hold the keys of which git uses every line, each with its section less a subsection. An empty
// value clears those of the second. The source is Documentation/config in git's repository.
var (
	isGitList = words(`branch.merge core.gitproxy format.cc format.headers format.notes format.to include.path includeif.path
		log.excludedecoration maintenance.repo notes.displayref notes.rewriteref pack.island pack.preferbitmaptips receive.hiderefs
		receive.procreceiverefs remote.fetch remote.push submodule.active transfer.hiderefs uploadpack.hiderefs url.insteadof
		url.pushinsteadof versionsort.suffix`)
	isClearableGitList = words(`blame.ignorerevsfile credential.helper hook.event http.curloptresolve http.extraheader merge.suppressdest
		push.pushoption remote.pushurl remote.serveroption remote.url safe.directory`)
)

func adjustAcrossGit(section string, k key, _ statement.ValueOf) key {
	switch name := section[:upTo(section, ".")] + "." + k.ID; {
	case isClearableGitList(name):
		k.Reset = lastEmptyLine
	case !isGitList(name):
		return lastWins(k)
	}
	return shared(k)
}

func vetGitName(name string) error {
	if !isLetter(name[0]) {
		return errors.New("git does not take this name; start it with a letter")
	}
	return nil
}

func refuseFoldedSubsection(_ *statement.Review, edit statement.Edit) error {
	name, _ := edit.Path[0].(string)
	if _, subsection, _ := strings.Cut(name, "."); len(edit.Path) > 1 && len(edit.Old) == 0 && madeOf(name, ".-") && subsection != strings.ToLower(subsection) {
		return errors.New(`git reads a subsection after a dot in lower case; name it in quotes, as in branch "Name"`)
	}
	return nil
}

// gitSection ignores case, except in a subsection in quotes.
func gitSection(name string) statement.Block {
	end := upTo(name, blanks)
	id := strings.ToLower(name[:end])
	if subsection, quoted := unquoted(strings.TrimLeft(name[end:], blanks), '"', true); quoted {
		id += "." + unescape(subsection, `\"`, `\"`)
	}
	return statement.Block{ID: id, Repeats: statement.Joined}
}

func gitHeaderEnd(line string) int {
	source := text.Source(line)
	end := 1 + span(line[1:], ".-")
	if quote := source.SkipBlanks(end); quote > end && source.At(quote) == '"' {
		end = separated.ClosingQuote(line, quote, true) + 1
	}
	if end <= 1 || source.At(end) != ']' {
		return -1
	}
	return end
}

func cutGit(line string) (kind scan.Kind, name, value int) {
	name = span(line, "-")
	if name == len(line) {
		return scan.Setting, name, name
	}
	if kind, end, value := atEquals(line); end == name {
		return kind, name, value
	}
	return scan.Unreadable, name, 0
}

// gitValueEnd follows a last backslash to the next line, whose indentation is part of the value.
func gitValueEnd(source text.Source, _ string, start int) int {
	return endOfJoinedLines(source, start, true, func(at int) bool { return source[at] == '#' || source[at] == ';' })
}

var gitValue = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		value, valid, varies := readGit(spelling)
		return value, valid && !varies
	},
	Varies: func(spelling string) bool {
		_, valid, varies := readGit(spelling)
		return valid && varies
	},
	Bare: trimmed("\t\b\v\f\\\"#;"), Double: escaping("\\\"\n\t\b", `\"ntb`),
	Static: true, Limits: "CR and NUL",
}

// readGit also reports a tab between words outside quotes, which newer releases keep and Debian 12's reads as a space.
func readGit(spelling string) (value string, valid, varies bool) {
	if !strings.ContainsAny(spelling, "\\\"\t") {
		return spelling, true, false
	}
	var out strings.Builder
	quoted, spaces := false, 0
	for at := 0; at < len(spelling); at++ {
		c := spelling[at]
		if text.IsBlank(c) && !quoted {
			spaces += min(out.Len(), 1)
			varies = varies || c == '\t' && out.Len() > 0
			continue
		}
		out.WriteString(strings.Repeat(" ", spaces))
		spaces = 0
		switch c {
		case '"':
			quoted = !quoted
		case '\\':
			at++
			known := strings.IndexByte("\\\"ntb\n", text.Source(spelling).At(at))
			if known < 0 {
				return "", false, false
			}
			out.WriteString([]string{`\`, `"`, "\n", "\t", "\b", ""}[known])
		default:
			out.WriteByte(c)
		}
	}
	return out.String(), true, varies
}
