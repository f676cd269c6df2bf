package format

import (
	"fmt"
	"strings"
)

// Printable reports whether r may stand for itself in a string of any format.
// The others are control characters, or end a line or a file for some reader.
func Printable(r rune) bool {
	return r >= ' ' && (r < 0x7F || r >= 0xA0) && r != 0x2028 && r != 0x2029 && r != 0xFEFF && r != 0xFFFE && r != 0xFFFF
}

// AllPrintable reports whether each character of s is [Printable] or in also.
func AllPrintable(s, also string) bool {
	for _, r := range s {
		if (r < ' ' || r > '~') && !Printable(r) && !strings.ContainsRune(also, r) {
			return false
		}
	}
	return true
}

// Quote returns s in double quotes, with only the escapes that JSON, TOML and
// YAML share.
func Quote(s string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range s {
		Escape(&out, r)
	}
	out.WriteByte('"')
	return out.String()
}

// Escape writes r as it stands between double quotes.
func Escape(out *strings.Builder, r rune) {
	if i := strings.IndexRune("\"\\\n\r\t", r); i >= 0 {
		out.WriteByte('\\')
		out.WriteByte(`"\nrt`[i])
	} else if Printable(r) {
		out.WriteRune(r)
	} else {
		fmt.Fprintf(out, `\u%04x`, r)
	}
}

// QuoteEnd returns the offset after the double-quoted string that starts at start.
func QuoteEnd(source string, start int) int {
	for at := start + 1; at < len(source); at++ {
		switch source[at] {
		case '\\':
			at++
		case '"':
			return at + 1
		}
	}
	return len(source)
}
