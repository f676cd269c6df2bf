package statement

import (
	"slices"
	"strconv"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// These are for the keys that have a [Key.Keyword].

// asFlag returns a boolean for a word such as "yes", which the program would take for no value of the flag.
func (s *setting) asFlag(old, value *tree.Node) *tree.Node {
	if s.Keyword != "" && s.TrueIsBare && value.Is(tree.String) && len(value.Text) > 1 && !tree.Equal(old, value) {
		if isTrue, _, isBoolean := readBoolean(value.Text); isBoolean {
			return &tree.Node{Kind: tree.Bool, Text: strconv.FormatBool(isTrue)}
		}
	}
	return value
}

// turnsOff reports a false that only the lack of the keyword can say.
func (s *setting) turnsOff(value *tree.Node) bool {
	return s.Keyword != "" && s.Opposite == "" && value.Is(tree.Bool) && value.Text == "false"
}

// rivalsAmong returns the lines with another keyword, which stay when this one goes.
func (s *setting) rivalsAmong(lines []*tree.Node) []*tree.Node {
	return slices.DeleteFunc(slices.Clone(lines), func(line *tree.Node) bool { return line.Tag == s.Keyword })
}

// flagLine returns the line for a boolean. To true, an old line with a value will do.
func (s *setting) flagLine(old *tree.Node, isTrue bool) *tree.Node {
	switch {
	case isTrue && old != nil:
		return old
	case isTrue:
		return &tree.Node{Tag: s.Keyword}
	case s.Opposite != "":
		return &tree.Node{Tag: s.Opposite}
	}
	return nil
}
