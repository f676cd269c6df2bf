package keyvalue

import (
	"cmp"
	"errors"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

var (
	errNested = errors.New("a value in this file is text, or a list of texts, and cannot hold a map or a nested list; write it as a string")
	errNull   = errors.New("this file has no keys without a value; to remove the key use $delete, or set ignore_none_type")
	errRaw    = errors.New("the text of $raw, or of a text layer, must be one whole value as this file spells it; check its quotes")
)

// setting is one key's [format.Setting].
type setting struct {
	*rules
	key  Key
	name string
}

func (s *setting) ID() string              { return s.key.ID }
func (s *setting) Repeats() format.Repeats { return s.key.Repeats }
func (s *setting) IsInclude() bool         { return s.key.Include }

func (s *setting) Separator(lines []*tree.Node, verb format.Verb) string {
	if s.doc.Separator == nil {
		return s.key.Separator
	}
	return s.doc.Separator(s.key, lines, verb)
}

func (s *setting) Reset(lines []*tree.Node, verb format.Verb) *tree.Node {
	if s.doc.Reset == nil || len(lines) == 0 {
		return nil
	}
	return s.doc.Reset(s.key, lines, verb)
}

func (s *setting) Line(old, value *tree.Node) (line *tree.Node, err error) {
	switch value.Kind {
	case tree.Map:
		return nil, errNested
	case tree.List:
		return s.listLine(old, value.Items)
	case tree.Null:
		if !s.doc.Bare {
			return nil, errNull
		}
		return &tree.Node{}, nil
	case tree.Opaque:
		line, err = s.rawLine(old, value.Text)
	case tree.Bool:
		on := value.Text == "true"
		if on && (s.key.Flag || old.Is(tree.Null) && s.TakesRaw()) {
			return &tree.Node{}, nil
		}
		if s.key.Flag {
			return nil, nil
		}
		line, err = s.textLine(old, s.boolean(old, on))
	default:
		line, err = s.textLine(old, value.Text)
	}
	if err != nil {
		return nil, err
	}
	return s.underNameOf(old, line)
}

// boolean returns the word from the pair that the line has, or else the dialect's.
func (s *setting) boolean(old *tree.Node, on bool) string {
	if old != nil && s.TakesRaw() {
		if word, found := booleanLike(old.Text, on); found {
			return word
		}
	}
	if on {
		return cmp.Or(s.key.True, s.doc.True)
	}
	return cmp.Or(s.key.False, s.doc.False)
}

// textLine returns the line for a string. The editor spells it, in the quotes that it finds.
func (s *setting) textLine(old *tree.Node, value string) (line *tree.Node, err error) {
	if s.doc.Accept != nil {
		if value, err = s.doc.Accept(old, value, s.options); err != nil {
			return nil, err
		}
	}
	if !old.Is(tree.String) || old.Text != value {
		if _, err := s.key.Syntax.spell(value, ""); err != nil {
			return nil, err
		}
	}
	return tree.NewString(value), nil
}

// rawLine returns the line for a value that is spelt already.
func (s *setting) rawLine(old *tree.Node, spelling string) (*tree.Node, error) {
	line := s.key.read(spelling)
	isNew := old == nil || old.Raw != spelling
	if s.TakesRaw() && !s.scansAsValue(spelling) || isNew && s.key.isMalformed(&line) {
		return nil, errRaw
	}
	return &line, nil
}

func (s *setting) scansAsValue(spelling string) bool {
	name, err := s.doc.spellName(s.name)
	// A bad name is the editor's to refuse.
	return err != nil || s.doc.scansBack(entry{name: name, delimiter: s.doc.Delimiter, value: spelling}, "")
}

// underNameOf returns line as it must be where old's name says the opposite of the layer's.
func (s *setting) underNameOf(old, line *tree.Node) (*tree.Node, error) {
	if s.key.Negated {
		line.Tag = negated
	}
	if old == nil || old.Tag == line.Tag {
		return line, nil
	}
	on, _, found := readBoolean(line.Text)
	if !found {
		return nil, errors.New("the file has this setting under a name that means the opposite; give true or false")
	}
	word, _ := booleanLike(line.Text, !on)
	return &tree.Node{Kind: tree.String, Text: word, Tag: old.Tag}, nil
}

// listLine returns the line that holds a whole list.
func (s *setting) listLine(old *tree.Node, values []*tree.Node) (*tree.Node, error) {
	separator := s.key.Separator
	if old != nil {
		separator = s.Separator([]*tree.Node{old}, format.Set)
	}
	separator = cmp.Or(separator, ",")
	if s.key.Syntax.Plain {
		return s.plainListLine(old, values, separator)
	}
	items, err := s.Items(values, separator)
	if err != nil {
		return nil, err
	}
	held := s.split(old, separator, items)
	if old != nil && tree.Equal(tree.NewList(held.items...), tree.NewList(items...)) {
		return old, nil
	}
	return held.emptied().join(items)
}

// plainListLine joins the items as they are, since nothing is known of how they are read.
func (s *setting) plainListLine(old *tree.Node, values []*tree.Node, separator string) (*tree.Node, error) {
	items, err := s.Items(values, "")
	if err != nil {
		return nil, err
	}
	var texts []string
	if separator == "\n" && strings.HasPrefix(old.Text, "\n") && len(items) > 0 {
		texts = []string{""}
	}
	for _, item := range items {
		texts = append(texts, item.Text)
	}
	return tree.NewString(strings.Join(texts, separator)), nil
}
