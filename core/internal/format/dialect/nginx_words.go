package dialect

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/text"
)

// nginxWordEnd ends a bare word at a blank, a semicolon, or a brace that opens a block.
func nginxWordEnd(source text.Source, start int) int {
	if source[start] == '"' || source[start] == '\'' {
		if closer := closingQuote(string(source), start, true); closer >= 0 {
			return closer + 1
		}
		return -1
	}
	at := start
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

// readNginxWords reports whether the words are literal: a $ may expand, whatever the quotes.
func readNginxWords(spelling string) (words []string, literal bool) {
	for _, span := range nginxWordsOf(spelling) {
		word := spelling[span.Start:span.End]
		if word[0] == '"' || word[0] == '\'' {
			word, _ = unquoted(word, word[0], true)
		}
		words = append(words, unescape(word, `\"'nrt`, "\\\"'\n\r\t"))
	}
	return words, !strings.Contains(strings.Join(words, ""), "$")
}

const nginxLimits = "$ and more than 4,000 bytes in one word; in {$raw: TEXT}, $name expands"

// nginxQuoted escapes a word for one kind of quotes.
func nginxQuoted(quote string) statement.Escape {
	return func(value string) (string, bool) {
		escaped, _ := escaping("\\\n\r\t"+quote, `\nrt`+quote)(value)
		return escaped, !strings.Contains(value, "$") && len(escaped) <= 4000
	}
}

// nginxWord is one argument.
var nginxWord = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		words, literal := readNginxWords(spelling)
		return strings.Join(words, " "), literal && len(words) == 1
	},
	Bare: func(value string) (string, bool) {
		return value, value != "" && len(value) <= 4000 && !strings.ContainsAny(value, " \t\n;{}#$\\\"'")
	},
	Double: nginxQuoted(`"`), Single: nginxQuoted("'"), Limits: nginxLimits,
}

// nginxWords is several arguments. A string is cut into them at its spaces.
var nginxWords = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		words, literal := readNginxWords(spelling)
		isOdd := func(word string) bool { return word == "" || strings.Contains(word, " ") }
		return strings.Join(words, " "), literal && !slices.ContainsFunc(words, isOdd)
	},
	Bare: func(value string) (string, bool) {
		words, fits := strings.Split(value, " "), true
		for i, word := range words {
			if _, bare := nginxWord.Bare(word); !bare {
				escaped, can := nginxWord.Double(word)
				// Quotes among several words are surely meant to group them, which text cannot do.
				words[i], fits = `"`+escaped+`"`, fits && can && word != "" && (len(words) == 1 || !strings.ContainsAny(word, `"'`))
			}
		}
		return strings.Join(words, " "), fits
	},
	Item: &nginxWord, Words: nginxWordsOf,
	Limits: "quotes, spaces other than one between words, " + nginxLimits + ", and a list gives each argument as it is",
}

// nginxArguments is for a directive that may take either. Old quotes say that it takes one.
var nginxArguments = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		if value, literal := nginxWord.Read(spelling); literal {
			return value, true
		}
		return nginxWords.Read(spelling)
	},
	Bare: nginxWords.Bare, Double: nginxWord.Double, Single: nginxWord.Single,
	Item: &nginxWord, Words: nginxWordsOf, Limits: nginxLimits,
}

var luaToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:--)?\[=*\[|--.*|"(?:\\(?s:.)|[^"\\\n])*"|'(?:\\(?s:.)|[^'\\\n])*'|[{}]`)
})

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
