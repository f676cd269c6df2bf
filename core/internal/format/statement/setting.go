package statement

import (
	"errors"
	"fmt"
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

var errNested = errors.New("a value in this file is text, or a list of texts, and cannot hold a map or a nested list; write it as a string")

// setting is the [format.Rule] for the list of one key's lines.
type setting struct {
	*View
	Key
	values Values
	// block is the ID of the key's block, and name the key as it was given.
	block, name string
	// holder is the map that a layer edits, and in is its rule. In a table, so is row.
	holder *tree.Node
	in     *mapRule
	row    *rowRule
	// isFallback is set under $default, and isSought for a value that is only compared.
	isFallback, isSought bool
}

func (v *View) setting(block, name string) *setting {
	s := &setting{View: v, Key: v.doc.Key(block, name), block: block, name: name}
	if s.Values != nil {
		s.values = s.Values(v.options)
	} else {
		s.values = inSyntax{s}
	}
	return s
}

func (*setting) KeepsLists() bool { return false }

func (*setting) Route(*tree.Node, string, format.Wish) ([]format.Route, error) { return nil, errNested }

func (s *setting) Set(old *tree.Node, request format.Request) (*tree.Node, error) {
	request.Value = s.asFlag(s.inForce(linesOf(old)), request.Value)
	switch {
	case s.removes(request.Wish) || s.turnsOff(request.Value):
		request.Verb = format.Remove
		return s.record(request, old, s.rivalsAmong(linesOf(old))), nil
	case request.Value.Style == tree.Repeated:
		request.Verb = format.Repeat
	}
	s.isSought = request.Verb == format.Find
	lines, err := s.setLines(linesOf(old), request.Value, request.Verb)
	if err != nil {
		return nil, err
	}
	return s.record(request, old, lines), nil
}

func (s *setting) Text(old *tree.Node, request format.Request) (text format.Text, err error) {
	lines := linesOf(old)
	switch line := s.inForce(lines); {
	case len(lines) > 1 && !s.Repeats.HasOneValue():
		err = fmt.Errorf("$as edits one value, but the key stands on %d lines; set it whole", len(lines))
	case line.Is(tree.Expression):
		err = errors.New("$as needs plain text, and this value has something to expand; set it whole with $raw")
	case line != nil:
		text.Content = line.Text
	}
	text.OneLine = true
	text.Set = func(content string) (_ *tree.Node, err error) {
		if content != text.Content {
			lines, err = s.setLines(lines, tree.NewString(content), format.Set)
		}
		return s.record(request, old, lines), err
	}
	return text, err
}

func linesOf(list *tree.Node) []*tree.Node {
	if list == nil {
		return nil
	}
	return list.Items
}

// setLines returns the key's lines once it is set to value.
func (s *setting) setLines(old []*tree.Node, value *tree.Node, verb format.Verb) ([]*tree.Node, error) {
	if verb != format.Repeat && s.holdsAlready(old, value) {
		return old, nil
	}
	values := []*tree.Node{value}
	if verb == format.Repeat || value.Kind == tree.List && s.values.Separator(old, verb) == "" {
		values = value.Items
	}
	if len(values) == 0 && verb == format.Set && len(old) > 0 {
		return nil, errors.New("an empty list would leave no line of this repeated key; use $delete to remove them")
	}
	if len(values) > 1 && verb != format.Repeat && s.Repeats.HasOneValue() && len(old) < 2 {
		return nil, errOneValue
	}
	lines, err := s.linesFor(s.inForce(old), values)
	s.keepSpellings(old, lines)
	switch {
	case err != nil:
		return nil, err
	case len(lines) == 1 && len(old) > 0 && s.Repeats != Unknown:
		at := s.Repeats.InForce(len(old))
		if s.Repeats.HasOneValue() && tree.Equal(old[at], lines[0]) {
			return old, nil
		}
		lines[0] = inPlaceOf(old[at], lines[0])
		if s.Repeats == RunsInOrder {
			return append(slices.Clone(old[:at]), lines[0]), nil
		}
	}
	if reset := s.resetOf(old, verb); reset != nil && len(lines) > 0 && !slices.ContainsFunc(lines, IsEmpty) {
		if lines[0].Derives(reset.Origin()) {
			lines[0].Base = nil
		}
		lines = slices.Insert(lines, 0, reset)
	}
	return lines, nil
}

// keepSpellings puts an old line in the place of each new one that has the same words in other quotes.
func (s *setting) keepSpellings(old, lines []*tree.Node) {
	if s.Syntax == nil || s.Syntax.Words == nil || s.Separator == "" || len(old) < 2 {
		return
	}
	wordsOf := func(line *tree.Node) uint64 { return tree.Hash(tree.NewList(s.itemsOf([]*tree.Node{line})...)) }
	held := map[uint64]*tree.Node{}
	for _, line := range old {
		if line.Kind == tree.Expression {
			held[wordsOf(line)] = line
		}
	}
	for i, line := range lines {
		if line.Kind != tree.Expression {
			continue
		}
		if same := held[wordsOf(line)]; same != nil && slices.EqualFunc(s.itemsOf([]*tree.Node{same}), s.itemsOf(lines[i:i+1]), tree.Equal) {
			lines[i] = new(*same)
		}
	}
}

var errOneValue = errors.New("this key takes one value, and of several lines only one would count; give one, or use $separator if it holds a list")

// linesFor returns one line for each value that is said by a line.
func (s *setting) linesFor(old *tree.Node, values []*tree.Node) (lines []*tree.Node, err error) {
	if old != nil && old.Tag != s.Keyword {
		old = nil
	}
	for _, value := range values {
		line := &tree.Node{Tag: s.Keyword}
		if s.isListCell() && value.IsScalar() && value.Kind != tree.Expression && value.Kind != tree.Null {
			value = tree.NewList(value)
		}
		switch {
		case value.Kind == tree.Map || value.Kind == tree.List && len(values) > 1 && s.Repeats != EachApplies:
			err = errNested
		case value.Kind == tree.List:
			line, err = s.listLine(old, value.Items)
		case value.Kind != tree.Null:
			line, err = s.values.Line(old, value)
		case !s.MayBeBare:
			err = errors.New("this file has no keys without a value; to remove the key use $delete, or set ignore_none_type")
		}
		if err != nil {
			return nil, err
		}
		if line != nil {
			lines = append(lines, line)
		}
	}
	return lines, nil
}

// isListCell reports a column that holds a list, to which a scalar is one item.
func (s *setting) isListCell() bool { return s.doc.Rules.Table != nil && s.Separator != "" }

// listLine returns the line that holds a whole list.
func (s *setting) listLine(old *tree.Node, values []*tree.Node) (*tree.Node, error) {
	if err := checkItems(values); err != nil {
		return nil, err
	}
	return s.values.ListLine(old, values)
}

func (s *setting) inForce(lines []*tree.Node) *tree.Node {
	if len(lines) == 0 {
		return nil
	}
	return lines[s.Repeats.InForce(len(lines))]
}

func (s *setting) resetOf(lines []*tree.Node, verb format.Verb) *tree.Node {
	if s.Reset == nil || len(lines) == 0 {
		return nil
	}
	return s.Reset(lines, verb)
}

// inPlaceOf marks line as an edit of old, so that it is old that stays in the file.
func inPlaceOf(old, line *tree.Node) *tree.Node {
	marked := *line
	marked.Base = old.Origin()
	return &marked
}

// IsEmpty reports whether a line has a value with no text.
func IsEmpty(line *tree.Node) bool { return line.Kind == tree.String && line.Text == "" }
