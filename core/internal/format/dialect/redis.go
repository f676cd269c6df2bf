package dialect

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Redis is the file of Redis, of Valkey, or of the Sentinel of either.
var Redis = statement.Dialect{
	Name:    "redis",
	Files:   []string{"redis.conf", "valkey.conf", "sentinel.conf", "redis-sentinel.conf", "valkey-sentinel.conf"},
	Grammar: spacedGrammar("#"),
	Rules: statement.Rules{
		Keys: statement.Keys{
			Fold: redisName, Facts: &redisFacts,
			Usual: key{Repeats: statement.LastWins, Syntax: &redisArgument, True: "yes", False: "no"},
		},
		Checks: checks{refuseLoneCR, refuseSaveByWord, adviseOnBoolean(isRedisString), warnOfOtherSeparator(words("tls-ciphers"))},
	},
	Layout: statement.Layout{Delimiter: " "},
	Family: &statement.Family{
		Plans: byIncludes("an include line", "", "redis.conf", "valkey.conf", "sentinel.conf"), Includes: includesPattern, Spelling: redisSpelling,
		Replaces: replacesSavePoints, AnyBoolean: true,
	},
}

// Redis still takes its old names.
var redisOldWords = strings.NewReplacer("slave", "replica", "ziplist", "listpack")

func redisName(word string) string { return redisOldWords.Replace(strings.ToLower(word)) }

const redisSynonyms = `primaryauth=masterauth primaryuser=masteruser lua-time-limit=busy-reply-threshold
	server_cpulist=server-cpulist bio_cpulist=bio-cpulist aof_rewrite_cpulist=aof-rewrite-cpulist bgsave_cpulist=bgsave-cpulist
	commandlog-execution-slower-than=slowlog-log-slower-than commandlog-slow-execution-max-len=slowlog-max-len`

// redisStrings are known to take one word, so that a space in it needs quotes.
const redisStrings = `requirepass masterauth primaryauth masteruser primaryuser dir logfile pidfile dbfilename appendfilename appenddirname aclfile
	unixsocket unixsocketgroup notify-keyspace-events bind-source-addr locale-collate cluster-announce-hostname cluster-announce-human-nodename
	cluster-config-file ignore-warnings syslog-ident proc-title-template tls-key-file-pass tls-client-key-file-pass tls-cert-file tls-key-file
	tls-ca-cert-file tls-ca-cert-dir tls-client-cert-file tls-client-key-file tls-dh-params-file tls-protocols tls-ciphers tls-ciphersuites
	availability-zone hash-seed cluster-announce-ip replica-announce-ip server-cpulist bio-cpulist aof-rewrite-cpulist bgsave-cpulist`

var redisFacts = facts{Synonyms: redisSynonyms, Traits: traits{
	{Trait: written(&redisString, ""), Keys: redisStrings},
	{Trait: partedBy(" "), Keys: "tls-protocols ignore-warnings"},
	{Trait: partedBy(":"), Keys: "tls-ciphers tls-ciphersuites"},
	{Trait: listIn(&redisWords, " "), Keys: "bind rdma-bind oom-score-adj-values latency-tracking-info-percentiles shutdown-on-sigint shutdown-on-sigterm"},
	{Trait: written(&redisWords, ""), Keys: "replicaof loadmodule user rename-command client-output-buffer-limit sentinel"},
	{Trait: onLines, Keys: "save loadmodule user rename-command client-output-buffer-limit sentinel"},
	{Trait: booleans("yes", "off"), Keys: "tls-auth-clients-user"},
	{Trait: savePoints, Keys: "save"},
	{Trait: builtIn, Keys: "bind save"},
	{Trait: include, Keys: "include"},
	{Trait: octal, Keys: "unixsocketperm"},
	{Trait: namedBy(redisCommand), Keys: "rename-command"},
	{Trait: namedBy(statement.Naming{Rest: written(&redisWords, " ")}), Keys: "user loadmodule"},
	{Trait: namedBy(statement.Naming{Rest: written(&redisWords, " "), Fold: redisName}), Keys: "client-output-buffer-limit"},
	{Trait: namedBy(statement.Naming{Rest: sentinelArguments, Length: sentinelNameLength, Fold: sentinelName}), Keys: "sentinel"},
}}

var redisCommand = statement.Naming{Rest: written(&redisString, ""), Fold: strings.ToLower}

// redisSpelling leaves a name that not every release has as it was first read.
func redisSpelling(id string) string {
	if strings.HasPrefix(id, "master") || strings.HasSuffix(id, "-cpulist") {
		return ""
	}
	return id
}

var isSentinelsOwn = words(`announce-hostnames announce-ip announce-port current-epoch deny-scripts-reconfig myid resolve-hostnames
	sentinel-pass sentinel-user`)

// sentinelName ignores the case of a setting, but not that of its server.
func sentinelName(words string) string {
	end := upTo(words, " ")
	return redisName(words[:end]) + words[end:]
}

// sentinelNameLength counts the name of a monitored server, which follows most settings.
func sentinelNameLength(setting string) int {
	if isSentinelsOwn(setting) {
		return 1
	}
	return 2
}

func sentinelArguments(k key) key {
	if name := strings.ToLower(k.ID); strings.Contains(name, " monitor ") || strings.Contains(name, " known-") || strings.Contains(name, " rename-command ") {
		return written(&redisWords, " ")(k)
	}
	return written(&redisString, "")(k)
}

// savePoints marks the key that is off with an empty value.
func savePoints(k key) key {
	k.Syntax, k.False = &redisSave, ""
	return k
}

// replacesSavePoints is for a server that takes the end of an include for that of all its files, and each later line for a CONFIG SET.
func replacesSavePoints(e statement.Entry, afterInclude bool) bool {
	return e.Key.ID == "save" && (afterInclude || statement.IsEmpty(e.Value))
}

func refuseSaveByWord(_ *statement.Review, edit statement.Edit) error {
	if edit.Key.ID == "save" && edit.Given.Is(tree.Bool) && slices.ContainsFunc(edit.New, isYesOrNo) {
		return errors.New("this key takes seconds and a number of changes; give those, or false to turn snapshots off")
	}
	return nil
}

var redisSave = statement.Syntax{
	Read: readSpaced, Bare: spacedWords.Bare, Double: trimmed(" \t\\\"'"), Fold: oneLine, Limits: "line breaks, outer spaces and quotes",
}

// redisArgument is one word. A key that Inlay does not know may take more, through $raw.
var redisArgument = statement.Syntax{
	Read:   readRedis,
	Bare:   notEmpty(trimmed(" \t\v\f\"'")),
	Double: escaping("\\\"\n\r\t", `\"nrt`),
	Single: without("\n'\\"),
	Limits: "NUL",
}

// redisString is the word of a key that takes no more.
var redisString = statement.Syntax{
	Read: readRedis, Bare: redisArgument.Bare, Double: redisArgument.Double, Single: redisArgument.Single, Static: true, Limits: "NUL",
}

// redisWords is several words. A string is cut into them at its spaces.
var redisWords = statement.Syntax{
	Read: readSpaced, Bare: spacedWords.Bare, Item: &redisArgument, Fold: oneLine, Limits: spacedWords.Limits,
}

func readRedis(spelling string) (string, bool) {
	if inside, quoted := unquoted(spelling, '\'', true); quoted {
		return strings.ReplaceAll(inside, `\'`, "'"), true
	}
	inside, quoted := unquoted(spelling, '"', true)
	if !quoted {
		return spelling, !strings.ContainsAny(spelling, " \t\"'")
	}
	var out strings.Builder
	for at := 0; at < len(inside); at++ {
		c := inside[at]
		if c == '\\' {
			at++
			c = inside[at]
			if code, err := strconv.ParseUint(inside[at+1:min(at+3, len(inside))], 16, 8); c == 'x' && err == nil && at+2 < len(inside) {
				c, at = byte(code), at+2
			} else if known := strings.IndexByte("nrtba", c); known >= 0 {
				c = "\n\r\t\b\a"[known]
			}
		}
		out.WriteByte(c)
	}
	return out.String(), true
}
