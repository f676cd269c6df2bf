package dialect

import (
	"errors"
	"net/netip"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// NSSwitch is nsswitch.conf: for each database, the services to ask. An action in brackets is an item too.
var NSSwitch = statement.Dialect{
	Name:  "nsswitch",
	Files: []string{"nsswitch.conf"},
	Grammar: scan.Lines{Marks: "#", Cut: func(line string) (scan.Kind, int, int) {
		kind, name, value := afterName(line, span(line, "_-"), ":")
		if !strings.Contains(line[name:max(name, value)], ":") {
			kind = scan.Unreadable
		}
		return kind, name, value
	}},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Usual: builtIn(key{Repeats: statement.LastWins, Syntax: &nssServices, Separator: " ", True: "true", False: "false"}),
		},
		NeedsLastNewline: true, KeepsMark: true,
		Checks: checks{keepActions, warnOfItemAfterHash, warnOfWriter("authselect"), statement.WarnOfSimilar},
	},
	Layout: statement.Layout{Delimiter: ": "},
}

func nssWords(services string) []text.Span { return fieldsBy(services, blanks, inBrackets) }

// A bad action fails the lookups of every database.
var nssAction = text.Lazily(`(?i)^\[( *!?(success|notfound|unavail|tryagain) *= *(return|continue|merge)\b)+ *\]$`)

var nssService = statement.Syntax{
	Read: literally,
	Bare: func(value string) (string, bool) {
		return value, value != "" && madeOf(value, "_.-") || nssAction().MatchString(value)
	},
	Limits: "all but the names of services, and actions such as [NOTFOUND=return]",
}

var nssServices = statement.Syntax{
	Read: asOneLine,
	Bare: func(value string) (string, bool) {
		isOdd := func(word text.Span) bool { _, fits := nssService.Bare(sliceOf(value, word)); return !fits }
		return value, value == strings.Join(strings.Fields(value), " ") && upTo(value, "[") > 0 && !slices.ContainsFunc(nssWords(value), isOdd)
	},
	Item: &nssService, Words: nssWords, Limits: nssService.Limits,
}

// keepActions refuses to leave an action behind another service than its own, where it could end every lookup.
func keepActions(_ *statement.Review, edit statement.Edit) error {
	pairs := func(lines []*tree.Node) (all [][2]string) {
		for _, line := range lines[max(len(lines)-1, 0):] {
			service := ""
			for _, span := range nssWords(line.Text) {
				if word := sliceOf(line.Text, span); word[0] == '[' {
					all = append(all, [2]string{service, word})
				} else {
					service = word
				}
			}
		}
		return all
	}
	had, given := pairs(edit.Old), statement.TextsOf(edit.Added)
	for _, pair := range pairs(edit.New) {
		if edit.Changed() && (pair[0] == "" || edit.Verb == format.EditList && !given[pair[1]] && !slices.Contains(had, pair)) {
			return errors.New("an action in brackets would no longer follow its own service; $remove it too, or give the whole list")
		}
	}
	return nil
}

// warnOfItemAfterHash is for what looks like a comment. To Debian 12's glibc its words are services, and to older ones they are not:
// nss_parse_file, in their nss/nsswitch.c, ends each line at its first #.
func warnOfItemAfterHash(r *statement.Review, edit statement.Edit) error {
	added := statement.TextsOf(edit.Added)
	for _, line := range edit.New[max(len(edit.New)-1, 0):] {
		if slices.ContainsFunc(strings.Fields(line.Text[upTo(line.Text, "#"):]), func(word string) bool { return added[word] }) {
			r.Warn(edit, "an item stands after a #, where only some releases of glibc read it; give the whole list, or move the comment to a line of its own")
		}
	}
	return nil
}

// Resolv is resolv.conf.
var Resolv = statement.Dialect{
	Name:  "resolv",
	Files: []string{"etc/resolv.conf"},
	Grammar: scan.Lines{
		Marks: "#;", Cut: func(line string) (scan.Kind, int, int) { return afterName(line, span(line, ""), "") },
		End: func(source text.Source, name string, start int) int {
			if name == "nameserver" || name == "domain" { // the others read on past a #
				return endOutsideQuotes(source, start, blanks+"#;", "")
			}
			return endBefore(source, start, source.LineEnd(start))
		},
	},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Usual: key{Repeats: statement.LastWins, Syntax: &resolvWords, Separator: " ", True: "true", False: "false"},
			Facts: &facts{Traits: traits{
				{Trait: isList, Keys: "search options sortlist"},
				{Trait: addsUp, Keys: "options sortlist"},
				{Trait: written(&resolvWord, ""), Keys: "domain"},
				{Trait: written(&resolvAddress, ""), Keys: "nameserver"},
				{Trait: onLines, Keys: "nameserver"},
			}},
		},
		KeepsCR: true, KeepsMark: true,
		Checks: checks{refuseIndentedKey, checkResolv, warnOfWriter("NetworkManager", "systemd-resolved", "resolvconf"), statement.WarnOfSimilar},
	},
	Layout: statement.Layout{Delimiter: " "},
}

var resolvWords = statement.Syntax{
	Read: asOneLine,
	Bare: resolvText(singleSpaced("#;")), Item: &resolvWord, Limits: resolvWord.Limits,
}

var resolvWord = statement.Syntax{
	Read: literally, Bare: resolvText(plainWord.Bare), Limits: "line breaks, #, ; and a word of 200 bytes or more, and give a value that is not empty",
}

// resolvText refuses a long word, since such a domain to search makes glibc abort each program that looks up a name.
func resolvText(write statement.Escape) statement.Escape {
	isLong := func(word text.Span) bool { return word.End-word.Start >= 200 }
	return provided(notEmpty(write), func(value string) bool { return !slices.ContainsFunc(fields(value), isLong) })
}

var resolvAddress = statement.Syntax{
	Read: literally,
	Bare: func(value string) (string, bool) {
		address, err := netip.ParseAddr(value)
		return value, err == nil && madeOf(address.Zone(), "_.-")
	},
	Limits: "all but one address; give several as a list",
}

func checkResolv(r *statement.Review, edit statement.Edit) error {
	if edit.Key.ID == "nameserver" && len(edit.New) > 3 {
		r.Warn(edit, "only the first three nameserver lines are read; $remove one, or put the new one first with $prepend")
	}
	rival := map[string]string{"search": "domain", "domain": "search"}[edit.Key.ID]
	if lines := r.Lines("", rival); len(lines) > 0 && len(edit.New) > 0 {
		if later := r.Setting(lines[len(lines)-1]); later != nil && later.Start >= r.Place(edit) {
			r.Warn(edit, "%s, on line %d, takes the place of this key; $delete it", rival, r.LineAt(later.Start))
		}
	}
	return nil
}

// warnOfWriter returns the check for a file that one of some tools may write.
func warnOfWriter(tools ...string) func(*statement.Review, statement.Edit) error {
	return func(r *statement.Review, edit statement.Edit) error {
		if edit.Changed() {
			head := string(r.Source()[:min(len(r.Source()), 4096)])
			warnOfTool(head, func(message string, args ...any) { r.Advise(edit, message, args...) }, tools...)
		}
		return nil
	}
}
