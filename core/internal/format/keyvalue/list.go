package keyvalue

import (
	"errors"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func (s *setting) Items(values []*tree.Node, separator string) ([]*tree.Node, error) {
	items := make([]*tree.Node, len(values))
	for i, value := range values {
		var err error
		switch value.Kind {
		case tree.List, tree.Map:
			return nil, errNested
		case tree.Null:
			return nil, errors.New("a list in this file cannot hold null; leave that item out")
		case tree.Opaque:
			items[i] = s.readItem(s.itemQuote(value.Text), value.Text)
		case tree.Bool:
			items[i] = tree.NewString(s.boolean(nil, value.Text == "true"))
		default:
			items[i] = tree.NewString(value.Text)
			if s.doc.Accept != nil {
				items[i].Text, err = s.doc.Accept(nil, value.Text, s.options)
			}
		}
		if err != nil {
			return nil, err
		}
		if separator != "" && !s.isOneItem(items[i].Text, separator) {
			return nil, errors.New("an item is empty, holds the separator or has spaces around it; give each item on its own")
		}
	}
	return items, nil
}

// itemQuote returns the quotes in which an item that is syntax is read: those that expand and group.
func (s *setting) itemQuote(spelling string) string {
	if s.key.Syntax.Double != nil && !strings.ContainsAny(spelling, `"'`) {
		return doubleQuote
	}
	return noQuote
}

// isOneItem reports whether a text could be found again in a list. Where the
// reader is known, one of several words is found as a phrase.
func (s *setting) isOneItem(item, separator string) bool {
	if s.key.Syntax.Item != nil {
		return item != ""
	}
	if !s.key.Syntax.Plain && strings.TrimSpace(separator) == "" {
		separator = "\n"
	}
	return slices.Equal(separated.Split(item, separator).Items(), []string{item})
}

// list is one line's value, cut into items.
type list struct {
	*setting
	separator string
	given     []*tree.Node
	// quote stands around the pieces, which are the items as they are spelt.
	quote  string
	pieces separated.List
	items  []*tree.Node
}

func (s *setting) Split(line *tree.Node, separator string, given []*tree.Node) format.List {
	return s.split(line, separator, given)
}

func (s *setting) split(line *tree.Node, separator string, given []*tree.Node) *list {
	l := &list{setting: s, separator: separator, given: given}
	spelling := s.spelt(line)
	if l.quote = l.quoteAround(spelling); l.quote != noQuote {
		spelling = spelling[1 : len(spelling)-1]
	}
	l.pieces = separated.SplitMasked(spelling, l.mask(spelling), separator, s.key.OrBlanks && separator == s.key.Separator)
	for _, piece := range l.pieces.Items() {
		l.items = append(l.items, s.readItem(l.quote, piece))
	}
	return l
}

// spelt returns a line's value as it is, or will be, spelt.
func (s *setting) spelt(line *tree.Node) string {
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
	spelling, _ := s.key.Syntax.spell(line.Text, old) // Line has seen that there is one
	return spelling
}

// quoteAround returns the quote that the whole list stands inside.
func (l *list) quoteAround(spelling string) string {
	syntax := l.key.Syntax
	if !syntax.Plain {
		if syntax.Item != nil {
			return noQuote
		}
		return syntax.quoteOf(spelling)
	}
	for _, quote := range []string{doubleQuote, singleQuote} {
		quoted := func(item *tree.Node) bool { return strings.Contains(item.Text, quote) }
		if strings.HasPrefix(spelling, quote) && strings.Index(spelling[1:], quote) == len(spelling)-2 && len(spelling) > 1 &&
			!slices.ContainsFunc(l.given, quoted) {
			return quote
		}
	}
	return noQuote
}

// isWord reports an item that is itself in any list, even if, as PHP's no, it is syntax as a whole value.
func isWord(item string) bool { return item != "" && isMadeOf(item, "") }

func (s *setting) readItem(quote, piece string) *tree.Node {
	syntax := s.key.Syntax
	switch {
	case syntax.Plain || isWord(piece):
		return tree.NewString(piece)
	case syntax.Item != nil:
		syntax, quote = syntax.Item, noQuote
	}
	if value, literal := syntax.Read(quote + piece + quote); literal {
		return tree.NewString(value)
	}
	return &tree.Node{Kind: tree.Opaque, Text: piece}
}

// spellItem returns an item as it stands in a list inside these quotes.
func (l *list) spellItem(quote string, item *tree.Node) (string, bool) {
	switch syntax := l.key.Syntax; {
	case syntax.Plain || item.Kind == tree.Opaque || isWord(item.Text):
		return item.Text, true
	case syntax.Item != nil:
		spelling, err := syntax.Item.spell(item.Text, "")
		return spelling, err == nil
	default:
		return syntax.inside(quote, item.Text)
	}
}

func (l *list) Items() []*tree.Node { return l.items }

// emptied returns a list with no items, in the same quotes.
func (l *list) emptied() *list {
	return &list{setting: l.setting, separator: l.separator, given: l.given, quote: l.quote, pieces: separated.Split("", l.separator)}
}

// Join refuses a list in which the next run would not find the given items, and so add them again.
func (l *list) Join(items []*tree.Node) (*tree.Node, error) {
	line, err := l.join(items)
	if line == nil || l.key.Syntax.Plain {
		return line, err
	}
	wanted, found := textsOf(items), textsOf(l.split(line, l.separator, l.given).items)
	if slices.ContainsFunc(l.given, func(item *tree.Node) bool { return wanted[item.Text] && !found[item.Text] }) {
		return nil, errors.New("an item would run into its neighbours, as after a quote or bracket that is left open; close that, or set the whole value")
	}
	return line, nil
}

func textsOf(items []*tree.Node) map[string]bool {
	texts := make(map[string]bool, len(items))
	for _, item := range items {
		texts[item.Text] = true
	}
	return texts
}

// join keeps the text of the items that stay if it can. Otherwise it spells the
// value anew, or, if some of it needs expanding, puts it in double quotes.
func (l *list) join(items []*tree.Node) (*tree.Node, error) {
	if line := l.joinInside(l.quote, items); line != nil {
		return line, nil
	}
	syntax := l.key.Syntax
	if _, err := syntax.spell("", ""); err != nil && len(items) == 0 {
		if l.key.Repeats == format.AddsUp {
			return nil, nil
		}
		return nil, errors.New("this key cannot hold an empty list; to go back to its default, use $delete")
	}
	if syntax.Item != nil || syntax.Plain {
		return nil, syntax.refusal()
	}
	var texts []string
	for _, item := range items {
		if item.Kind == tree.String {
			texts = append(texts, item.Text)
		}
	}
	if len(texts) == len(items) {
		return l.textLine(nil, strings.Join(texts, l.separator))
	}
	if line := l.joinInside(doubleQuote, items); line != nil {
		return line, nil
	}
	return nil, errors.New("the value holds syntax beside which this item cannot be written; give the whole value with $raw")
}

// joinInside returns the line that holds the items inside these quotes, or nil if it would not read back so.
func (l *list) joinInside(quote string, items []*tree.Node) *tree.Node {
	pieces, places := l.pieces.Items(), map[*tree.Node]int{}
	for i, item := range l.items {
		places[item] = i
	}
	spelt := make([]separated.Item, len(items))
	for i, item := range items {
		place, had := places[item]
		if had && quote == l.quote {
			spelt[i] = separated.Item{Text: pieces[place], Index: place}
			continue
		}
		spelling, fits := l.spellItem(quote, item)
		// In other quotes, these would mean something else.
		if !fits || had && item.Kind == tree.Opaque && strings.ContainsAny(spelling, `"'\~()`) {
			return nil
		}
		spelt[i] = separated.Item{Text: spelling, Index: separated.New}
	}
	line, err := l.rawLine(nil, quote+l.pieces.Join(spelt)+quote)
	if err != nil {
		return nil
	}
	if l.key.Syntax.Plain {
		return line
	}
	if _, safe := l.key.Syntax.inside(quote, line.Text); line.Kind == tree.String && !safe && l.key.Syntax.Item == nil {
		return nil
	}
	if !sameWords(l.split(line, l.separator, l.given).items, items) {
		return nil
	}
	return line
}

// sameWords reports whether two lists are equal, or differ only in where a phrase starts.
func sameWords(a, b []*tree.Node) bool {
	words := func(items []*tree.Node) (all []string, syntax bool) {
		for _, item := range items {
			all, syntax = append(all, strings.Fields(item.Text)...), syntax || item.Kind == tree.Opaque
		}
		return all, syntax
	}
	wordsA, syntaxA := words(a)
	wordsB, syntaxB := words(b)
	return syntaxA == syntaxB && slices.Equal(wordsA, wordsB)
}
