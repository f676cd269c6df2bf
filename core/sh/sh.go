// Package sh places values into a shell script as literal text.
//
// The script is parsed with a stand-in for each value, so its structure is
// fixed before any value is looked at. Each value is then quoted for the place
// where it stands, in a way that dash and bash read alike.
package sh

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/value"
)

// Fill returns texts with values between them, so there is one text more than
// there are values. Indentation common to all lines of the texts is dropped, as
// are a blank first line and the spaces of a blank last one. Their CRLF becomes LF.
//
// A value is a string, a number or a boolean. Where it stands as an argument by
// itself it may be a list of those, which gives a word for each item. A place
// where the shell would interpret the value is an error, which never quotes it.
func Fill(texts []string, values []value.Value) (string, error) {
	if len(texts) != len(values)+1 {
		return "", errors.New("there must be one text more than there are values")
	}
	texts = dedent(texts)
	if len(values) == 0 {
		return texts[0], nil
	}
	script, err := parse(texts)
	if err != nil {
		return "", err
	}
	var splices []splice
	for i, hole := range script.holes {
		placed, err := hole.fill(values[i])
		if err != nil {
			line := strings.Count(script.text[:hole.at], "\n") + 1
			return "", fmt.Errorf("value %d, on line %d: %w", i+1, line, err)
		}
		splices = append(splices, placed...)
	}
	slices.SortFunc(splices, byStart)
	renames, err := script.safeDelimiters(splices)
	if err != nil {
		return "", err
	}
	splices = append(splices, renames...)
	slices.SortFunc(splices, byStart)
	return script.spliced(0, len(script.text), splices), nil
}

// splice replaces the bytes of a script from start to end.
type splice struct {
	start, end int
	text       string
}

func byStart(a, b splice) int { return cmp.Compare(a.start, b.start) }

// spliced returns the text from start to end, with the splices that begin in it.
// The splices are in order.
func (s script) spliced(start, end int, splices []splice) string {
	var text strings.Builder
	first, _ := slices.BinarySearchFunc(splices, splice{start: start}, byStart)
	for _, next := range splices[first:] {
		if next.start >= end {
			break
		}
		text.WriteString(s.text[start:next.start])
		text.WriteString(next.text)
		start = next.end
	}
	return text.String() + s.text[start:end]
}
