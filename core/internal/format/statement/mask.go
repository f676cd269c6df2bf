package statement

import (
	"bytes"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/separated"
)

// mask returns a list's spelling as [separated.SplitMasked] takes it. A backslash
// that continues a line parts items. Quotes, brackets and given phrases hold them together.
func (l *list) mask(spelling string) string {
	if words := l.Syntax.Words; words != nil && l.separator == l.Key.Separator {
		mask := []byte(spelling)
		if l.separator == " " { // so that a comment between two words is none
			mask = bytes.Repeat([]byte(" "), len(spelling))
		}
		for _, word := range words(spelling) {
			blot(mask[word.Start:word.End])
		}
		return string(mask)
	}
	mask := separated.MaskContinuations(spelling, l.separator)
	between := " \t\n" + strings.TrimSpace(l.separator)
	isEdge := func(at int) bool { return at < 0 || at >= len(mask) || strings.IndexByte(between, mask[at]) >= 0 }
	maskGroups(mask, isEdge)
	l.maskPhrases(mask, spelling, isEdge)
	return string(mask)
}

// maskPhrases blots the given items that have several words.
func (l *list) maskPhrases(mask []byte, spelling string, isEdge func(int) bool) {
	phrases := l.given.phrasesIn(l)
	for at := range mask {
		if !isEdge(at - 1) {
			continue
		}
		for _, length := range slices.Backward(phrases.lengths) {
			if end := at + length; end <= len(mask) && isEdge(end) && phrases.spellings[spelling[at:end]] {
				blot(mask[at:end])
				break
			}
		}
	}
}

// maskGroups blots what stands in brackets, and in quotes that open a word or a value.
func maskGroups(mask []byte, isEdge func(int) bool) {
	const openers, closers = "\"'`({", "\"'`)}"
	var unclosed [len(openers)]bool
	for at := 0; at < len(mask); at++ {
		kind := strings.IndexByte(openers, mask[at])
		if kind < 0 || unclosed[kind] {
			continue
		}
		if isQuote := kind < 2; isQuote && !isEdge(at-1) && mask[at-1] != '=' && mask[at-1] != '\\' {
			continue
		}
		length := bytes.IndexByte(mask[at+1:], closers[kind])
		unclosed[kind] = length < 0
		if length >= 0 {
			blot(mask[at : at+length+2])
			at += length + 1
		}
	}
}

func blot(mask []byte) {
	for i := range mask {
		mask[i] = 1 // which no separator holds
	}
}
