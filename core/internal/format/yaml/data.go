package yaml

import (
	"slices"
	"strings"

	library "gopkg.in/yaml.v3"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func (s *scanner) scalarData(n *node, parsed *library.Node) *tree.Node {
	data := s.maker.New()
	data.Kind, data.Text = tree.String, parsed.Value
	switch n.form {
	case quoted:
		data.Style = tree.Quoted
	case block:
		data.Style = tree.Block
		if strings.Contains(s.Slice(n.header(s.Source)), "-") {
			data.Style = tree.Stripped
		}
	default:
		data.Kind, data.Text = s.resolve(parsed.Value)
	}
	if raw := s.Slice(n.Span); n.form != block && !strings.Contains(raw, "\n") && !strings.Contains(raw, "\r") {
		data.Raw = raw
	}
	if n.tag.End == 0 {
		return data
	}
	tag := s.Slice(n.tag)
	switch kind, isCore := coreTags[parsed.Tag]; {
	case !isCore || tag == "!":
		data.Tag = tag
	case kind == tree.String:
		data.Kind, data.Text, data.Raw = tree.String, parsed.Value, ""
	default:
		// Where the spelling alone says otherwise, as in !!int "1", a copy needs the tag.
		if data.Kind != kind || kind == tree.Null {
			data.Tag = tag
		}
		data.Kind, data.Text = readAs(kind, parsed.Value)
	}
	return data
}

func (s *scanner) collectionData(n *node, keyed bool) *tree.Node {
	if !keyed {
		list := tree.NewList(make([]*tree.Node, len(n.members))...)
		for i, m := range n.members {
			list.Items[i] = m.value.data
		}
		return list
	}
	if !n.merges() {
		return n.addOwn(s.Source, s.maker.Map(len(n.members)))
	}
	for _, m := range n.members {
		if m.isMerge() && slices.ContainsFunc(m.sources(), func(source *node) bool { return !source.data.Is(tree.Map) }) && s.err == nil {
			s.fail(fault.Syntax(s.Line(m.start), "YAML", "<< takes a map, an alias of one or a list of those, and no placeholder"))
		}
	}
	if s.err != nil {
		return tree.NewMap(0)
	}
	return n.gather(s.Source, func(source *node) *tree.Node { return source.data })
}

// gather returns a map's data: its own entries over those that << brings in,
// whose maps have the data that read gives.
func (n *node) gather(source text.Source, read func(*node) *tree.Node) *tree.Node {
	data := tree.NewMap(len(n.members))
	inherit(data, n, read)
	return n.addOwn(source, data)
}

func (n *node) addOwn(source text.Source, data *tree.Node) *tree.Node {
	for _, m := range n.members {
		if !m.isMerge() {
			data.Put(tree.Entry{Key: m.name(source), Raw: m.key.data.Raw, Value: m.value.data})
		}
	}
	return data
}

// inherit adds the entries that << brings into n to data.
func inherit(data *tree.Node, n *node, read func(*node) *tree.Node) {
	for _, m := range n.members {
		if !m.isMerge() {
			continue
		}
		sources := m.sources()
		// The first source gives the order, and wins; so does the last << entry.
		seen := map[string]bool{}
		for _, source := range sources {
			for entry := range read(source).Entries() {
				if !seen[entry.Key] {
					seen[entry.Key] = true
					data.Put(entry)
				}
			}
		}
	}
}
