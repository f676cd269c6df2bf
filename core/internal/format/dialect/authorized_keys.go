package dialect

import (
	"encoding/base64"
	"errors"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// AuthorizedKeys is OpenSSH's file of the keys that may log in.
var AuthorizedKeys = statement.Dialect{
	Name:    "authorized_keys",
	Files:   []string{"authorized_keys", "authorized_keys2"},
	Grammar: scan.Rows{Marks: "#", Cut: cutAuthorizedKey},
	Rules: statement.Rules{
		Table: &table{
			Columns: []string{"options", "key", "comment"},
			Name:    statement.NamedBy("key"), Needs: statement.NamedBy("key"), Mend: refuseDisabledKey,
		},
		Keys: cellsOf(traits{
			{Trait: listOf(&keyOption, ",", keyOptions), Keys: "options"},
			{Trait: written(&publicKey, ""), Keys: "key"},
			{Trait: written(&keyComment, ""), Keys: "comment"},
		}),
		KeepsMark: true,
	},
	Layout: statement.Layout{Delimiter: " "},
}

func cutAuthorizedKey(line string) []text.Span {
	var options text.Span
	words := fields(line)
	if !isKeyType(sliceOf(line, words[0])) {
		options = fieldsBy(line, blanks, inQuotes(true))[0]
		words = slices.DeleteFunc(words, func(word text.Span) bool { return word.Start < options.End })
	}
	if len(words) < 2 || !isKeyType(sliceOf(line, words[0])) {
		return nil
	}
	return []text.Span{options, together(words[:2]), together(words[2:])}
}

func isKeyType(word string) bool {
	return slices.ContainsFunc([]string{"ssh-", "ecdsa-", "sk-", "rsa-"}, func(start string) bool { return strings.HasPrefix(word, start) })
}

// publicKey is a type and its base64, which starts with the same type.
var publicKey = statement.Syntax{
	Read:      asOneLine,
	Normalize: func(value string) string { return strings.Join(strings.Fields(value), " ") },
	Bare: func(value string) (string, bool) {
		kind, encoded, _ := strings.Cut(value, " ")
		blob, err := base64.StdEncoding.DecodeString(encoded)
		return value, isKeyType(kind) && err == nil && len(blob) > 4+len(kind) && string(blob[4:4+len(kind)]) == kind
	},
	Limits: "all but the key's type and its base64; give what follows those as comment",
}

var keyComment = statement.Syntax{Read: literally, Bare: notEmpty(trimmed("")), Limits: "line breaks and outer spaces; to have none, use $delete"}

func keyOptions(list string) []text.Span { return fieldsBy(list, ",", inQuotes(true)) }

// An option that sshd does not know disables its key. These are from the manual of sshd.
var (
	isKeyFlag = words(`cert-authority restrict agent-forwarding port-forwarding pty user-rc x11-forwarding touch-required verify-required
		no-agent-forwarding no-port-forwarding no-pty no-user-rc no-x11-forwarding no-touch-required no-verify-required`)
	isKeyOption = matches(func() string {
		const host, port = `(?:[^\s:/\[\]]+|\[[^\s\[\]]+\]):`, `(?:\*|[1-9]\d{0,3}|[1-5]\d{4}|6[0-4]\d{3}|65[0-4]\d\d|655[0-2]\d|6553[0-5])`
		const date = `2\d{3}(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(?:(?:[01]\d|2[0-3])(?:[0-5]\d){1,2})?Z?`
		return `(?:command|from|principals)=.*|environment=\w+=.*|expiry-time=` + date + `|permitopen=` + host + port + `|permitlisten=(?:` + host + `)?` + port + `|tunnel=(?:any|\d{1,9})`
	})
)

// refuseDisabledKey refuses options that sshd takes one by one, and not together.
func refuseDisabledKey(rows *statement.Rows) error {
	for i, r := range rows.Now {
		if rows.Given(i, "options") == nil && rows.Removed(i, "options") == nil {
			continue
		}
		count := map[string]int{}
		for _, option := range r.Items("options") {
			count[option[:upTo(option, "=")]]++
		}
		switch {
		case max(count["command"], count["from"], count["principals"]) > 1:
			return errors.New(`these options would disable the key, since sshd takes one command, from and principals; change it with $by: "=" and $merge`)
		case count["principals"] > count["cert-authority"]:
			return errors.New("these options would disable the key, since principals is only for a cert-authority; add that, or leave it out")
		}
	}
	return nil
}

// keyOption is a flag, or name=value. The value gets its quotes here.
var keyOption = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		name, value, has := strings.Cut(spelling, "=")
		if !has {
			return strings.ToLower(name), isKeyFlag(strings.ToLower(name))
		}
		inside, quoted := unquoted(value, '"', true)
		return strings.ToLower(name) + "=" + strings.ReplaceAll(inside, `\"`, `"`), quoted
	},
	Normalize: func(option string) string {
		name := upTo(option, "=")
		return withoutValueQuotes(strings.ToLower(option[:name]) + option[name:])
	},
	Bare: func(option string) (string, bool) {
		name, value, has := strings.Cut(option, "=")
		if !has {
			return name, isKeyFlag(name)
		}
		fits := isKeyOption(option) && !strings.Contains(value+`"`, `\"`)
		return name + `="` + strings.ReplaceAll(value, `"`, `\"`) + `"`, fits
	},
	Limits: "an option or a value that sshd does not know, line breaks, and a backslash at the end or before a quote; give several options as a list",
}
