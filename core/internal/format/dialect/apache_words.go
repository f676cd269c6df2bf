package dialect

import (
	"cmp"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/text"
)

// apacheWordsOf returns the words of a value. Inside quotes, a backslash takes the next character along.
func apacheWordsOf(spelling string) []text.Span { return wordsBetweenBlanks(spelling, false) }

// rewriteWordsOf is for mod_rewrite, to which a backslash means something only before a blank.
func rewriteWordsOf(spelling string) []text.Span { return wordsBetweenBlanks(spelling, true) }

func wordsBetweenBlanks(spelling string, isRewrite bool) (words []text.Span) {
	source := text.Source(spelling)
	for at := skipJoins(source, 0, true); at < len(source); at = skipJoins(source, at, true) {
		start := at
		if isQuote(source[at]) {
			at = cmp.Or(separated.ClosingQuote(spelling, at, !isRewrite)+1, len(source))
		}
		for !isQuote(source[start]) {
			next := skipJoins(source, at, false)
			if next == len(source) || text.IsBlank(source[next]) {
				break
			}
			at = next + 1
			if isRewrite && source[next] == '\\' && text.IsBlank(source.At(at)) {
				at++
			}
		}
		words = append(words, text.Span{Start: start, End: at})
	}
	return words
}

// skipJoins passes each backslash that ends a line, with that line's end, and blanks too if asked.
func skipJoins(source text.Source, at int, andBlanks bool) int {
	for {
		switch {
		case source.At(at) == '\\' && (at+1 == len(source) || text.IsBreak(source[at+1])):
			at = source.NextLine(at)
		case andBlanks && text.IsBlank(source.At(at)):
			at++
		default:
			return at
		}
	}
}

// apacheInside returns a word less its joins and its quotes, and the quote. A ${ may expand, whatever the quotes.
func apacheInside(word string) (inside, quote string, literal bool) {
	inside = strings.ReplaceAll(word, "\\\n", "")
	literal = !strings.Contains(inside, "${")
	if inside != "" && isQuote(inside[0]) {
		quote = inside[:1]
		var isClosed bool
		inside, isClosed = strings.CutSuffix(inside[1:], quote)
		literal = literal && isClosed
	}
	return inside, quote, literal
}

func fitsApache(value string) bool {
	return !strings.ContainsAny(value, "\n\r\v\f") && !strings.Contains(value, "${")
}

// isApacheBare leaves out what would read as an escape, or join the next line.
func isApacheBare(value string) bool {
	return value != "" && fitsApache(value) && !strings.ContainsAny(value, " \t\"'") && !strings.Contains(value, `\\`) && !strings.HasSuffix(value, `\`)
}

// apacheQuoted doubles a backslash only where it must, as in the patterns that people write.
func apacheQuoted(quote byte) statement.Escape {
	return func(value string) (string, bool) {
		var out strings.Builder
		for i := range len(value) {
			if value[i] == quote || value[i] == '\\' && (i+1 == len(value) || value[i+1] == '\\' || value[i+1] == quote) {
				out.WriteByte('\\')
			}
			out.WriteByte(value[i])
		}
		return out.String(), fitsApache(value)
	}
}

const apacheLimits = "line breaks and ${; in {$raw: TEXT}, ${NAME} expands"

var apacheWord = statement.Syntax{
	Read: func(word string) (string, bool) {
		inside, quote, literal := apacheInside(word)
		return unescape(inside, `\`+quote, `\`+quote), literal
	},
	Bare:   func(value string) (string, bool) { return value, isApacheBare(value) },
	Double: apacheQuoted('"'), Single: apacheQuoted('\''), Limits: apacheLimits,
}

// readTwice returns the syntax of a word that its directive reads once more, by rules of its own.
func readTwice(read func(string) (string, bool), write statement.Escape, limits string) statement.Syntax {
	then := func(quote statement.Escape) statement.Escape {
		return func(value string) (string, bool) {
			inner, fits := write(value)
			spelling, fitsToo := quote(inner)
			return spelling, fits && fitsToo
		}
	}
	return statement.Syntax{
		Read: func(word string) (string, bool) {
			inner, literal := apacheWord.Read(word)
			value, isLiteral := read(inner)
			return value, literal && isLiteral
		},
		Bare: then(apacheWord.Bare), Double: then(apacheWord.Double), Single: then(apacheWord.Single), Limits: limits + ", " + apacheLimits,
	}
}

var (
	apacheArguments = newArguments(apacheWord, apacheWordsOf)

	// In the value of a header, a % starts a format, and expr= an expression.
	headerArguments = newArguments(readTwice(func(word string) (string, bool) {
		value := strings.ReplaceAll(unescape(word, `\nrt`, "\\\n\r\t"), "%%", "%")
		return value, !strings.Contains(strings.ReplaceAll(word, "%%", ""), "%") && !strings.HasPrefix(word, "expr=")
	}, func(value string) (string, bool) {
		return strings.ReplaceAll(strings.ReplaceAll(value, `\`, `\\`), "%", "%%"), !strings.HasPrefix(value, "expr=")
	}, "a first expr="), apacheWordsOf)

	// The text of an error is an expression, in which these have a meaning.
	messageArguments = newArguments(readTwice(isPlainMessage, isPlainMessage, "backslashes, %{ and $"), apacheWordsOf)

	// mod_rewrite has no escape for a quote.
	rewriteArguments = newArguments(statement.Syntax{
		Read: func(word string) (string, bool) {
			inside, _, literal := apacheInside(word)
			return inside, literal
		},
		Bare: func(value string) (string, bool) {
			return value, value != "" && fitsApache(value) && !isQuote(value[0]) && !strings.ContainsAny(value, blanks) && !strings.HasSuffix(value, `\`)
		},
		Double: rewriteQuoted(`"`), Single: rewriteQuoted("'"), Limits: "both kinds of quotes beside a space, " + apacheLimits,
	}, rewriteWordsOf)
)

func isPlainMessage(value string) (string, bool) {
	return value, !strings.ContainsAny(value, `\$`) && !strings.Contains(value, "%{")
}

func rewriteQuoted(quote string) statement.Escape {
	return func(value string) (string, bool) { return value, fitsApache(value) && !strings.Contains(value, quote) }
}
