package ini

import (
	"errors"
	"slices"
	"strings"

	library "gopkg.in/ini.v1"

	"github.com/inlay-config/inlay/core/internal/format/statement"
)

var errValue = errors.New("this value would not read back as itself from an INI file; leave out " + limits)

// vet refuses what other readers would cut, and has a second one read the first line back.
func vet(name, delimiter, value string) error {
	lines := strings.Split(value, "\n")
	if slices.ContainsFunc(lines, func(line string) bool { return !statement.FitsLine(line) }) {
		return errValue
	}
	// The library is known to misread colons, the key -, and quotes of its own.
	if !strings.Contains(delimiter, "=") || name == "-" || startsWith(name, "`", `"`) || startsWith(value, "`", `"""`) {
		return nil
	}
	file, err := library.LoadSources(library.LoadOptions{
		IgnoreInlineComment: true, IgnoreContinuation: true, PreserveSurroundedQuote: true, KeyValueDelimiters: "=",
	}, []byte(name+delimiter+lines[0]))
	if err != nil {
		return errValue
	}
	if keys := file.Section("").Keys(); len(keys) != 1 || keys[0].Name() != name || keys[0].Value() != lines[0] {
		return errValue
	}
	return nil
}

func startsWith(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}
