package dialect

import (
	"errors"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Spaced is key value, as login.defs, chrony and Redis have it.
var Spaced = statement.Dialect{
	Name:    "spaced",
	Files:   []string{"login.defs", "chrony.conf", "redis.conf"},
	Grammar: scan.Lines{Marks: "#;!%", Cut: func(line string) (scan.Kind, int, int) { return afterName(line, span(line, "_.-"), "") }},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Fold: spacedName, Facts: &spacedFacts, Adjust: adjustForLoginDefs,
			Usual: key{Repeats: statement.AddsUp, Syntax: &spacedWords, True: "yes", False: "no", MayBeBare: true},
		},
		Vet:    vetSpacedLength,
		Checks: checks{refuseFlagWithValue, statement.WarnOfSimilar},
	},
	Layout: statement.Layout{Delimiter: " "},
}

// redisStrings take one word, so that a space in it needs quotes.
const redisStrings = `requirepass masterauth masteruser dir logfile pidfile dbfilename appendfilename appenddirname aclfile unixsocket
	notify-keyspace-events bind-source-addr locale-collate cluster-announce-hostname
	syslog-ident proc-title-template tls-key-file-pass tls-client-key-file-pass tls-cert-file tls-key-file tls-ca-cert-file`

var spacedFacts = facts{Traits: traits{
	{Trait: include, Keys: "include"},
	{Trait: flag, Keys: "rtcsync rtconutc manual lock_all noclientlog dumponexit nosystemcert"},
	{Trait: lastWins, Keys: redisStrings + " bind"},
	{Trait: written(&redisString, ""), Keys: redisStrings},
	{Trait: written(&spacedWords, " "), Keys: "bind"},
	{Trait: written(&redisSave, ""), Keys: "save"},
	{Trait: namedBy(statement.Naming{Rest: written(&redisString, ""), Fold: strings.ToLower}), Keys: "rename-command"},
}}

var (
	isRedisString = words(redisStrings)
	// Redis still takes its old names.
	redisNames = strings.NewReplacer("slave", "replica", "ziplist", "listpack")
)

// isLoginDefsKey tells the keys of login.defs, whose case counts, from the others.
func isLoginDefsKey(name string) bool { return name == strings.ToUpper(name) }

func spacedName(name string) string {
	if isLoginDefsKey(name) {
		return name
	}
	return redisNames.Replace(strings.ToLower(name))
}

func adjustForLoginDefs(_ string, k key) key {
	if isLoginDefsKey(k.ID) {
		k.Repeats, k.Syntax = statement.LastWins, &loginDefsValue
	}
	return k
}

func vetSpacedLength(name, delimiter, value string) error {
	switch length := len(name + delimiter + value); {
	case isLoginDefsKey(name) && length > 1022:
		return errors.New("the line would be longer than the 1022 bytes that are read of one in login.defs; shorten the value")
	case length > 2040 && !strings.Contains(name, "-") && name != "user" && !isRedisString(name): // Redis has no limit
		return errors.New("the line would be longer than the 2040 bytes that chrony reads of one; shorten the value")
	}
	return nil
}

func refuseFlagWithValue(_ *statement.Review, edit statement.Edit) error {
	if edit.Key.Flag && slices.ContainsFunc(edit.New, func(line *tree.Node) bool { return line.Kind != tree.Null }) {
		return errors.New("this key takes no value; give true to write it, or false to remove it")
	}
	return nil
}

var loginDefsValue = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		inside, _ := unquoted(spelling, '"', false)
		return inside, !strings.Contains(inside, `"`)
	},
	Bare:   notEmpty(trimmed(`"`)),
	Double: trimmed(`"`),
	Limits: "line breaks, outer spaces and double quotes",
}

// Quotes are syntax to Redis and text to chrony, so they are kept around one word, and never added.
var spacedWords = statement.Syntax{
	Read: readSpaced, Bare: notEmpty(trimmed(`"'`)), Double: notEmpty(trimmed(" \t\\\"'")),
	Limits: "line breaks, outer spaces and quotes, and give a value that is not empty; $raw writes quotes as they are",
}

// An empty save turns Redis's snapshots off.
var redisSave = statement.Syntax{Read: readSpaced, Bare: spacedWords.Bare, Double: trimmed(" \t\\\"'"), Limits: "line breaks, outer spaces and quotes"}

func readSpaced(spelling string) (string, bool) {
	if inside, quoted := unquoted(spelling, '"', false); quoted {
		return inside, !strings.ContainsAny(inside, " \t\\'")
	}
	return spelling, !strings.ContainsAny(spelling, `"'`)
}

var redisString = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		if inside, quoted := unquoted(spelling, '"', true); quoted {
			return unescape(inside, `\"nrt`, "\\\"\n\r\t"), !strings.Contains(unescape(inside, `\"nrt`, "xxxxx"), `\`)
		}
		if inside, quoted := unquoted(spelling, '\'', false); quoted {
			return inside, true
		}
		return spelling, !strings.ContainsAny(spelling, " \t\"'")
	},
	Bare:   notEmpty(trimmed(" \t\v\f\"'")),
	Double: escaping("\\\"\n\r\t", `\"nrt`),
	Single: without("\n'\\"),
	Limits: "NUL",
}

func notEmpty(escape statement.Escape) statement.Escape {
	return func(value string) (string, bool) {
		escaped, fits := escape(value)
		return escaped, fits && value != ""
	}
}
