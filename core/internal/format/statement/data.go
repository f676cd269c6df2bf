package statement

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Data gives a list for repeats that add up. Merged into the document, it changes nothing.
func (v *View) Data(names []string) ([]*tree.Node, error) {
	d := v.doc
	if fatal, found := d.first(isFatal); found {
		return nil, fault.MaybeOtherType(d.source.Line(fatal.Start), "from this line on the file cannot be read as %s; correct it", d.Name)
	}
	r := reader{v, map[string][]string{}}
	for _, name := range names {
		r.names[letters(name)] = append(r.names[letters(name)], name)
	}
	data := r.read("", d.root.data)
	if d.Rules.Table != nil {
		data = cmp.Or(data.Get(""), tree.NewList())
	}
	return []*tree.Node{data}, nil
}

func (v *View) Reading(*tree.Node) *tree.Node {
	if v.reading == nil {
		v.reading = tree.NewMap(0)
		if v.doc.hasDollarName {
			v.reading = reader{View: v}.read("", v.doc.root.data)
		}
	}
	return v.reading
}

// reader turns the data of scopes into what their program reads.
type reader struct {
	*View
	// names holds the spellings to prefer, by their letters.
	names map[string][]string
}

func (r reader) read(block string, scope *tree.Node) *tree.Node {
	data := tree.NewMap(scope.Len())
	for entry := range scope.Entries() {
		if id, isBlock := blockID(entry.Key); isBlock && holdsBlocks(entry) {
			name := r.preferred(entry.Raw, func(name string) bool { return r.doc.block(name).ID == id })
			data.Set(name, r.readRepeats(id, entry.Value))
		} else if key := r.setting(block, entry.Raw); !key.Include {
			name := r.preferred(plainName(entry), func(name string) bool { return r.doc.Key(block, name).ID == key.ID })
			entries, rule := key.asEntries(name, entry.Value)
			for _, entry := range entries {
				data.Set(entry.Raw, rule.readLines(entry.Value.Items))
			}
		}
	}
	return data
}

func (r reader) readRepeats(id string, repeats *tree.Node) *tree.Node {
	all := tree.NewList()
	for _, repeat := range repeats.Items {
		all.Items = append(all.Items, r.read(id, repeat))
	}
	if len(all.Items) == 1 && r.doc.Rules.Table == nil {
		return all.Items[0]
	}
	return all
}

// preferred returns the spelling to use for a name. It must have the same
// letters, since a synonym may have the opposite sense.
func (r reader) preferred(name string, isSame func(other string) bool) string {
	if len(r.names) == 0 {
		return name
	}
	candidates := r.names[letters(name)]
	if i := slices.IndexFunc(candidates, isSame); i >= 0 && !slices.Contains(candidates, name) {
		return candidates[i]
	}
	return name
}

func letters(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune(" \t-_./", r) }), "")
}

// plainName returns a key as it is spelt, less a prefix such as "export ".
func plainName(entry tree.Entry) string {
	if strings.HasSuffix(entry.Raw, entry.Key) {
		return entry.Key
	}
	return entry.Raw
}

// readLines returns what a key's lines say.
func (s *setting) readLines(lines []*tree.Node) *tree.Node {
	if s.Repeats.HasOneValue() {
		lines = []*tree.Node{s.inForce(lines)}
	}
	isList := len(lines) > 1 || s.doc.Rules.Table != nil && s.Separator != ""
	if isList && s.spreadsItems(lines) {
		lines = s.itemsOf(lines)
	}
	values := tree.NewList()
	for _, line := range lines {
		values.Items = append(values.Items, s.readLine(line))
	}
	switch {
	case len(lines) == 1 && (!isList || s.doc.Rules.Table == nil):
		return values.Items[0]
	case s.Repeats == EachApplies:
		return tree.NewPair("$repeat", values)
	}
	return values
}

// readLine gives a list for words that no one string could stand for.
func (s *setting) readLine(line *tree.Node) *tree.Node {
	if line.Kind == tree.Expression && s.Syntax.Words != nil && s.Repeats == EachApplies {
		words := s.itemsOf([]*tree.Node{line})
		if !slices.ContainsFunc(words, func(word *tree.Node) bool { return word.Kind == tree.Expression }) {
			return tree.NewList(words...)
		}
	}
	return &tree.Node{Kind: line.Kind, Text: line.Text}
}

// AsLayers gives each value as it is spelt.
func (v *View) AsLayers() ([]*tree.Node, error) {
	d := v.doc
	if isPath(strings.TrimSpace(string(d.source)), d.Marks) {
		return nil, errors.New("the text is only a file's name; a layer is the text itself, so read the file and give that")
	}
	if s, found := d.first(holdsNoData); found && !d.Rules.NoSyntax {
		return nil, fault.OnLine(d.source.Line(s.Start), "this line is no setting in %s, so a layer cannot carry it; correct or remove it", d.Name)
	}
	if d.Rules.Table == nil {
		return []*tree.Node{v.addToLayer(tree.NewMap(0), d.root)}, nil
	}
	rows := tree.NewList()
	for _, row := range d.root.repeats("") {
		rows.Items = append(rows.Items, v.addToLayer(tree.NewMap(0), row))
	}
	return []*tree.Node{tree.NewPair("$merge", rows)}, nil
}

func (v *View) addToLayer(layer *tree.Node, s *scope) *tree.Node {
	for entry := range s.data.Entries() {
		if !holdsBlocks(entry) {
			entries, rule := v.setting(s.ID, entry.Raw).asEntries(entry.Raw, entry.Value)
			for _, entry := range entries {
				layer.Set(entry.Raw, linesAsLayer(rule.Key, entry.Value.Items))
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
