package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
)

// Spaced is key value, for a program that is not known. It tells the keys of login.defs, chrony and Redis by their names.
var Spaced = statement.Dialect{
	Name:    "spaced",
	Grammar: spacedGrammar("#;!%"),
	Rules: statement.Rules{
		Keys: statement.Keys{
			Fold: spacedName, Facts: &spacedFacts, Adjust: adjustForLoginDefs,
			Usual: key{Repeats: statement.AddsUp, Syntax: &spacedWords, True: "yes", False: "no", MayBeBare: true},
		},
		Vet:    vetSpacedLength,
		Checks: checks{refuseFlagWithValue, refuseSaveByWord, statement.WarnOfSimilar},
	},
	Layout: statement.Layout{Delimiter: " "},
}

func spacedGrammar(marks string) scan.Lines {
	return scan.Lines{Marks: marks, Cut: func(line string) (scan.Kind, int, int) { return afterName(line, span(line, "_.-"), "") }}
}

var spacedFacts = facts{Synonyms: redisSynonyms, Traits: traits{
	{Trait: include, Keys: "include"},
	{Trait: flag, Keys: chronyFlags},
	{Trait: lastWins, Keys: redisStrings + " bind"},
	{Trait: written(&redisString, ""), Keys: redisStrings},
	{Trait: written(&spacedWords, " "), Keys: "bind"},
	{Trait: savePoints, Keys: "save"},
	{Trait: namedBy(redisCommand), Keys: "rename-command"},
}}

var (
	isRedisString = words(redisStrings)
	// isRedisWord holds Redis's other keys of one word, which in capitals could pass for login.defs's.
	isRedisWord = words(`activedefrag activerehashing appendfsync appendonly bind daemonize databases hz include loadmodule loglevel maxclients
		maxmemory port rdbchecksum rdbcompression replicaof save slaveof supervised timeout unixsocketperm`)
)

// isLoginDefsKey tells the keys of login.defs, whose case counts, from the others.
func isLoginDefsKey(name string) bool {
	lower := strings.ToLower(name)
	return name == strings.ToUpper(name) && !strings.Contains(name, "-") && !isRedisString(lower) && !isRedisWord(lower)
}

func spacedName(name string) string {
	if isLoginDefsKey(name) {
		return name
	}
	return redisName(name)
}

func adjustForLoginDefs(_ string, k key) key {
	if isLoginDefsKey(k.ID) {
		k.Repeats, k.Syntax = statement.LastWins, &loginDefsValue
	}
	return k
}

func vetSpacedLength(name, delimiter, value string) error {
	switch {
	case isLoginDefsKey(name):
		return LoginDefs.Rules.Vet(name, delimiter, value)
	case strings.Contains(name, "-") || name == "user" || isRedisString(strings.ToLower(name)): // Redis has no limit
		return nil
	}
	return Chrony.Rules.Vet(name, delimiter, value)
}

// Quotes are syntax to Redis and text to chrony, so they are kept around one word, and never added.
var spacedWords = statement.Syntax{
	Read: readSpaced, Bare: notEmpty(trimmed(`"'`)), Double: notEmpty(trimmed(" \t\\\"'")), Fold: oneLine,
	Limits: "line breaks, outer spaces and quotes, and give a value that is not empty; $raw writes quotes as they are",
}

func readSpaced(spelling string) (string, bool) {
	if inside, quoted := unquoted(spelling, '"', false); quoted {
		return inside, !strings.ContainsAny(inside, " \t\\'")
	}
	return spelling, !strings.ContainsAny(spelling, `"'`)
}
