package dialect

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/text"
)

// logrotateScript is the lines between a keyword and endscript. They are indented only where that changes nothing for the shell.
var logrotateScript = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		spelling = strings.ReplaceAll(spelling, "\r", "\n")
		end := strings.LastIndexByte(spelling, '\n')
		return normalScript(spelling[min(1, max(end, 0)):max(end, 0)]), true
	},
	Normalize: normalScript,
	Bare: func(script string) (string, bool) {
		return strings.TrimSuffix("\n"+script, "\n") + "\nendscript", scriptEnd(text.Source(script), 0) < 0
	},
	Indent: func(spelling, indent, step string) string {
		lines := strings.Split(spelling, "\n")
		last, mayIndent := len(lines)-1, ignoresIndentation(spelling)
		for i, line := range lines[:last] {
			if line != "" && mayIndent {
				lines[i] = indent + step + line
			}
		}
		lines[last] = indent + lines[last]
		return strings.Join(lines, "\n")
	},
	Limits: "CR, and a line that starts with endscript",
}

// normalScript returns a script less its last line ends, and less the indentation that its lines share.
func normalScript(script string) string {
	script = strings.TrimRight(script, "\n")
	if !ignoresIndentation(script) {
		return script
	}
	lines := strings.Split(script, "\n")
	common, isFirst := "", true
	for _, line := range lines {
		if line == "" {
			continue
		}
		if isFirst {
			common, isFirst = line[:len(line)-len(strings.TrimLeft(line, blanks))], false
		}
		for !strings.HasPrefix(line, common) {
			common = common[:len(common)-1]
		}
	}
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, common)
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

// ignoresIndentation reports whether each line of a script surely starts outside all quotes and here-documents.
func ignoresIndentation(script string) bool {
	lines := strings.Split(strings.Trim(strings.TrimSuffix(script, "\nendscript"), "\n"), "\n")
	return !slices.ContainsFunc(lines[:len(lines)-1], mayRunOn)
}

func mayRunOn(line string) bool {
	if strings.Contains(line, "<<") || strings.HasSuffix(line, `\`) || strings.Count(line, "${") > strings.Count(line, "}") {
		return true
	}
	for at := 0; at < len(line); at++ {
		switch start := at; line[at] {
		case '\\':
			at++
		case '"', '\'', '`':
			// Inside double quotes, a command may have quotes of its own.
			if at = separated.ClosingQuote(line, at, line[at] != '\''); at < 0 || line[start] == '"' && strings.ContainsAny(line[start:at], "(`") {
				return true
			}
		}
	}
	return false
}
