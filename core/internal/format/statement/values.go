package statement

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Values turns what a layer gives into the lines of one key. Old is the line whose place it takes, or nil.
type Values interface {
	// Line returns the line for a scalar, or nil for one that is said by having no line.
	Line(old, value *tree.Node) (*tree.Node, error)
	// ListLine returns the line that holds a whole list of scalars.
	ListLine(old *tree.Node, values []*tree.Node) (*tree.Node, error)
	// Separator returns what stands between the items of a list in one value, given
	// the key's lines. It is empty where a list is a line an item.
	Separator(lines []*tree.Node, verb format.Verb) string
	// Item returns what a scalar becomes as an item in one value.
	Item(value *tree.Node, separator string) (*tree.Node, error)
	// Split cuts a line, which may be nil, into items. The given ones, if any, are found whole.
	Split(line *tree.Node, separator string, given *Given) Cut
}

// Cut is one line's value, cut into items.
type Cut interface {
	Items() []*tree.Node
	// Join returns the line that holds these items. Those that it had keep their text.
	// It is nil for an empty list that is said by having no line.
	Join(items []*tree.Node) (*tree.Node, error)
}

// inSyntax is the usual [Values]: it writes each in the key's [Syntax].
type inSyntax struct{ *setting }

// Separator keeps a line an item for a key that stands on several, where nothing else is known of that.
func (s inSyntax) Separator(lines []*tree.Node, _ format.Verb) string {
	if s.Repeats == Unknown && len(lines) > 1 {
		return ""
	}
	return s.Key.Separator
}

func (s inSyntax) Line(old, value *tree.Node) (line *tree.Node, err error) {
	isTrue := value.Text == "true"
	switch {
	case value.Kind == tree.Expression && !s.isSought && s.bringsComment(value.Text):
		err = errors.New("the text of $raw, or of a text layer, has a comment between the words of this value; move it to a line of its own")
	case value.Kind == tree.Expression:
		line, err = s.rawLine(old, value.Text)
	case value.Kind != tree.Bool:
		line, err = s.textLine(old, value.Text)
	case s.Keyword != "":
		return s.flagLine(old, isTrue), nil
	case isTrue && (s.TrueIsBare || old.Is(tree.Null)):
		return &tree.Node{}, nil
	case !isTrue && s.FalseIsAbsent:
		return nil, nil
	default:
		line, err = s.textLine(old, s.boolean(old, isTrue))
	}
	if err != nil {
		return nil, err
	}
	return s.underNameOf(old, line)
}

// bringsComment reports whether a spelling has one between its words that the file lacks.
func (s inSyntax) bringsComment(spelling string) bool {
	if s.doc.Terminator == "" || !strings.Contains(spelling, "\n") {
		return false
	}
	source := text.Source("a " + spelling + s.doc.Terminator)
	found, _ := s.doc.Grammar.Scan(source)
	return len(found) > 1 && found[1].Start < found[0].End && !strings.Contains(string(s.doc.source), source.Slice(found[1].Span))
}

// boolean returns the word from the pair that the line has, or else the key's.
func (s inSyntax) boolean(old *tree.Node, isTrue bool) string {
	if old == nil && s.BooleansVary {
		old = s.twinValue()
	}
	if old != nil {
		if word, found := booleanLike(old.Text, isTrue); found {
			return word
		}
	}
	if isTrue {
		return s.True
	}
	return s.False
}

// textLine returns the line for a string. The editor spells it, in the quotes that it finds.
func (s inSyntax) textLine(old *tree.Node, value string) (*tree.Node, error) {
	if s.Syntax.Normalize != nil {
		value = s.Syntax.Normalize(value)
	}
	if !s.isSought && (!old.Is(tree.String) || old.Text != value) {
		if _, err := s.Syntax.spell(value, ""); err != nil {
			return nil, err
		}
	}
	return &tree.Node{Kind: tree.String, Text: value, Tag: s.Keyword}, nil
}

// rawLine returns the line for a value that is spelt already.
func (s *setting) rawLine(old *tree.Node, spelling string) (*tree.Node, error) {
	line := s.read(spelling)
	isNew := old == nil || old.Raw != spelling
	if !s.scansAsValue(spelling) || isNew && s.isMalformed(&line) {
		return nil, errors.New("the text of $raw, or of a text layer, must be one whole value as this file spells it; check its quotes")
	}
	return &line, nil
}

// scansAsValue leaves a bad name, and a cell among its neighbours, for the editor to refuse.
func (s *setting) scansAsValue(spelling string) bool {
	name, err := s.doc.spellName(s.name)
	return err != nil || s.doc.scansBack(spelt{name: name, delimiter: s.doc.Layout.Delimiter, value: spelling}, "")
}

// underNameOf returns line as it must be where old's name says the opposite of the layer's.
func (s inSyntax) underNameOf(old, line *tree.Node) (*tree.Node, error) {
	line.Negated = s.Negated
	if old == nil || old.Negated == line.Negated {
		return line, nil
	}
	isTrue, _, found := readBoolean(line.Text)
	if !found {
		return nil, errors.New("the file has this setting under a name that means the opposite; give true or false")
	}
	word, _ := booleanLike(line.Text, !isTrue)
	return &tree.Node{Kind: tree.String, Text: word, Negated: old.Negated}, nil
}

func (s inSyntax) ListLine(old *tree.Node, values []*tree.Node) (_ *tree.Node, err error) {
	if len(values) > separated.MaxItems {
		return nil, separated.TooMany()
	}
	separator, items := cmp.Or(s.Key.Separator, ","), make([]*tree.Node, len(values))
	for i, value := range values {
		if items[i], err = s.Item(value, separator); err != nil {
			return nil, err
		}
	}
	held := s.split(old, separator, &Given{Items: items})
	if old != nil && slices.EqualFunc(held.items, items, tree.Equal) {
		return old, nil
	}
	return held.emptied().join(items)
}
