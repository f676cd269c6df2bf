package dialect

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// What sshd_config and ssh_config share.

const sshOldNames = `challengeresponseauthentication=kbdinteractiveauthentication skeyauthentication=kbdinteractiveauthentication
	dsaauthentication=pubkeyauthentication keepalive=tcpkeepalive pubkeyacceptedkeytypes=pubkeyacceptedalgorithms`

// sshKeys returns the rules for keywords that take one word, and whose first line wins, unless a fact says otherwise.
func sshKeys(known *facts) statement.Keys {
	return statement.Keys{Fold: strings.ToLower, Facts: known, Usual: key{Repeats: statement.FirstWins, Syntax: &sshWord, True: "yes", False: "no"}}
}

// A keyword may take a list of words, a few words that go together, one word with commas, or the rest of the line.
var (
	takesWords   = listIn(&sshWords, " ")
	takesPhrase  = written(&sshWords, "")
	takesCommas  = listIn(&sshCommas, ",")
	takesCommand = written(&sshCommand, "")
)

const (
	sshdCommands = "forcecommand versionaddendum authorizedkeyscommand authorizedprincipalscommand"
	sshCommands  = "proxycommand localcommand remotecommand knownhostscommand versionaddendum"
)

var (
	isSSHCommand = words(sshdCommands + " " + sshCommands)
	sshLayout    = statement.Layout{Delimiter: " ", Indent: "    "}
)

// isSSHText holds the keywords that take any name, path or command.
var isSSHText = words(`
	acceptenv allowgroups allowusers authorizedkeyscommanduser authorizedkeysfile authorizedprincipalscommanduser
	authorizedprincipalsfile banner bindaddress bindinterface canonicaldomains certificatefile chrootdirectory controlpath
	denygroups denyusers globalknownhostsfile gssapiclientidentity gssapiserveridentity hostcertificate hostkey hostkeyagent
	hostkeyalias hostname identityagent identityfile kbdinteractivedevices logverbose modulifile persourcepenaltyexemptlist
	pidfile pkcs11provider preferredauthentications proxyjump revokedhostkeys revokedkeys securitykeyprovider sendenv
	sshdauthpath sshdsessionpath trustedusercakeys user userknownhostsfile xauthlocation`)

var adviseOnSSHBoolean = adviseOnBoolean(func(id string) bool { return isSSHText(id) || isSSHCommand(id) })

func sshGrammar(blocks string) scan.Lines {
	opensBlock := words(blocks)
	cut := func(line string) (scan.Kind, int, int) {
		kind, name, value := afterName(line, span(line, ""), "=")
		switch {
		case kind != scan.Setting || value == len(line) || line[value] == '#':
			return scan.Unreadable, name, 0
		case name <= len("match") && opensBlock(strings.ToLower(line[:name])):
			if _, end := splitSSH(line[value:], false); end >= 0 {
				return scan.Block, value + end, 0
			}
			return scan.Fatal, 0, 0
		}
		return kind, name, value
	}
	return scan.Lines{Marks: "#", Cut: cut, End: sshValueEnd}
}

func sshValueEnd(source text.Source, name string, start int) int {
	rest := string(source[start:endBefore(source, start, source.LineEnd(start))])
	_, end := splitSSH(rest, false)
	if end < 0 {
		return -1
	}
	if end < len(rest) && isSSHCommand(strings.ToLower(name)) {
		end = len(rest)
	}
	return start + end
}

// isLoneCriterion holds the criteria of Match that take no argument.
var isLoneCriterion = words("all canonical final invalid-user")

// sshBlock names a block by its words. The first block that matches wins, so one for all stays last.
func sshBlock(name string) statement.Block {
	_, keyword, rest := afterName(name, span(name, ""), "=")
	id := []string{strings.ToLower(name[:keyword])}
	arguments, _ := splitSSH(name[rest:], true)
	for isCriterion := id[0] == "match"; len(arguments) > 0; arguments = arguments[1:] {
		if !isCriterion {
			id, isCriterion = append(id, arguments[0]), id[0] == "match"
			continue
		}
		criterion, argument, _ := strings.Cut(arguments[0], "=")
		criterion = strings.ToLower(criterion)
		id, isCriterion = append(id, criterion), argument != "" || isLoneCriterion(strings.TrimPrefix(criterion, "!"))
		if argument != "" {
			id = append(id, argument)
		}
	}
	joined := strings.Join(id, " ")
	return statement.Block{ID: joined, Repeats: statement.Joined, Last: joined == "host *" || joined == "match all"}
}

// splitSSH returns where the words of s end, ahead of a comment, or -1 for an open quote. With keep it returns them too.
func splitSSH(s string, keep bool) (all []string, end int) {
	for at := 0; at < len(s) && s[at] != '#'; at = text.Source(s).SkipBlanks(at) {
		var word []byte
		quote := byte(0)
		for ; at < len(s) && (quote != 0 || !text.IsBlank(s[at])); at++ {
			c, next := s[at], text.Source(s).At(at+1)
			switch {
			case c == '\\' && (next == '\\' || isQuote(next) || next == ' ' && quote == 0):
				c, at = next, at+1
			case c == quote:
				quote = 0
				continue
			case quote == 0 && isQuote(c):
				quote = c
				continue
			}
			if keep {
				word = append(word, c)
			}
		}
		if quote != 0 {
			return nil, -1
		}
		end = at
		if keep {
			all = append(all, string(word))
		}
	}
	return all, end
}

// sshWord is a value that is one word, in quotes if need be.
var sshWord = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		if !strings.ContainsAny(spelling, " \t\\\"'") {
			return spelling, true
		}
		all, _ := splitSSH(spelling, true)
		return strings.Join(all, " "), len(all) == 1
	},
	Bare: func(value string) (string, bool) {
		return value, value != "" && !strings.ContainsAny(value, " \t\n\f\\\"'") && value[0] != '#' && value[0] != '='
	},
	Double: func(value string) (string, bool) {
		return escape(value, `\"`, `\"`), value != "" && !strings.Contains(value, "\n")
	},
	Single: func(value string) (string, bool) { return value, value != "" && !strings.ContainsAny(value, "\n\\'") },
	Limits: "line breaks, and give a value that is not empty; to remove the key, use $delete",
}

// sshFiles is one path if it is a string, and several if it is a list.
var sshFiles = statement.Syntax{
	Read: sshWord.Read, Bare: sshWord.Bare, Double: sshWord.Double, Single: sshWord.Single, Item: &sshWord, Limits: sshWord.Limits,
}

// sshCommas is a list in one word. A space after a comma is fatal, in quotes too.
var sshCommas = statement.Syntax{
	Read: sshWord.Read, Bare: sshWord.Bare, Double: notEmpty(without(" \t\n\f\\\"")),
	Limits: "spaces, quotes and line breaks, and give a value that is not empty; to remove the key, use $delete",
}

// sshWords is a value of several words. A string is cut into them at its spaces.
var sshWords = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		if !strings.ContainsAny(spelling, "\\\"'") {
			return oneLine(spelling), true
		}
		all, _ := splitSSH(spelling, true)
		return strings.Join(all, " "), !slices.ContainsFunc(all, func(word string) bool { return word == "" || strings.ContainsAny(word, blanks) })
	},
	Bare: provided(spellWords(sshWord), func(value string) bool { return !strings.Contains(value, "\t") }),
	Item: &sshWord,
	Limits: "line breaks, tabs, quotes, and spaces other than one between words, and give a value that is not empty; " +
		"a word with a space goes in a list or in $raw, and $delete removes the key",
}

// sshCommand is the rest of a line, as it is.
var sshCommand = statement.Syntax{
	Read: literally, Bare: trimmed(""),
	Limits: "line breaks, outer spaces, a leading = or #, and a quote that is not closed, and give a value that is not empty",
}
