package statement

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Fill writes each value as its key's rule spells it.
func (v *View) Fill(placeholders format.Placeholders) ([]*tree.Node, error) {
	root, err := v.fillScope(v.doc.root, placeholders)
	return []*tree.Node{root}, err
}

func (v *View) fillScope(s *scope, placeholders format.Placeholders) (*tree.Node, error) {
	filled := s.data
	for entry := range s.data.Entries() {
		var (
			items []*tree.Node
			err   error
		)
		if id, _ := blockID(entry.Key); holdsBlocks(entry) {
			for _, repeat := range s.repeats(id) {
				data, failure := v.fillScope(repeat, placeholders)
				items, err = append(items, data), cmp.Or(err, failure)
			}
		} else {
			items, err = v.fillLines(s.ID, entry, placeholders)
		}
		if err != nil {
			return nil, fault.Locate(err, append(s.names(), entry.Raw))
		}
		if !slices.Equal(items, entry.Value.Items) {
			filled = filled.Draft()
			filled.Set(entry.Key, listOrNil(items))
		}
	}
	return filled, nil
}

func listOrNil(lines []*tree.Node) *tree.Node {
	if len(lines) == 0 {
		return nil
	}
	return tree.NewList(lines...)
}

func (v *View) fillLines(block string, key tree.Entry, placeholders format.Placeholders) (filled []*tree.Node, err error) {
	for _, old := range key.Value.Items {
		if !placeholders.In(old.Raw) {
			filled = append(filled, old)
			continue
		}
		made, err := v.setting(block, cmp.Or(old.Tag, key.Raw)).fillLine(old, placeholders)
		if err != nil {
			return nil, err
		}
		if len(made) > 0 && made[0] != old {
			made[0] = made[0].CopyAs(old)
		}
		filled = append(filled, made...)
	}
	return filled, nil
}

// fillLine returns the lines that one becomes: several, for a list that is a line an item.
func (s *setting) fillLine(old *tree.Node, placeholders format.Placeholders) ([]*tree.Node, error) {
	if s.Naming != nil {
		for _, cut := range s.cutAll(old, true) {
			if placeholders.In(cut.rest) && !placeholders.In(cut.head) {
				return s.fillNamed(cut, placeholders)
			}
		}
	}
	whole := placeholders.Whole(old.Text)
	if whole == nil && s.isListCell() {
		return s.fillItems(old, placeholders)
	}
	if s.doc.HasClosers() && s.Syntax.Words != nil && len(s.Syntax.Words(old.Raw)) > 1 {
		return s.fillWords(old, placeholders)
	}
	if whole == nil || whole.Is(tree.Null) {
		return s.paste(old, placeholders)
	}
	values := []*tree.Node{whole}
	if whole.Kind == tree.List && s.values.Separator([]*tree.Node{old}, format.Set) == "" {
		values = whole.Items
	}
	if len(values) > 1 && s.Repeats.HasOneValue() {
		return nil, placeholders.Refuse(old.Text, "is a list, and this key takes one value; join it first")
	}
	return s.linesFor(old, values)
}

// fillNamed fills what follows a line's naming word, by the rule for that.
func (s *setting) fillNamed(cut namedLine, placeholders format.Placeholders) ([]*tree.Node, error) {
	named := s.named(cut.word, format.Wish{Value: tree.NewString("")})
	lines, err := named.rest.fillLine(named.rest.readRest(cut), placeholders)
	for i := 0; i < len(lines) && err == nil; i++ {
		lines[i], err = named.line(&cut, lines[i])
	}
	if err == nil && len(lines) == 1 && placeholders.In(cut.tail) { // a later member has one too
		return s.fillLine(lines[0], placeholders)
	}
	return lines, err
}

// fillItems fills each item of a list by itself. A list in the place of one gives several.
func (s *setting) fillItems(old *tree.Node, placeholders format.Placeholders) ([]*tree.Node, error) {
	var items []*tree.Node
	for _, item := range s.itemsOf([]*tree.Node{old}) {
		if whole := placeholders.Whole(item.Text); whole.Is(tree.List) {
			items = append(items, whole.Items...)
			continue
		}
		if placeholders.In(item.Text) {
			text, err := placeholders.Paste(item.Text, func(value string) string { return value })
			if err != nil {
				return nil, err
			}
			item = tree.NewString(text)
		}
		items = append(items, item)
	}
	return s.linesFor(nil, []*tree.Node{tree.NewList(items...)})
}

// fillWords fills each argument of a line by itself, so that no string becomes two. A list in the place of one gives several.
func (s *setting) fillWords(old *tree.Node, placeholders format.Placeholders) ([]*tree.Node, error) {
	word := *s
	word.Syntax, word.Repeats, word.Separator, word.Naming, word.values = s.Syntax.Item, EachApplies, "", nil, inSyntax{&word}
	var filled strings.Builder
	copied := 0
	for _, span := range s.Syntax.Words(old.Raw) {
		spelling := old.Raw[span.Start:span.End]
		if !placeholders.In(spelling) {
			continue
		}
		lines, err := word.fillLine(new(word.read(spelling)), placeholders)
		words := make([]string, len(lines))
		for i := 0; i < len(lines) && err == nil; i++ {
			words[i], err = spellValue(word.Key, lines[i], spelling)
		}
		if err != nil {
			return nil, err
		}
		filled.WriteString(old.Raw[copied:span.Start] + strings.Join(words, " "))
		copied = span.End
	}
	line, err := s.rawLine(nil, strings.TrimSpace(filled.String()+old.Raw[copied:]))
	return []*tree.Node{line}, err
}

// paste keeps the template's own spelling where each value can be escaped for its place.
func (s *setting) paste(old *tree.Node, placeholders format.Placeholders) ([]*tree.Node, error) {
	quote, fits := s.Syntax.quoteOf(old.Raw), true
	// What a value means inside a command or a second pair of quotes is past telling.
	nested := old.Kind == tree.Expression && isNested(old.Raw[len(quote):len(old.Raw)-len(quote)])
	spelling, err := placeholders.Paste(old.Raw, func(value string) string {
		escaped, can := s.Syntax.inside(quote, value)
		fits = fits && can && !strings.Contains(escaped, "\n") && (!nested || isHarmless(value))
		return escaped
	})
	if err != nil {
		return nil, err
	}
	pasted, err := s.rawLine(nil, spelling)
	fits = fits && err == nil
	// Where nothing expands, bare text that the program would refuse only lacks its quotes.
	lacksQuotes := s.isMalformed(old) && !strings.ContainsAny(old.Raw, `"'`)
	if old.Kind == tree.Expression && !lacksQuotes {
		if !fits {
			return nil, errors.New("a placeholder stands beside syntax here, where its value would not be read as text; " +
				"give it a key of its own, or put the whole value in plain quotes")
		}
		return []*tree.Node{pasted}, nil
	}
	filled, err := placeholders.Paste(old.Text, func(value string) string { return value })
	if _, safe := s.Syntax.inside(quote, filled); err != nil || fits && safe && pasted.Kind == tree.String && pasted.Text == filled {
		return []*tree.Node{pasted}, err
	}
	return s.linesFor(old, []*tree.Node{tree.NewString(filled)})
}

// isNested reports whether a spelling has more syntax than plain variables.
func isNested(spelling string) bool {
	for _, rest := range strings.Split(spelling, "${")[1:] {
		if name, _, _ := strings.Cut(rest, "}"); !isMadeOf(name, "_") {
			return true
		}
	}
	return strings.ContainsAny(spelling, "\"'`(")
}

// isHarmless reports whether a text means itself wherever it stands.
func isHarmless(s string) bool { return isMadeOf(s, "_./:,@+-") }

func isMadeOf(s, marks string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool {
		return (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z') && !strings.ContainsRune(marks, r)
	})
}
