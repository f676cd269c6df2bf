package statement

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func (s inSyntax) Item(value *tree.Node, separator string) (*tree.Node, error) {
	item := tree.NewString(value.Text)
	switch value.Kind {
	case tree.Expression:
		item = s.readItem(s.itemQuote(value.Text), value.Text)
	case tree.Bool:
		item.Text = s.boolean(nil, value.Text == "true")
	}
	if syntax := s.Syntax.Item; syntax != nil && syntax.Normalize != nil && item.Kind == tree.String {
		item.Text = syntax.Normalize(item.Text)
	}
	if inner := s.Syntax.Inner; inner != nil && item.Kind == tree.String {
		item.Text, _ = inner.Read(item.Text)
	}
	if !s.isOneItem(item.Text, separator) {
		return nil, separated.ErrNoItem
	}
	return item, nil
}

// itemQuote returns the quotes in which an item that is syntax is read: those that expand and group.
func (s inSyntax) itemQuote(spelling string) string {
	if s.Syntax.Double != nil && !strings.ContainsAny(spelling, `"'`) {
		return doubleQuote
	}
	return noQuote
}

// isOneItem reports whether a text could be found again in a list. Among words, one of several is found as a phrase.
func (s inSyntax) isOneItem(item, separator string) bool {
	if s.Syntax.Item != nil {
		return item != ""
	}
	if strings.TrimSpace(separator) == "" {
		separator = "\n"
	}
	return slices.Equal(separated.Split(item, separator).Items(), []string{item})
}

// list is one line's value, cut into items.
type list struct {
	inSyntax
	separator string
	given     *Given
	// quote stands around the pieces, which are the items as they are spelt.
	quote  string
	pieces separated.List
	items  []*tree.Node
}

func (s inSyntax) Split(line *tree.Node, separator string, given *Given) Cut {
	return s.split(line, separator, given)
}

func (s inSyntax) split(line *tree.Node, separator string, given *Given) *list {
	l := &list{inSyntax: s, separator: separator, given: cmp.Or(given, &Given{})}
	spelling := s.asSpelt(line)
	if s.Syntax.Item == nil {
		l.quote = s.Syntax.quoteOf(spelling)
	}
	spelling = spelling[len(l.quote) : len(spelling)-len(l.quote)]
	l.pieces = separated.SplitMasked(spelling, l.mask(spelling), separator, s.OrBlanks && separator == s.Key.Separator)
	for _, piece := range l.pieces.Items() {
		l.items = append(l.items, s.readItem(l.quote, piece))
	}
	return l
}

// asSpelt returns a line's value as it is, or will be, spelt.
func (s inSyntax) asSpelt(line *tree.Node) string {
	if line == nil {
		return ""
	}
	if line.Raw != "" {
		return line.Raw
	}
	old := ""
	if line.Base != nil {
		old = line.Base.Raw
	}
	spelling, _ := s.Syntax.spell(line.Text, old) // Line has seen that there is one
	return spelling
}

// isWord reports an item that is itself in any list, even if, as PHP's no, it is syntax as a whole value.
func isWord(item string) bool { return item != "" && isMadeOf(item, "") }

func (s inSyntax) readItem(quote, piece string) *tree.Node {
	syntax := s.Syntax
	switch {
	case syntax.Item != nil:
		syntax, quote = syntax.Item, noQuote
	case isWord(piece):
		return tree.NewString(piece)
	}
	if value, literal := syntax.Read(quote + piece + quote); literal {
		if syntax.Inner != nil {
			value, _ = syntax.Inner.Read(value)
		}
		return tree.NewString(value)
	}
	return &tree.Node{Kind: tree.Expression, Text: piece}
}

// spellItem returns an item as it stands in a list inside these quotes.
func (l *list) spellItem(quote string, item *tree.Node) (string, bool) {
	switch syntax := l.Syntax; {
	case item.Kind == tree.Expression || isWord(item.Text) && syntax.Item == nil:
		return item.Text, true
	case syntax.Item != nil:
		spelling, err := syntax.Item.spell(item.Text, "")
		return spelling, err == nil
	default:
		return syntax.inside(quote, l.withInnerQuotes(item))
	}
}

func (l *list) withInnerQuotes(item *tree.Node) string {
	if inner := l.Syntax.Inner; inner != nil {
		if spelling, err := inner.spell(item.Text, ""); err == nil {
			return spelling
		}
	}
	return item.Text
}

func (l *list) Items() []*tree.Node { return l.items }

// emptied returns a list with no items, in the same quotes.
func (l *list) emptied() *list {
	return &list{inSyntax: l.inSyntax, separator: l.separator, given: l.given, quote: l.quote, pieces: separated.Split("", l.separator)}
}

// Join refuses a list in which the next run would not find the given items, and so add them again.
func (l *list) Join(items []*tree.Node) (*tree.Node, error) {
	line, err := l.join(items)
	if line == nil {
		return line, err
	}
	found := map[string]bool{}
	for _, item := range l.split(line, l.separator, l.given).items {
		if l.given.has(item.Text) {
			found[item.Text] = true
		}
	}
	if slices.ContainsFunc(items, func(item *tree.Node) bool { return l.given.has(item.Text) && !found[item.Text] }) {
		return nil, errors.New("an item would run into its neighbours, as after a quote or bracket that is left open; close that, or set the whole value")
	}
	return line, nil
}

// TextsOf returns the set of the items' texts.
func TextsOf(items []*tree.Node) map[string]bool {
	texts := make(map[string]bool, len(items))
	for _, item := range items {
		texts[item.Text] = true
	}
	return texts
}

// join keeps the text of the items that stay if it can. Otherwise it spells the
// value anew, or, if some of it needs expanding, puts it in double quotes.
func (l *list) join(items []*tree.Node) (*tree.Node, error) {
	syntax := l.Syntax
	if len(items) == 0 && l.None != "" {
		return l.textLine(nil, l.None)
	}
	if _, err := syntax.spell("", ""); err != nil && len(items) == 0 {
		if l.Repeats == AddsUp || l.isListCell() {
			return nil, nil
		}
		return nil, errors.New("this key cannot hold an empty list; to go back to its default, use $delete")
	}
	if line, err := l.joinInside(l.quote, items); line != nil || err != nil {
		return line, err
	}
	if syntax.Item != nil {
		return nil, syntax.refusal()
	}
	if !slices.ContainsFunc(items, func(item *tree.Node) bool { return item.Kind != tree.String }) {
		spelt := separated.Place(items, nil)
		for i, item := range items {
			spelt[i].Text = l.withInnerQuotes(item)
		}
		joined, err := l.emptied().pieces.Join(spelt, l.options.Budget)
		if err != nil {
			return nil, err
		}
		return l.textLine(nil, joined)
	}
	if line, err := l.joinInside(doubleQuote, items); line != nil || err != nil {
		return line, err
	}
	return nil, errors.New("the value holds syntax beside which this item cannot be written; give the whole value with $raw")
}

// joinInside returns the line that holds the items inside these quotes, or nil if it would not read back so.
func (l *list) joinInside(quote string, items []*tree.Node) (*tree.Node, error) {
	pieces, spelt := l.pieces.Items(), separated.Place(items, l.items)
	for i, item := range items {
		had := spelt[i].Index != separated.New && item.Base == nil
		if had && quote == l.quote {
			spelt[i].Text = pieces[spelt[i].Index]
			continue
		}
		spelling, fits := l.spellItem(quote, item)
		// In other quotes, these would mean something else.
		if !fits || had && item.Kind == tree.Expression && strings.ContainsAny(spelling, `"'\~()`) {
			return nil, nil
		}
		spelt[i] = separated.Item{Text: spelling, Index: separated.New}
	}
	joined, err := l.pieces.Join(spelt, l.options.Budget)
	if err != nil {
		return nil, err
	}
	if l.Enclosed && joined != "" {
		joined = l.separator + strings.Trim(joined, l.separator) + l.separator
	}
	line, err := l.rawLine(nil, quote+joined+quote)
	if err != nil {
		return nil, nil
	}
	if _, safe := l.Syntax.inside(quote, line.Text); line.Kind == tree.String && !safe && l.Syntax.Item == nil {
		return nil, nil
	}
	if !sameWords(l.split(line, l.separator, l.given).items, items) {
		return nil, nil
	}
	return line, nil
}

// sameWords reports whether two lists are equal, or differ only in where a phrase starts.
func sameWords(a, b []*tree.Node) bool {
	if slices.EqualFunc(a, b, tree.Equal) {
		return true
	}
	words := func(items []*tree.Node) (all []string, syntax bool) {
		for _, item := range items {
			all, syntax = append(all, strings.Fields(item.Text)...), syntax || item.Kind == tree.Expression
		}
		return all, syntax
	}
	wordsA, syntaxA := words(a)
	wordsB, syntaxB := words(b)
	return syntaxA == syntaxB && slices.Equal(wordsA, wordsB)
}
