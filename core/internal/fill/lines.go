package fill

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// fillLines fills the values of a key/value file, each as its key's rules spell it.
func (f *filler) fillLines(file format.File) (format.File, error) {
	keys := f.Format.Keys(file.Document, f.Options)
	root := file.Roots()[0].Draft()
	for section := range root.Entries() {
		repeats := section.Value.Draft()
		for i, repeat := range repeats.Items {
			for entry := range repeat.Entries() {
				if !slices.ContainsFunc(entry.Value.Items, f.holdsToken) {
					continue
				}
				lines, err := f.fillKey(keys.Key(section.Key, entry.Raw), entry.Value.Items)
				if err != nil {
					return file, at(err, section, entry)
				}
				repeats.Items[i] = repeats.Items[i].Draft()
				repeats.Items[i].Set(entry.Key, lines)
			}
		}
		root.Set(section.Key, repeats)
	}
	if preamble := root.Get(format.Preamble); preamble != nil && preamble.Items[0].IsEmpty() {
		root.Set(format.Preamble, nil)
	}
	return file.ApplyAndVerify([]*tree.Node{root})
}

func (f *filler) holdsToken(line *tree.Node) bool { return strings.Contains(line.Raw, f.prefix) }

func at(err error, section, key tree.Entry) error {
	located := *fault.From(err)
	located.Path = tree.Path{key.Raw}
	if section.Key != format.Preamble {
		located.Path = tree.Path{section.Raw, key.Raw}
	}
	return &located
}

// fillKey returns a key's lines with their values, or nil if none is left.
func (f *filler) fillKey(key format.Setting, lines []*tree.Node) (*tree.Node, error) {
	filled := tree.NewList()
	for _, old := range lines {
		made, err := f.fillLine(key, old)
		if err != nil {
			return nil, err
		}
		for i, line := range slices.DeleteFunc(made, func(line *tree.Node) bool { return line == nil }) {
			if i == 0 && line != old {
				line = line.CopyAs(old)
			}
			filled.Items = append(filled.Items, line)
		}
	}
	if filled.IsEmpty() {
		return nil, nil
	}
	return filled, nil
}

// fillLine returns the lines that one becomes: several, for a list that is a line an item.
func (f *filler) fillLine(key format.Setting, old *tree.Node) ([]*tree.Node, error) {
	if !f.holdsToken(old) {
		return []*tree.Node{old}, nil
	}
	whole := f.whole(old.Text)
	if whole == nil || whole.value.Is(tree.Null) {
		if err := f.checkScalars(old.Raw); err != nil {
			return nil, err
		}
		line, err := key.Fill(old, f.put)
		return []*tree.Node{line}, err
	}
	values := []*tree.Node{whole.value}
	switch {
	case whole.value.Kind != tree.List:
	case f.Convert != nil:
		values[0] = f.Convert(whole.value)
	case key.Separator([]*tree.Node{old}, format.Set) == "":
		values = whole.value.Items
	}
	if len(values) > 1 && key.Repeats().HasOneValue() {
		return nil, fault.OnLine(f.lineOf(whole), "%s is a list, and this key takes one value; join it first", whole.reference)
	}
	lines := make([]*tree.Node, len(values))
	for i, value := range values {
		var err error
		if lines[i], err = key.Line(old, value); err != nil {
			return nil, err
		}
	}
	return lines, nil
}

// put returns s with its values as spell writes them. At the end of a line, a
// value's own last newline is that line's end.
func (f *filler) put(s string, spell func(string) string) string {
	return f.replace(s, func(at text.Span, p *placeholder) string {
		if text.Source(s).At(at.End) == '\n' {
			return spell(strings.TrimSuffix(p.value.Text, "\n"))
		}
		return spell(p.value.Text)
	})
}
