package statement

import (
	"cmp"

	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Locate takes a path into [View.Data].
func (d *document) Locate(_ int, path tree.Path) int {
	if d.Rules.Table != nil {
		path = append(tree.Path{""}, path...)
	}
	s, offset := d.root, 0
	for len(path) > 0 {
		name, _ := path[0].(string)
		index, hasIndex := 0, false
		if path = path[1:]; len(path) > 0 {
			index, hasIndex = path[0].(int)
		}
		if hasIndex {
			path = path[1:]
		}
		if repeats := s.repeats(d.block(name).ID); index < len(repeats) {
			s = repeats[index]
			if header := s.pieces[0].header; header != nil {
				offset = header.Start
			}
			continue
		}
		key := d.Key(s.ID, name)
		lines := cmp.Or(s.data.Get(key.ID), s.data.Get(key.ID+d.Rules.Joint))
		if lines == nil {
			break
		}
		if !hasIndex || index >= len(lines.Items) {
			index = key.Repeats.InForce(len(lines.Items))
		}
		return d.siteOf(lines.Items[index]).Start
	}
	return offset
}

// siteOf returns the setting that a line was read from. Its Statement is nil for a new one.
func (d *document) siteOf(line *tree.Node) site {
	if d.sites == nil {
		d.sites = map[*tree.Node]site{}
		for s := range d.all {
			if s.Kind == scan.Setting {
				d.sites[s.value()] = s
			}
		}
	}
	return d.sites[line.Origin()]
}

// path returns the way to a scope in the data.
func (s *scope) path() tree.Path {
	if s.parent == nil {
		return nil
	}
	return append(s.parent.path(), blockKey(s.ID), s.repeat)
}

// names returns the way to a scope as a layer would name it.
func (s *scope) names() tree.Path {
	switch {
	case s.parent == nil:
		return tree.Path{}
	case s.pieces[0].isRow():
		return tree.Path{s.repeat}
	}
	return append(s.parent.names(), s.name)
}
