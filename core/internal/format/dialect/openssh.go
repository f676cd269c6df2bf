package dialect

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/keyvalue"
	"github.com/inlay-config/inlay/core/internal/text"
)

// What sshd_config and ssh_config share.

const sshOldNames = `challengeresponseauthentication=kbdinteractiveauthentication skeyauthentication=kbdinteractiveauthentication
	dsaauthentication=pubkeyauthentication keepalive=tcpkeepalive pubkeyacceptedkeytypes=pubkeyacceptedalgorithms`

// sshKeywords sorts the keywords, in lower case. Any other takes one word, and its first line wins.
type sshKeywords struct {
	usual  func(string) string
	addsUp func(string) bool
	// These take a list of words, a few words that go together, one word with commas, or the rest of the line.
	words, phrase, commas, command func(string) bool
}

func (k *sshKeywords) key(_, name string) keyvalue.Key {
	id := k.usual(strings.ToLower(name))
	key := keyvalue.Key{ID: id, Repeats: format.FirstWins, Syntax: &sshWord, Include: id == "include"}
	if k.addsUp(id) {
		key.Repeats = format.AddsUp
	}
	switch {
	case k.words(id):
		key.Syntax, key.Separator = &sshWords, " "
	case k.phrase(id):
		key.Syntax = &sshWords
	case k.commas(id):
		key.Syntax, key.Separator = &sshCommas, ","
	case k.command(id):
		key.Syntax = &sshCommand
	}
	return key
}

func sshGrammar(blocks string) keyvalue.Grammar {
	opensBlock := words(blocks)
	cut := func(line string) (keyvalue.Kind, int, int) {
		kind, name, value := afterName(line, span(line, ""), "=")
		switch {
		case kind != keyvalue.Entry || value == len(line) || line[value] == '#':
			return keyvalue.Unreadable, name, 0
		case name <= len("match") && opensBlock(strings.ToLower(line[:name])):
			if _, end := splitSSH(line[value:], false); end >= 0 {
				return keyvalue.Header, value + end, 0
			}
			return keyvalue.Fatal, 0, 0
		}
		return kind, name, value
	}
	return keyvalue.Grammar{Marks: "#", Cut: cut, End: sshValueEnd}
}

func sshValueEnd(source text.Source, name string, start int) int {
	rest := string(source[start:endBefore(source, start, source.LineEnd(start))])
	_, end := splitSSH(rest, false)
	if end < 0 {
		return -1
	}
	if end < len(rest) && (sshdKeywords.command(strings.ToLower(name)) || sshClientKeywords.command(strings.ToLower(name))) {
		end = len(rest)
	}
	return start + end
}

var isSSHCriterion = words("all canonical final user group host localaddress localport rdomain address originalhost localuser exec tagged")

// sshBlock names a block by its words. The first block that matches wins, so one for all stays last.
func sshBlock(name string) keyvalue.Section {
	_, keyword, rest := afterName(name, span(name, ""), "=")
	id := []string{strings.ToLower(name[:keyword])}
	arguments, _ := splitSSH(name[rest:], true)
	for _, argument := range arguments {
		if id[0] == "match" && isSSHCriterion(strings.ToLower(argument)) {
			argument = strings.ToLower(argument)
		}
		id = append(id, argument)
	}
	joined := strings.Join(id, " ")
	return keyvalue.Section{ID: joined, Repeats: format.Fused, Last: joined == "host *" || joined == "match all"}
}

// splitSSH returns where the words of s end, ahead of a comment, or -1 for an open quote. With keep it returns them too.
func splitSSH(s string, keep bool) (all []string, end int) {
	for at := 0; at < len(s) && s[at] != '#'; at = text.Source(s).SkipBlanks(at) {
		var word []byte
		quote := byte(0)
		for ; at < len(s) && (quote != 0 || !text.IsBlank(s[at])); at++ {
			c, next := s[at], text.Source(s).At(at+1)
			switch {
			case c == '\\' && (next == '\\' || next == '"' || next == '\'' || next == ' ' && quote == 0):
				c, at = next, at+1
			case c == quote:
				quote = 0
				continue
			case quote == 0 && (c == '"' || c == '\''):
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
		if end = at; keep {
			all = append(all, string(word))
		}
	}
	return all, end
}

// sshWord is a value that is one word, in quotes if need be.
var sshWord = keyvalue.Syntax{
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
		escaped, _ := escaping(`\"`, `\"`)(value)
		return escaped, value != "" && !strings.Contains(value, "\n")
	},
	Single: func(value string) (string, bool) { return value, value != "" && !strings.ContainsAny(value, "\n\\'") },
	Limits: "line breaks, and give a value that is not empty; to remove the key, use $delete",
}

// sshCommas is a list in one word. A space after a comma is fatal, in quotes too.
var sshCommas = keyvalue.Syntax{
	Read: sshWord.Read, Bare: sshWord.Bare, Double: notEmpty(without(" \t\n\f\\\"")),
	Limits: "spaces, quotes and line breaks, and give a value that is not empty; to remove the key, use $delete",
}

// sshWords is a value of several words. A string is cut into them at its spaces.
var sshWords = keyvalue.Syntax{
	Read: func(spelling string) (string, bool) {
		if !strings.ContainsAny(spelling, "\\\"'") {
			return oneLine(spelling), true
		}
		all, _ := splitSSH(spelling, true)
		return strings.Join(all, " "), !slices.ContainsFunc(all, func(word string) bool { return word == "" || strings.ContainsAny(word, blanks) })
	},
	Bare: func(value string) (string, bool) {
		all := strings.Split(value, " ")
		// Quotes among several words are surely meant to group them, which text cannot do.
		fits := !strings.Contains(value, "\t") && (len(all) == 1 || !strings.ContainsAny(value, `"'`))
		for i, word := range all {
			if _, bare := sshWord.Bare(word); !bare {
				escaped, can := sshWord.Double(word)
				all[i], fits = `"`+escaped+`"`, fits && can
			}
		}
		return strings.Join(all, " "), fits
	},
	Item: &sshWord,
	Limits: "line breaks, tabs, quotes, and spaces other than one between words, and give a value that is not empty; " +
		"a word with a space goes in a list or in $raw, and $delete removes the key",
}

// sshCommand is the rest of a line, as it is.
var sshCommand = keyvalue.Syntax{
	Read: literally, Bare: trimmed(""),
	Limits: "line breaks, outer spaces, a leading = or #, and a quote that is not closed, and give a value that is not empty",
}
