package xml

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
)

const (
	commentOpen, commentClose = "<!--", "-->"
	cdataOpen, cdataClose     = "<![CDATA[", "]]>"
)

// charset is what a document's declaration says of its characters.
type charset struct {
	// isVersion11 allows references to control characters.
	isVersion11 bool
	// encoding is the declared one, unless that is UTF-8. The text is then kept to ASCII, which both read alike.
	encoding string
}

// holds reports whether a reference can stand for r.
func (c charset) holds(r rune) bool {
	return utf8.ValidRune(r) && r != 0xFFFE && r != 0xFFFF && (r >= ' ' || isSpace(byte(r)) || c.isVersion11 && r > 0)
}

func (c charset) checkText(s string) error {
	if strings.ContainsFunc(s, func(r rune) bool { return !c.holds(r) }) {
		return fault.Unless("the file is XML 1.1", "XML has no way to write a control character that this value holds; leave it out, or encode the value as base64")
	}
	return nil
}

// needsReference reports a character that would not read back as itself.
func (c charset) needsReference(r rune) bool {
	return r != '\n' && r != '\t' && !format.Printable(r) || r >= utf8.RuneSelf && c.encoding != ""
}

var predefined = map[string]rune{"amp": '&', "lt": '<', "gt": '>', "quot": '"', "apos": '\''}

// escape returns s as it stands outside CDATA, with references for the characters in also too.
func (c charset) escape(s, also string) string {
	var out strings.Builder
	// White space alone could be taken for layout.
	if isBlank(s) {
		also += " \t\n"
	}
	for i, r := range s {
		switch {
		case r == '&':
			out.WriteString("&amp;")
		case r == '<':
			out.WriteString("&lt;")
		case r == '>' && strings.HasSuffix(s[:i], "]]"):
			out.WriteString("&gt;")
		case !c.needsReference(r) && !strings.ContainsRune(also, r):
			out.WriteRune(r)
		case r == '"':
			out.WriteString("&quot;")
		case r == '\'':
			out.WriteString("&apos;")
		default:
			fmt.Fprintf(&out, "&#%d;", r)
		}
	}
	return out.String()
}

// quoted returns s as the value of an attribute, where a reader takes each tab and line end for a space.
func (c charset) quoted(s, quote string) string {
	if strings.Trim(s, " ") != "" {
		s = c.escape(s, quote+"\t\n")
	}
	return quote + s + quote
}

// cdata returns s in a CDATA section, which it leaves for what no section can hold.
func (c charset) cdata(s string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(s, cdataClose, "]]"+cdataClose+cdataOpen+">") {
		if c.needsReference(r) {
			fmt.Fprintf(&out, "%s&#%d;%s", cdataClose, r, cdataOpen)
		} else {
			out.WriteRune(r)
		}
	}
	return cdataOpen + out.String() + cdataClose
}

// ofEntity is what a reference stands for whose entity is not one of XML's own.
const ofEntity rune = -1

// reference reads the one that s starts with. Its length is 0 if it is malformed.
func (c charset) reference(s string) (r rune, length int) {
	body, _, ends := strings.Cut(s[1:], ";")
	length = len(body) + len("&;")
	digits, isNumber := strings.CutPrefix(body, "#")
	base := 10
	if hex, isHex := strings.CutPrefix(digits, "x"); isHex {
		digits, base = hex, 16
	}
	switch known, isKnown := predefined[body]; {
	case !ends:
	case isKnown:
		return known, length
	case isName(body):
		return ofEntity, length
	case isNumber:
		if number, err := strconv.ParseUint(digits, base, 31); err == nil && c.holds(rune(number)) {
			return rune(number), length
		}
	}
	return 0, 0
}

// decode returns the text of well-formed content that has no elements and no entities of its own.
func (c charset) decode(content string) string {
	content = withLF(content)
	var out strings.Builder
	for {
		plain := strings.IndexAny(content, "&<")
		if plain < 0 && out.Len() == 0 {
			return content
		}
		if plain < 0 {
			return out.String() + content
		}
		out.WriteString(content[:plain])
		content = content[plain:]
		length := sectionLength(content)
		if content[0] == '&' {
			var r rune
			r, length = c.reference(content)
			out.WriteRune(r)
		} else if strings.HasPrefix(content, cdataOpen) {
			out.WriteString(content[len(cdataOpen) : length-len(cdataClose)])
		}
		content = content[length:]
	}
}

// sectionLength measures the comment, CDATA section or instruction that s starts with.
// It is 0 for anything else, and -1 for one that never ends.
func sectionLength(s string) int {
	for _, marks := range [][2]string{{commentOpen, commentClose}, {cdataOpen, cdataClose}, {"<?", "?>"}} {
		if body, opens := strings.CutPrefix(s, marks[0]); opens {
			if length := strings.Index(body, marks[1]); length >= 0 {
				return len(marks[0]) + length + len(marks[1])
			}
			return -1
		}
	}
	return 0
}

// withLF returns s with its line ends as every reader of XML gives them.
func withLF(s string) string {
	if strings.IndexByte(s, '\r') < 0 {
		return s
	}
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

func isSpace(c byte) bool { return text.IsBlank(c) || text.IsBreak(c) }

func isBlank(s string) bool { return skipSpace(text.Source(s), 0) == len(s) }

func trimSpace(s string) string { return strings.Trim(s, " \t\r\n") }

func skipSpace(source text.Source, at int) int {
	for at < len(source) && isSpace(source[at]) {
		at++
	}
	return at
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}
