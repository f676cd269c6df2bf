package ini

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/text"
)

const commentMarks = "#;"

// continues reports whether a line asks for the next one.
func continues(line string) bool {
	line = line[:text.Source(line).BackBlanks(len(line))]
	return line == `\` || strings.HasSuffix(line, ` \`)
}

// headerEnd returns the offset of a header's closing bracket, or -1. A name may
// hold brackets, and so may a comment after it.
func headerEnd(line string) int {
	for at := range len(line) {
		if line[at] == ']' && (text.Source(line).EndsLine(at+1) || text.Source(line).IsComment(at+1, commentMarks)) {
			return at
		}
	}
	return strings.LastIndexByte(line, ']')
}

// cut ends a key at the first = or ": ", or at a colon on a line with neither.
func cut(line string) (kind scan.Kind, name, value int) {
	if strings.HasPrefix(line, "!include") { // and !includedir
		return scan.Include, 0, 0
	}
	source, sign := text.Source(line), -1
	for at := 0; at < len(line) && sign < 0; at++ {
		if line[at] == '=' || line[at] == ':' && text.IsBlank(source.At(at+1)) {
			sign = at
		}
	}
	if sign < 0 {
		sign = strings.IndexByte(line, ':')
	}
	if sign < 0 {
		return scan.Setting, len(line), len(line)
	}
	return scan.Setting, source.BackBlanks(sign), source.SkipBlanks(sign + 1)
}

func valueEnd(source text.Source, _ string, start int) int {
	return start + valueLength(string(source[start:max(start, source.BackBlanks(source.LineEnd(start)))]))
}

// valueLength returns how much of the rest of a line is not a comment. Readers
// differ on comments beside values, so only the unmistakable ones count.
func valueLength(rest string) int {
	if !strings.Contains(rest, "#") && !strings.Contains(rest, ";") {
		return len(rest)
	}
	end := strings.IndexAny(rest, " \t")
	if end > 0 && (rest[0] == '"' || rest[0] == '\'') {
		end = loneEnd(rest)
	}
	source := text.Source(rest)
	if end > 0 && text.IsBlank(source.At(end)) && source.IsComment(end, commentMarks) && takesComment(rest[:end]) {
		return end
	}
	return len(rest)
}

// loneEnd returns the end of the quoted string that s starts with, or 0.
func loneEnd(s string) int { return separated.ClosingQuote(s, 0, s[0] == '"') + 1 }

// takesComment reports whether value is a lone number, boolean word or quoted string.
func takesComment(value string) bool {
	if value != "" && (value[0] == '"' || value[0] == '\'') {
		return loneEnd(value) == len(value)
	}
	switch strings.ToLower(value) {
	case "true", "false", "yes", "no", "on", "off":
		return true
	}
	digits := strings.Replace(strings.TrimPrefix(strings.TrimPrefix(value, "-"), "+"), ".", "", 1)
	return digits != "" && strings.Trim(digits, "0123456789") == ""
}
