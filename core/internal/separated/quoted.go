package separated

import "strings"

// SplitQuoted is [Split] where quotes hold an item together, as in -Dname="a b".
// A quote opens only at the start of an item or after "=", so an apostrophe is none.
func SplitQuoted(s, separator string) List {
	mask, mark := []byte(s), strings.TrimSpace(separator)
	unclosed := map[byte]bool{}
	for i := 0; i < len(s); i++ {
		quote := s[i]
		if quote != '"' && quote != '\'' || unclosed[quote] || !opensItem(s[:i], mark) {
			continue
		}
		end := closingQuote(s, i)
		if unclosed[quote] = end < 0; end < 0 {
			continue
		}
		// The filler must be no part of the separator, which is text.
		for ; i < end; i++ {
			mask[i] = 0xff
		}
	}
	return SplitMasked(s, string(mask), separator, false)
}

func opensItem(before, mark string) bool {
	if mark == "" && before != "" && isSpace(rune(before[len(before)-1])) {
		return true
	}
	before = strings.TrimRightFunc(before, isSpace)
	return before == "" || strings.HasSuffix(before, "=") || mark != "" && strings.HasSuffix(before, mark)
}

// closingQuote returns the offset of the quote that closes the one at start, or -1.
func closingQuote(s string, start int) int {
	for i := start + 1; i < len(s); i++ {
		switch {
		case s[i] == s[start]:
			return i
		case s[i] == '\\' && s[start] == '"':
			i++
		}
	}
	return -1
}
