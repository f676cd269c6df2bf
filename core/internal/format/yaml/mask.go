package yaml

import (
	"encoding/hex"
	"encoding/json"
	"strings"

	library "gopkg.in/yaml.v3"

	"github.com/inlay-config/inlay/core/internal/text"
)

// The library refuses some valid pieces of scalars and names. Each is shown to it
// as a word, which means the same in any place, and put back in what it returns.

// A mask is maskStart, the piece in hexadecimal, and maskEnd.
const maskStart, maskEnd = "zq7f6", "_"

var (
	surrogatePair = text.Lazily(`^\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}`)
	oddName       = text.Lazily(`^([\w-]*[./+$=\x{a1}-\x{2027}\x{3001}-\x{10ffff}][\w./+$=\x{a1}-\x{2027}\x{3001}-\x{10ffff}-]*)(?:[\s,\]}]|$)`)
	literalHeader = text.Lazily(`(?:^|\s)\|[-+]?(?:\s+#.*)?\s*$`)
)

// mask returns the source with those pieces hidden.
func mask(source text.Source) string {
	if strings.Contains(string(source), maskStart) {
		return string(source)
	}
	var out strings.Builder
	copied := 0
	for at := 0; at < len(source); at++ {
		piece := refusedAt(source, at)
		if piece.Start < piece.End {
			out.WriteString(source.Slice(text.Span{Start: copied, End: piece.Start}))
			out.WriteString(maskStart + hex.EncodeToString([]byte(source.Slice(piece))) + maskEnd)
			copied, at = piece.End, piece.End-1
		} else if source.HasAt(at, `\\`) {
			at++
		}
	}
	return out.String() + string(source[copied:])
}

// refusedAt returns the piece that the character at an offset shows, if any.
func refusedAt(source text.Source, at int) text.Span {
	length := 0
	switch source[at] {
	case '\\': // escapes that JSON has
		if source.HasAt(at, `\/`) {
			length = len(`\/`)
		} else if source.HasAt(at, `\u`) {
			length = len(surrogatePair().FindString(string(source[at:])))
		}
	case '?': // inside a plain scalar in brackets, as in [http://x/?a=1]
		before := source.BackBlanks(at)
		if !source.StartsLine(at) && !isOneOf(source.At(before-1), "[{,") && (before == at || !isOneOf(source.At(before-1), "-?:")) {
			length = 1
		}
	case ':': // at the start of one, as in [:8080]
		if !isOneOf(source.At(at+1), " \t\r\n,[]{}\x00") && startsFlowValue(source, at) {
			length = 1
		}
	case '&', '*': // a name such as base.v2
		if at == 0 || isOneOf(source[at-1], " \t\r\n[{,") {
			if name := oddName().FindStringSubmatch(string(source[at+1:])); name != nil {
				return text.Span{Start: at + 1, End: at + 1 + len(name[1])}
			}
		}
	case '\t': // at the start of a | block's text
		if source.At(at-1) == ' ' && startsLiteral(source, at) {
			length = 1
		}
	}
	return text.Span{Start: at, End: at + length}
}

func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

func startsFlowValue(source text.Source, at int) bool {
	before := strings.TrimRight(string(source[:at]), " \t\r\n")
	last := source.At(len(before) - 1)
	return isOneOf(last, "[{,") || last == ':' && len(before) < at
}

func startsLiteral(source text.Source, tab int) bool {
	line := len(strings.TrimRight(string(source[:tab]), " "))
	if !text.IsBreak(source.At(line - 1)) {
		return false
	}
	return literalHeader().MatchString(source.Slice(text.Span{Start: source.PreviousLine(line), End: line}))
}

// unmask puts the pieces back. It reports false if a tab was not where it seemed to be.
func unmask(parsed *library.Node) bool {
	if strings.Contains(parsed.Value, maskStart+"09") && parsed.Style&library.LiteralStyle == 0 {
		return false
	}
	parsed.Anchor = unmasked(parsed.Anchor, false)
	parsed.Value = unmasked(parsed.Value, parsed.Style&library.DoubleQuotedStyle != 0)
	for _, child := range parsed.Content {
		if !unmask(child) {
			return false
		}
	}
	return true
}

func unmasked(s string, hasEscapes bool) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(s, maskStart)
		if !found {
			return out.String() + s
		}
		var digits string
		digits, s, _ = strings.Cut(rest, maskEnd)
		decoded, _ := hex.DecodeString(digits)
		piece := string(decoded)
		if hasEscapes && strings.HasPrefix(piece, `\`) {
			_ = json.Unmarshal([]byte(`"`+piece+`"`), &piece) // it was matched as valid
		}
		out.WriteString(before + piece)
	}
}
