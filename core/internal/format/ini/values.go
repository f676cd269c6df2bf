package ini

import (
	"cmp"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// values writes each value and item as it is, since nothing is known of how they are read.
type values struct {
	multilines bool
	budget     *budget.Budget
}

func newValues(options format.Options) statement.Values {
	return values{options.Multilines, options.Budget}
}

// Line drops one last newline, and refuses more lines unless the file or the request shows that they are safe.
func (v values) Line(old, value *tree.Node) (*tree.Node, error) {
	if value.Kind == tree.Expression { // it came from a text layer
		return &tree.Node{Kind: tree.String, Text: value.Text, Raw: value.Text}, nil
	}
	content := strings.TrimSuffix(value.Text, "\n")
	if strings.Contains(content, "\n") && !v.multilines && !isIndented(old) && (old == nil || old.Text != content) {
		return nil, fault.ForNewKey("the value has several lines, and many programs would read the later ones as keys; " +
			"make it one line, or set ini_multilines if this file's reader takes indented lines")
	}
	return tree.NewString(content), nil
}

func (v values) ListLine(old *tree.Node, items []*tree.Node) (*tree.Node, error) {
	var texts []string
	for _, item := range items {
		line, err := v.Line(nil, item)
		if err != nil {
			return nil, err
		}
		texts = append(texts, line.Text)
	}
	if !listsByLine(old) {
		return tree.NewString(strings.Join(texts, ",")), nil
	}
	if old.Text[0] == '\n' && len(texts) > 0 {
		texts = slices.Insert(texts, 0, "")
	}
	return tree.NewString(strings.Join(texts, "\n")), nil
}

// Separator keeps the form that a list has. With none to go by, a whole list is
// joined with commas, and a directive adds lines.
func (values) Separator(lines []*tree.Node, verb format.Verb) string {
	switch {
	case len(lines) == 1 && listsByLine(lines[0]):
		return "\n"
	case len(lines) > 1 || verb == format.EditList:
		return ""
	}
	return ","
}

func (v values) Item(value *tree.Node, separator string) (*tree.Node, error) {
	item, err := v.Line(nil, value)
	if err == nil && !slices.Equal(separated.Split(item.Text, separator).Items(), []string{item.Text}) {
		return nil, separated.ErrNoItem
	}
	return item, err
}

// Split looks inside quotes that stand around the whole list, unless an item has them.
func (v values) Split(line *tree.Node, separator string, given *statement.Given) statement.Cut {
	list := cutValue{budget: v.budget}
	inside := cmp.Or(line, &tree.Node{}).Text
	for _, quote := range []string{`"`, "'"} {
		hasQuote := func(item *tree.Node) bool { return strings.Contains(item.Text, quote) }
		if len(inside) > 1 && inside[:1] == quote && strings.Index(inside[1:], quote) == len(inside)-2 && (given == nil || !slices.ContainsFunc(given.Items, hasQuote)) {
			list.quote, inside = quote, inside[1:len(inside)-1]
			break
		}
	}
	list.pieces = separated.SplitMasked(inside, string(separated.MaskContinuations(inside, separator)), separator, false)
	list.items = tree.NewStrings(list.pieces.Items()).Items
	return list
}

// cutValue is a value that is cut into items.
type cutValue struct {
	quote  string
	pieces separated.List
	items  []*tree.Node
	budget *budget.Budget
}

func (c cutValue) Items() []*tree.Node { return c.items }

func (c cutValue) Join(items []*tree.Node) (*tree.Node, error) {
	joined, err := c.pieces.Join(separated.Place(items, c.items), c.budget)
	return tree.NewString(c.quote + joined + c.quote), err
}

// isIndented reports whether a value continues by indentation alone.
func isIndented(n *tree.Node) bool {
	return n != nil && strings.Contains(n.Text, "\n") && !slices.ContainsFunc(strings.Split(n.Text, "\n"), continues)
}

// listsByLine reports whether a value has one item a line: it starts below its
// key, or its lines are no wrapped list with commas.
func listsByLine(n *tree.Node) bool {
	return isIndented(n) && (n.Text[0] == '\n' || !strings.Contains(n.Text, ",\n"))
}
