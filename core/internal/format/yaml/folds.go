package yaml

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func isSpace(r rune) bool { return r == ' ' || r == '\t' || r == '\n' || r == '\r' }

// fold returns the lines of a > block that reads as s. They break before the
// words that started a line in old, the lines of the block that it replaces.
func fold(s, old string) string {
	const longest = 4 << 20 // beyond it, pairing the words would take too much memory
	var starts []bool
	if len(s)+len(old) <= longest {
		starts = lineStarts(s, old)
	}
	var out budget.Builder
	word, foldsAbove := 0, false
	for i, line := range strings.Split(s, "\n") {
		if i > 0 {
			out.Add("\n")
		}
		if line == "" {
			continue
		}
		// One line end between two such lines would read as a space.
		folds := !text.IsBlank(line[0])
		if folds && foldsAbove {
			out.Add("\n")
		}
		foldsAbove = folds
		for previous := ""; line != ""; word++ {
			gap := line[:len(line)-len(strings.TrimLeftFunc(line, isSpace))]
			if gap == line {
				out.Add(gap)
				break
			}
			line = line[len(gap):]
			if folds && gap == " " && previous != "" && starts != nil && starts[word] {
				gap = "\n"
			}
			previous = line[:len(line)-len(strings.TrimLeftFunc(line, func(r rune) bool { return !isSpace(r) }))]
			line = line[len(previous):]
			out.Add(gap, previous)
		}
	}
	return out.String()
}

// lineStarts reports, for each word of s, whether it or the word that it replaces started a line of old.
func lineStarts(s, old string) (starts []bool) {
	var before, after []*tree.Node
	var started []bool
	eachOnItsLine := true
	for line := range strings.FieldsFuncSeq(old, func(r rune) bool { return r == '\n' || r == '\r' }) {
		for i, word := range strings.FieldsFunc(line, isSpace) {
			before, started = append(before, tree.NewString(word)), append(started, i == 0)
			eachOnItsLine = eachOnItsLine && i == 0
		}
	}
	for word := range strings.FieldsFuncSeq(s, isSpace) {
		after = append(after, tree.NewString(word))
	}
	pending := false // a word that started a line has gone
	for _, step := range tree.DiffList(before, after, func(_, _ *tree.Node) bool { return true }) {
		if step.Old != tree.None {
			pending = pending || started[step.Old]
		}
		if step.Value != nil {
			starts, pending = append(starts, pending || eachOnItsLine && len(before) > 1), false
		}
	}
	return starts
}
