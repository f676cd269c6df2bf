package dialect

import (
	"errors"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/keyvalue"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Spaced is key value, as login.defs, chrony and Redis have it.
var Spaced = keyvalue.Dialect{
	Name:  "spaced",
	Files: []string{"login.defs", "chrony.conf", "redis.conf"},
	Grammar: keyvalue.Grammar{
		Marks: "#;!%",
		Cut:   func(line string) (keyvalue.Kind, int, int) { return afterName(line, span(line, "_.-"), "") },
	},
	Key: spacedKey,
	Top: format.Preamble, Delimiter: " ", True: "yes", False: "no", Bare: true,
	Advise: func(r *keyvalue.Review, edit format.KeyEdit) error {
		if r.Key(edit).Flag && slices.ContainsFunc(edit.New, func(line *tree.Node) bool { return line.Kind != tree.Null }) {
			return errors.New("this key takes no value; give true to write it, or false to remove it")
		}
		return keyvalue.WarnOfSimilar(r, edit)
	},
	Vet: func(name, delimiter, value string) error {
		switch length := len(name + delimiter + value); {
		case isLoginDefsKey(name) && length > 1022:
			return errors.New("the line would be longer than the 1022 bytes that are read of one in login.defs; shorten the value")
		case length > 2040 && !strings.Contains(name, "-") && name != "user" && !isRedisString(name): // Redis has no limit
			return errors.New("the line would be longer than the 2040 bytes that chrony reads of one; shorten the value")
		}
		return nil
	},
}

var (
	isChronyFlag = words("rtcsync rtconutc manual lock_all noclientlog dumponexit nosystemcert")
	// These take one word, so that a space in it needs quotes.
	isRedisString = words(`requirepass masterauth masteruser dir logfile pidfile dbfilename appendfilename appenddirname aclfile unixsocket
		notify-keyspace-events bind-source-addr locale-collate cluster-announce-hostname
		syslog-ident proc-title-template tls-key-file-pass tls-client-key-file-pass tls-cert-file tls-key-file tls-ca-cert-file`)
)

// Redis still takes its old names.
var redisNames = strings.NewReplacer("slave", "replica", "ziplist", "listpack")

// isLoginDefsKey tells the keys of login.defs, whose case counts, from the others.
func isLoginDefsKey(name string) bool { return name == strings.ToUpper(name) }

func spacedKey(_, name string) keyvalue.Key {
	if isLoginDefsKey(name) {
		return keyvalue.Key{ID: name, Repeats: format.LastWins, Syntax: &loginDefsValue}
	}
	id := redisNames.Replace(strings.ToLower(name))
	key := keyvalue.Key{ID: id, Repeats: format.AddsUp, Syntax: &spacedWords, Include: id == "include", Flag: isChronyFlag(id)}
	switch {
	case isRedisString(id):
		key.Repeats, key.Syntax = format.LastWins, &redisString
	case id == "bind":
		key.Repeats, key.Separator = format.LastWins, " "
	case id == "save":
		key.Syntax = &redisSave
	}
	return key
}

var loginDefsValue = keyvalue.Syntax{
	Read: func(spelling string) (string, bool) {
		inside, _ := unquoted(spelling, '"', false)
		return inside, !strings.Contains(inside, `"`)
	},
	Bare:   notEmpty(trimmed(`"`)),
	Double: trimmed(`"`),
	Limits: "line breaks, outer spaces and double quotes",
}

// Quotes are syntax to Redis and text to chrony, so they are kept around one word, and never added.
var spacedWords = keyvalue.Syntax{
	Read: readSpaced, Bare: notEmpty(trimmed(`"'`)), Double: notEmpty(trimmed(" \t\\\"'")),
	Limits: "line breaks, outer spaces and quotes, and give a value that is not empty; $raw writes quotes as they are",
}

// An empty save turns Redis's snapshots off.
var redisSave = keyvalue.Syntax{Read: readSpaced, Bare: spacedWords.Bare, Double: trimmed(" \t\\\"'"), Limits: "line breaks, outer spaces and quotes"}

func readSpaced(spelling string) (string, bool) {
	if inside, quoted := unquoted(spelling, '"', false); quoted {
		return inside, !strings.ContainsAny(inside, " \t\\'")
	}
	return spelling, !strings.ContainsAny(spelling, `"'`)
}

var redisString = keyvalue.Syntax{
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

func notEmpty(escape keyvalue.Escape) keyvalue.Escape {
	return func(value string) (string, bool) {
		escaped, fits := escape(value)
		return escaped, fits && value != ""
	}
}
