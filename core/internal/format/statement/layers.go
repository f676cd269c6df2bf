package statement

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// AsLayers gives each value as it is spelt.
func (v *View) AsLayers() ([]*tree.Node, error) {
	d := v.doc
	if err := d.refusePath(); err != nil {
		return nil, err
	}
	if len(d.dataless) > 0 && !d.Rules.NoSyntax {
		return nil, fault.OnLine(d.source.Line(d.dataless[0].Start), "this line is no setting in %s, so a layer cannot carry it; correct or remove it", d.Name)
	}
	if d.Rules.Table == nil {
		return []*tree.Node{v.addToLayer(tree.NewMap(0), d.root)}, d.refuseInterleaved()
	}
	rows, directive := tree.NewList(), "$merge"
	for _, row := range d.root.repeats("") {
		layer := v.addToLayer(tree.NewMap(0), row)
		if table := d.Rules.Table; table.Bare {
			layer, directive = layer.Get(table.Columns[0]), "$append"
		}
		rows.Items = append(rows.Items, layer)
	}
	return []*tree.Node{tree.NewPair(directive, rows)}, nil
}

func (v *View) addToLayer(layer *tree.Node, s *scope) *tree.Node {
	for entry := range s.data.Entries() {
		if !holdsBlocks(entry) {
			for _, entry := range v.setting(s.ID, entry.Raw).byName(entry.Raw, entry.Value) {
				layer.Set(entry.Raw, linesAsLayer(v.ruleFor(s.ID, entry.Raw).Key, entry.Value.Items))
			}
			continue
		}
		id, _ := blockID(entry.Key)
		repeats := &tree.Node{Kind: tree.List, Style: tree.Repeated}
		apart := ShareKeys(entry.Value.Items) || len(entry.Value.Items) > 1 && s.last[id].Repeats == Siblings
		together := tree.NewMap(0)
		for _, repeat := range s.repeats(id) {
			if apart {
				repeats.Items = append(repeats.Items, v.addToLayer(tree.NewMap(0), repeat))
			} else {
				repeats = v.addToLayer(together, repeat)
			}
		}
		layer.Set(entry.Raw, repeats)
	}
	return layer
}

func linesAsLayer(key Key, lines []*tree.Node) *tree.Node {
	if key.Repeats == FirstWins {
		lines = lines[:1]
	}
	values := &tree.Node{Kind: tree.List, Style: tree.Repeated}
	for _, line := range lines {
		if line.Kind != tree.Null {
			line = &tree.Node{Kind: tree.Expression, Text: line.Raw}
		}
		values.Items = append(values.Items, line)
	}
	// A bare key stays in a list, where it is no null to skip or to remove by.
	if len(lines) == 1 && lines[0].Kind != tree.Null {
		return values.Items[0]
	}
	return values
}

// refusePath catches a file's name that was given for its text. A table's row may start with a path, or be one.
func (d *document) refusePath() error {
	const message = "the text is only a file's name; a layer is the text itself, so read the file and give that"
	if !isPath(strings.TrimSpace(string(d.source)), d.Marks) {
		return nil
	}
	switch {
	case d.Rules.Table == nil || len(d.dataless) > 0:
		return errors.New(message)
	case d.Rules.Table.Bare && !strings.HasSuffix(string(d.source), "\n"):
		return errors.New(message + ", or end it with a line break if it is a line to add")
	}
	return nil
}

// isPath reports whether a whole text is the name of a file, rather than a bare key.
func isPath(s, marks string) bool {
	if s == "" || strings.ContainsAny(s, "=\r\n") || strings.ContainsAny(s[:1], marks+"[!") {
		return false
	}
	first := strings.Fields(s)[0]
	if strings.Contains(first, ":") && !strings.HasPrefix(first[1:], `:\`) {
		return false
	}
	extensions := []string{".conf", ".cfg", ".cnf", ".ini", ".j2", ".env", ".properties", ".service", ".tftpl"}
	return strings.ContainsAny(first, `/\`) || first == s && slices.Contains(extensions, path.Ext(s))
}
