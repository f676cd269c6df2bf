package keyvalue

import (
	"bytes"
	"strings"
)

// mask returns a list's spelling as [separated.SplitMasked] takes it. A backslash
// that continues a line parts items. Quotes, brackets and given phrases hold them together.
func (l *list) mask(spelling string) string {
	mask := []byte(spelling)
	between := " \t\n" + strings.TrimSpace(l.separator)
	isEdge := func(at int) bool { return at < 0 || at >= len(mask) || strings.IndexByte(between, mask[at]) >= 0 }
	for at := range len(mask) - 1 {
		if mask[at] == '\\' && mask[at+1] == '\n' && isEdge(at-1) {
			mask[at] = ' '
		}
	}
	if l.key.Syntax.Plain {
		return string(mask)
	}
	maskGroups(mask, isEdge)
	for _, item := range l.given {
		phrase, fits := l.spellItem(l.quote, item)
		if !fits || !strings.ContainsAny(phrase, " \t") {
			continue
		}
		for at := 0; ; at++ {
			skip := strings.Index(spelling[at:], phrase)
			if skip < 0 {
				break
			}
			if at += skip; isEdge(at-1) && isEdge(at+len(phrase)) {
				blot(mask[at : at+len(phrase)])
				at += len(phrase) - 1
			}
		}
	}
	return string(mask)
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
		if unclosed[kind] = length < 0; length >= 0 {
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
