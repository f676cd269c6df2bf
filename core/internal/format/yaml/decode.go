package yaml

import (
	"errors"
	"io"
	"sort"
	"strconv"
	"strings"

	library "gopkg.in/yaml.v3"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/text"
)

// version12 finds %YAML 1.2 where a directive may stand: first, or after a ... line.
var version12 = text.Lazily(`((?:\A|\n\.\.\..*\n)(?:[%#].*\n|\r?\n)*%YAML[ \t]+1\.)2(\s)`)

func decode(source string) ([]*library.Node, error) {
	if tooDense(source) {
		return nil, fault.Limit(0, "it has more than the limit of 3 million commas, colons, dashes and brackets for YAML of an uncommon form; split it")
	}
	// The library refuses the directive, though not the syntax.
	if strings.Contains(source, "%YAML") {
		source = version12().ReplaceAllString(source, "${1}1${2}")
	}
	roots, err := decodeAll(source)
	if err == nil {
		return roots, nil
	}
	masked := mask(text.Source(source))
	if masked == source {
		return nil, err
	}
	roots, maskedErr := decodeAll(masked)
	for _, root := range roots {
		if !unmask(root) {
			return nil, err
		}
	}
	return roots, maskedErr
}

// tooDense keeps from the library a text whose nodes might not fit in memory. It
// goes by marks, those in strings and comments too.
func tooDense(source string) bool {
	const most = 3_000_000
	if len(source) < most {
		return false
	}
	count := strings.Count(source, ",") + strings.Count(source, "[") + strings.Count(source, "{")
	for _, space := range []string{" ", "\t", "\n", "\r"} {
		count += strings.Count(source, "-"+space) + 2*strings.Count(source, ":"+space) + 2*strings.Count(source, "?"+space)
	}
	return count > most
}

func decodeAll(source string) (roots []*library.Node, err error) {
	for decoder := library.NewDecoder(strings.NewReader(source)); ; {
		var parsed library.Node
		if err := decoder.Decode(&parsed); errors.Is(err, io.EOF) {
			return roots, nil
		} else if err != nil {
			return nil, libraryError{err}
		}
		roots = append(roots, parsed.Content[0])
	}
}

// libraryError is a refusal of the library's, whose words may hold a value.
type libraryError struct{ error }

var errorParts = text.Lazily(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)

// explain turns the library's error into one with the right line and no value.
func explain(source string, err error) error {
	parts := errorParts().FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	problem := parts[2]
	switch {
	case strings.Contains(problem, "max depth"):
		return fault.TooDeep(line)
	case strings.Contains(problem, "cannot start any token"):
		problem = "a tab stands as indentation, or text that starts with @, ` or % lacks its quotes"
	case strings.Contains(problem, "unknown anchor"):
		// The name may be a password that starts with a star.
		problem = "an alias has no anchor (a string that starts with * needs quotes)"
	}
	return fault.Syntax(faultyLine(text.Source(source), err, line), "YAML", problem)
}

// faultyLine finds the first line with which the source fails as err says. The
// library's own guess is often the start of the enclosing map.
func faultyLine(source text.Source, err error, guess int) int {
	const affordable = 256 << 10 // the search parses the source some fifteen times
	if len(source) > affordable {
		return guess
	}
	var ends []int
	for at := 0; at < len(source); {
		at = source.NextLine(at)
		ends = append(ends, at)
	}
	return 1 + sort.Search(len(ends)-1, func(i int) bool {
		_, other := decode(string(source[:ends[i]]))
		return other != nil && other.Error() == err.Error()
	})
}
