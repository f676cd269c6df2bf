package separated

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
)

// SplitQuoted is [Split] where quotes hold an item together, as in -Dname="a b".
// A quote opens only at the start of an item or after "=", so an apostrophe is none.
// Between words, a backslash that continues a line is part of the gap.
func SplitQuoted(s, separator string) List {
	if separator == "\n" {
		return Split(s, separator)
	}
	mask, mark := []byte(s), strings.TrimSpace(separator)
	unclosed := map[byte]bool{}
	for i := 0; i < len(s); i++ {
		if mark == "" && continuesLine(s, i) {
			mask[i] = ' '
		}
		quote := s[i]
		if quote != '"' && quote != '\'' || unclosed[quote] || !opensItem(s[:i], mark) {
			continue
		}
		end := ClosingQuote(s, i, quote == '"')
		if unclosed[quote] = end < 0; end < 0 {
			continue
		}
		// The filler must be no part of the separator, which is text.
		for ; i < end; i++ {
			mask[i] = 0xff
		}
	}
	list := SplitMasked(s, string(mask), separator, false)
	list.hasOpenQuote = unclosed['"'] || unclosed['\'']
	return list
}

func continuesLine(s string, at int) bool {
	return s[at] == '\\' && at > 0 && isSpace(rune(s[at-1])) && text.IsBreak(text.Source(s).At(at+1))
}

func opensItem(before, mark string) bool {
	if mark == "" && before != "" && isSpace(rune(before[len(before)-1])) {
		return true
	}
	before = strings.TrimRightFunc(before, isSpace)
	return before == "" || strings.HasSuffix(before, "=") || mark != "" && strings.HasSuffix(before, mark)
}

// ClosingQuote returns the offset of the quote that closes the one at start, or
// -1. With escapes, a backslash takes the next character.
func ClosingQuote(s string, start int, escapes bool) int {
	for at := start + 1; at < len(s); at++ {
		switch {
		case s[at] == s[start]:
			return at
		case s[at] == '\\' && escapes:
			at++
		}
	}
	return -1
}

// NameOf returns the name in an item such as NAME=value. It looks inside the quotes of one that is a quoted phrase.
func NameOf(item string) string {
	if len(item) > 2 && (item[0] == '"' || item[0] == '\'') && strings.IndexByte(item[1:], item[0]) == len(item)-2 {
		item = item[1 : len(item)-1]
	}
	name, _, _ := strings.Cut(item, "=")
	return strings.TrimRight(name, " \t")
}

// MaskContinuations returns s with a blank for each backslash that continues a line between two items.
func MaskContinuations(s, separator string) []byte {
	mask, between := []byte(s), " \t\n"+strings.TrimSpace(separator)
	for at := range len(mask) - 1 {
		if mask[at] == '\\' && mask[at+1] == '\n' && (at == 0 || strings.IndexByte(between, mask[at-1]) >= 0) {
			mask[at] = ' '
		}
	}
	return mask
}
