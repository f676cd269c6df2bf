package statement

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Data gives a list for repeats that add up. Merged into the document, it changes nothing.
func (v *View) Data(audit *format.Audit) ([]*tree.Node, error) {
	if err := v.doc.refuseFatal(); err != nil {
		return nil, err
	}
	return []*tree.Node{v.newReader(audit).readRoot(v.doc.root.data)}, nil
}

func (r reader) readRoot(root *tree.Node) *tree.Node {
	table := r.doc.Rules.Table
	if table == nil {
		return r.read(nil, "", root)
	}
	rows := tree.NewList()
	for i, row := range linesOf(root.Get(blockKey(""))) {
		data := r.read(tree.Path{i}, "", row)
		if table.Bare {
			data = data.Get(table.Columns[0])
		}
		rows.Items = append(rows.Items, data)
	}
	return rows
}

// refuseFatal refuses a text that cannot be read to its end.
func (d *document) refuseFatal() error {
	if i := slices.IndexFunc(d.dataless, isFatal); i >= 0 {
		return d.unreadableFrom(d.dataless[i])
	}
	return nil
}

func (d *document) unreadableFrom(fatal site) error {
	line := d.source.Line(fatal.Start)
	if fatal.PastLimit {
		return fault.OnLine(line, "from this line on the file cannot be read, since a statement is past the limit of 1 MiB or nests too deeply; split it")
	}
	if strings.Contains(d.source.Slice(d.source.Lines(text.Span{Start: fatal.Start, End: fatal.Start})), "\u00a0") {
		return fault.OnLine(line, "from this line on the file cannot be read as %s, and the line holds a no-break space, as pasted text often does; retype it", d.Name)
	}
	return fault.MaybeOtherType(line, "from this line on the file cannot be read as %s, so no edit is sure to count; correct it", d.Name)
}

func (v *View) Reading(*tree.Node) *tree.Node {
	if v.reading == nil {
		v.reading = tree.NewMap(0)
		if v.doc.hasDollarName {
			v.reading = v.newReader(nil).read(nil, "", v.doc.root.data)
		}
	}
	return v.reading
}

// reader turns the data of scopes into what their program reads.
type reader struct {
	*View
	isAudit bool
	// showsIncludes is for blocks with closers, which a layer may write whole, includes and all.
	showsIncludes bool
	// keyNames and blockNames hold an audit's names, by the IDs that they stand for.
	keyNames, blockNames map[string][]string
	// trace, if set, learns of each line that counts: its key's path, and the values that were read from it.
	trace func(path tree.Path, line *tree.Node, values []*tree.Node)
}

func (v *View) newReader(audit *format.Audit) reader {
	r := reader{View: v, isAudit: audit != nil, showsIncludes: v.doc.HasClosers(), keyNames: map[string][]string{}, blockNames: map[string][]string{}}
	if audit != nil {
		for _, name := range audit.Names {
			key, block := v.doc.Key("", name).ID, v.doc.block(name).ID
			r.keyNames[key], r.blockNames[block] = append(r.keyNames[key], name), append(r.blockNames[block], name)
			if joint := v.doc.Rules.Joint; joint != "" {
				r.keyNames[key+joint] = append(r.keyNames[key+joint], name+joint)
			}
		}
	}
	return r
}

func (r reader) read(path tree.Path, block string, scope *tree.Node) *tree.Node {
	data := tree.NewMap(scope.Len())
	for entry := range scope.Entries() {
		if id, isBlock := blockID(entry.Key); isBlock && holdsBlocks(entry) {
			name := preferred(entry.Raw, r.blockNames[id])[0]
			data.Set(name, r.readRepeats(path.With(name), id, entry.Value))
			continue
		}
		for _, name := range preferred(plainName(entry), r.keyNames[entry.Key]) {
			if key := r.ruleFor(block, name); !key.Include || r.showsIncludes {
				for _, named := range key.byName(name, entry.Value) {
					r.readKey(data, path, block, named)
				}
			}
		}
	}
	return data
}

// readKey adds a key to the data of its block. A member goes into the map of its keyword.
func (r reader) readKey(data *tree.Node, path tree.Path, block string, entry tree.Entry) {
	key := r.ruleFor(block, entry.Raw)
	if keyword, word := r.doc.cutName(block, entry.Raw); word != "" && r.doc.Key(block, keyword).Naming.Members != nil {
		data.Set(keyword, cmp.Or(data.Get(keyword), tree.NewMap(0)))
		data, path, entry.Raw = data.Get(keyword), path.With(keyword), word
	}
	if key.Negated && key.Opposite != "" { // which reads as false for that
		entry.Raw, key = key.Opposite, r.setting(block, key.Opposite)
	}
	if name, isList := r.doc.cutJoint(entry.Raw); isList && data.Get(name) == nil {
		entry.Raw = name
	}
	data.Set(entry.Raw, r.readLines(path, entry, key))
}

func (r reader) readRepeats(path tree.Path, id string, repeats *tree.Node) *tree.Node {
	if len(repeats.Items) == 1 {
		return r.read(path, id, repeats.Items[0])
	}
	all := tree.NewList()
	for i, repeat := range repeats.Items {
		all.Items = append(all.Items, r.read(path.With(i), id, repeat))
	}
	return all
}

// preferred returns the spellings under which to give a name: the audit's, if it has any.
// Of those that differ only in case or spacing it takes one.
func preferred(name string, audited []string) (names []string) {
	if len(audited) == 0 || slices.Contains(audited, name) {
		names = []string{name}
	}
	for _, other := range audited {
		if !slices.ContainsFunc(names, func(taken string) bool { return letters(taken) == letters(other) }) {
			names = append(names, other)
		}
	}
	return names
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

// readLines returns what a key's lines say. Where they are marked Repeated, that is always a list.
func (r reader) readLines(path tree.Path, entry tree.Entry, key *setting) *tree.Node {
	lines := entry.Value.Items
	if key.Repeats.HasOneValue() {
		lines = []*tree.Node{key.inForce(lines)}
	}
	// An audit judges one line both as its text and as its items.
	mustList := entry.Value.Style == tree.Repeated && !r.isAudit || key.ID == r.doc.Rules.Unnamed && key.ID != "" || key.isListCell() || key.ReadsAsItems
	cuts := mustList && key.Separator != "" || len(lines) > 1 && key.spreadsItems(lines)
	values := tree.NewList()
	for _, line := range lines {
		start := len(values.Items)
		if cuts {
			values.Items = append(values.Items, key.itemsOf([]*tree.Node{line})...)
		} else {
			values.Items = append(values.Items, r.readLine(key, line))
		}
		if r.trace != nil {
			r.trace(path.With(entry.Raw), line, values.Items[start:])
		}
	}
	switch {
	case len(values.Items) == 1 && !mustList:
		return values.Items[0]
	case key.Repeats == EachApplies:
		return tree.NewPair("$repeat", values)
	}
	return values
}

func (r reader) readLine(key *setting, line *tree.Node) *tree.Node {
	value := &tree.Node{Kind: line.Kind, Text: line.Text}
	if isTrue, _, isBoolean := readBoolean(line.Text); isBoolean && line.Negated != key.Negated {
		value.Text, _ = booleanLike(line.Text, !isTrue)
	}
	switch {
	case key.Keyword != "" && (line.Kind == tree.Null || line.Tag != key.Keyword):
		return &tree.Node{Kind: tree.Bool, Text: strconv.FormatBool(line.Tag == key.Keyword)}
	case line.Kind == tree.Expression && key.Syntax.Words != nil && key.Repeats == EachApplies:
		// No one string could stand for these words.
		words := key.itemsOf([]*tree.Node{line})
		if !slices.ContainsFunc(words, func(word *tree.Node) bool { return word.Kind == tree.Expression }) {
			return tree.NewList(words...)
		}
	case r.isAudit && key.Separator != "" && line.Kind != tree.Null:
		value.Items = append([]*tree.Node{}, key.itemsOf([]*tree.Node{line})...)
	}
	return value
}
