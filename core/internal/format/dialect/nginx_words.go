package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/text"
)

// nginxWordEnd ends a bare word at a blank, a semicolon, or a brace that opens a block.
func nginxWordEnd(source text.Source, start int) int {
	at := start
	if isQuote(source[start]) {
		// To nginx a # right after the quote is a fault, and no comment.
		if at = separated.ClosingQuote(string(source), start, true) + 1; at == 0 {
			return -1
		} else if source.At(at) != '#' {
			return at
		}
	}
	for ; at < len(source) && strings.IndexByte(" \t\r\n;", source[at]) < 0; at++ {
		if source[at] == '{' && at > start && source[at-1] != '$' {
			break
		}
		if source[at] == '\\' {
			at++
		}
	}
	return min(at, len(source))
}

// nginxWordsOf returns the words of a value, less the comments between them.
func nginxWordsOf(spelling string) (words []text.Span) {
	source := text.Source(spelling)
	for at := 0; at < len(source); {
		switch c := source[at]; {
		case c == '#':
			at = source.LineEnd(at)
		case text.IsBlank(c) || text.IsBreak(c):
			at++
		default:
			end := nginxWordEnd(source, at)
			if end <= at {
				end = len(source)
			}
			words, at = append(words, text.Span{Start: at, End: end}), end
		}
	}
	return words
}

// nginxQuoted escapes a word for one kind of quotes.
func nginxQuoted(quote string) statement.Escape {
	return func(value string) (string, bool) {
		escaped := escape(value, "\\\n\r\t"+quote, `\nrt`+quote)
		return escaped, !strings.Contains(value, "$") && len(escaped) <= 4000
	}
}

var nginxArguments = newArguments(statement.Syntax{
	// A $ may expand, whatever the quotes.
	Read: func(word string) (string, bool) {
		if isQuote(word[0]) {
			word, _ = unquoted(word, word[0], true)
		}
		return unescape(word, `\"'nrt`, "\\\"'\n\r\t"), !strings.Contains(word, "$")
	},
	Bare: func(value string) (string, bool) {
		return value, value != "" && len(value) <= 4000 && !strings.ContainsAny(value, " \t\r\n;{}#$\\\"'")
	},
	Double: nginxQuoted(`"`), Single: nginxQuoted("'"),
	Limits: "$ and more than 4,000 bytes in one word; in {$raw: TEXT}, $name expands",
}, nginxWordsOf)

var luaToken = text.Lazily(`(?:--)?\[=*\[|--.*|"(?:\\(?s:.)|[^"\\\n])*"|'(?:\\(?s:.)|[^'\\\n])*'|[{}]`)

// luaBlockEnd counts the braces that are in no string or comment of Lua's.
func luaBlockEnd(source text.Source, keyword string, start int) int {
	if !strings.HasSuffix(keyword, "_by_lua_block") {
		return 0
	}
	for at, depth := start, 1; ; {
		found := luaToken().FindStringIndex(string(source[at:]))
		if found == nil {
			return 0
		}
		token := strings.TrimPrefix(string(source[at+found[0]:at+found[1]]), "--")
		isCode := len(token) == found[1]-found[0]
		at += found[1]
		switch {
		case len(token) > 1 && token == "["+strings.Repeat("=", len(token)-2)+"[":
			at += max(strings.Index(string(source[at:]), strings.ReplaceAll(token, "[", "]")), 0)
		case isCode && token == "{":
			depth++
		case isCode && token == "}" && depth == 1:
			return at
		case isCode && token == "}":
			depth--
		}
	}
}
