package sections

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/merge"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// applyField patches one key of a section's draft.
func (m *Merger) applyField(section *tree.Node, f merge.Field) error {
	key, p := m.Keys.Key(m.section, f.Key), f.Patch
	old := section.Get(key.ID())
	for p.Operation == merge.SetIfAbsent && old == nil {
		p = p.Fallback
	}
	if p.Operation == merge.Keep || old != nil && (p.Operation == merge.SetIfAbsent || p.Operation == merge.MergeMap && len(p.Fields) == 0) {
		return nil
	}
	m.Enter(f.Key)
	edit := format.KeyEdit{Path: m.Path(), Section: m.section, Name: f.Key, Verb: m.verb(p), IsEmbedded: p.Operation == merge.Embed}
	if old != nil {
		edit.Old = old.Items
	}
	if p.List != nil {
		edit.Removed = slices.Clip(p.List.Remove)
	}
	lines, err := m.Build(func() (*tree.Node, error) {
		items, err := m.patchLines(key, edit.Old, p, edit.Verb)
		return tree.NewList(items...), err
	})
	if err != nil {
		return m.located(err)
	}
	edit.New, lines.Raw = lines.Items, m.label
	if lines.IsEmpty() {
		lines = nil
	}
	if lines != old {
		section.Put(tree.Entry{Key: key.ID(), Raw: f.Key, Value: m.Set(old, lines)})
	}
	m.record(editOf{section, key.ID(), edit.Verb}, edit)
	m.Leave()
	return nil
}

// editOf is one way of editing one key of a section's draft.
type editOf struct {
	section *tree.Node
	key     string
	verb    format.Verb
}

// record takes the like edits of many layers for one, so that the lines between are not kept.
func (m *Merger) record(of editOf, edit format.KeyEdit) {
	if i, seen := m.recorded[of]; seen {
		m.Edits[i].New, m.Edits[i].Removed = edit.New, append(m.Edits[i].Removed, edit.Removed...)
		return
	}
	if m.recorded == nil {
		m.recorded = map[editOf]int{}
	}
	m.recorded[of], m.Edits = len(m.Edits), append(m.Edits, edit)
}

// located gives a fault of the key rules, which know no path, the current one.
func (m *Merger) located(err error) error {
	if f := fault.From(err); f.Path == nil {
		return m.Refuse("%s", f.Message)
	}
	return err
}

func (m *Merger) verb(p *merge.Patch) format.Verb {
	switch {
	case m.removes(p):
		return format.Remove
	case p.Operation == merge.EditList && p.List.Separator != "":
		return format.Separate
	case p.Operation == merge.EditList:
		return format.EditList
	case p.Operation == merge.Repeat || p.Value != nil && p.Value.Tag == fromText:
		return format.Repeat
	case p.Operation == merge.Replace:
		return format.Replace
	}
	return format.Set
}

// removes reports whether a patch takes every line of a key away.
func (m *Merger) removes(p *merge.Patch) bool {
	return p.Operation == merge.Remove || p.Operation == merge.Repeat && p.Value.IsEmpty() ||
		p.Operation == merge.Set && p.Value.Kind == tree.Null && m.NullRemoves
}

func (m *Merger) patchLines(key format.Setting, old []*tree.Node, p *merge.Patch, verb format.Verb) ([]*tree.Node, error) {
	switch {
	case verb == format.Remove:
		return nil, nil
	case p.Operation == merge.EditList:
		return m.editLines(key, old, p.List)
	case p.Operation == merge.Embed:
		return m.embedLines(key, old, p.Embedding)
	case p.Operation == merge.MergeMap:
		return m.setLines(key, old, tree.NewMap(0), verb) // which the rules refuse
	}
	return m.setLines(key, old, p.Value, verb)
}

// setLines returns a key's lines once it is set to value.
func (m *Merger) setLines(key format.Setting, old []*tree.Node, value *tree.Node, verb format.Verb) ([]*tree.Node, error) {
	if verb != format.Repeat && holdsAlready(key, old, value) {
		return old, nil
	}
	values := []*tree.Node{value}
	if verb == format.Repeat || value.Kind == tree.List && key.Separator(old, verb) == "" {
		values = value.Items
	}
	if len(values) == 0 && verb == format.Set && len(old) > 0 {
		return nil, m.Refuse("an empty list would leave no line of this repeated key; use $delete to remove them")
	}
	if len(values) > 1 && verb != format.Repeat && key.Repeats().HasOneValue() && len(old) < 2 {
		return nil, m.refuseRepeats()
	}
	lines, err := linesFor(key, inForce(key, old), values)
	switch {
	case err != nil:
		return nil, err
	case len(lines) == 1 && len(old) > 0 && key.Repeats() != format.Unknown:
		at := key.Repeats().InForce(len(old))
		if key.Repeats().HasOneValue() && tree.Equal(old[at], lines[0]) {
			return old, nil
		}
		lines[0] = inPlaceOf(old[at], lines[0])
		if key.Repeats() == format.InTurn {
			return append(slices.Clone(old[:at]), lines[0]), nil
		}
	}
	if reset := key.Reset(old, verb); reset != nil && len(lines) > 0 && !slices.ContainsFunc(lines, isEmpty) {
		if lines[0].Derives(origin(reset)) {
			lines[0].Base = nil
		}
		lines = slices.Insert(lines, 0, reset)
	}
	return lines, nil
}

func (m *Merger) refuseRepeats() error {
	return m.Refuse("this key takes one value, and of several lines only one would count; give one, or use $separator if it holds a list")
}

// linesFor returns one line for each value.
func linesFor(key format.Setting, old *tree.Node, values []*tree.Node) ([]*tree.Node, error) {
	var lines []*tree.Node
	for _, value := range values {
		if len(values) > 1 && value.Kind == tree.List {
			value = tree.NewMap(0) // refused as a map is
		}
		line, err := key.Line(old, value)
		if err != nil {
			return nil, err
		}
		if line != nil {
			lines = append(lines, line)
		}
	}
	return lines, nil
}

func inForce(key format.Setting, lines []*tree.Node) *tree.Node {
	if len(lines) == 0 {
		return nil
	}
	return lines[key.Repeats().InForce(len(lines))]
}

// inPlaceOf marks line as an edit of old, so that it is old that stays in the file.
func inPlaceOf(old, line *tree.Node) *tree.Node {
	marked := *line
	marked.Base = origin(old)
	return &marked
}

func origin(n *tree.Node) *tree.Node {
	if n.Base != nil {
		return n.Base
	}
	return n
}

func isEmpty(line *tree.Node) bool { return line.Kind == tree.String && line.Text == "" }
