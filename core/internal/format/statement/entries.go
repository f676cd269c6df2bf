package statement

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Entry is a setting, an include, code that assigns a key, or a block's claim. It is what a family of files needs to know of one.
type Entry struct {
	// Blocks are those around it, the outermost first.
	Blocks []*Header
	// Kind is Setting, Include, Code or Block.
	Kind scan.Kind
	// Name is the key as it is spelt. Of an Include it is the whole statement.
	Name string
	Key  Key
	// Value is a setting's line in the data.
	Value *tree.Node
	// Line counts from 1.
	Line int
	// SharesLine marks a setting whose line sets something else too.
	SharesLine bool
	// row is the data of a table's row, of which Value is the last cell.
	row *tree.Node
}

// Header is one block, in however many pieces the text has it.
type Header struct {
	Block
	Name string
	// Repeat is its index among the blocks with its ID.
	Repeat int
}

// PlaceOf returns one text for the way to a block in its file.
func PlaceOf(blocks []*Header) string {
	var place strings.Builder
	for _, block := range blocks {
		place.WriteString(block.ID + "\n" + strconv.Itoa(block.Repeat) + "\n")
	}
	return place.String()
}

// ClaimKey returns the ID of the entries for one of [Block.Claims].
func ClaimKey(claim string) string { return blockKey(claim) }

// Block returns the ID of the innermost block around an entry, or "".
func (e Entry) Block() string {
	if len(e.Blocks) == 0 {
		return ""
	}
	return e.Blocks[len(e.Blocks)-1].ID
}

// DialectOf returns the dialect that parsed a document, or nil if none did.
func DialectOf(parsed format.Document) *Dialect {
	if doc, is := parsed.(*document); is {
		return doc.Dialect
	}
	return nil
}

// Entries returns those that the program gets to read, in order.
func (v *View) Entries() (entries []Entry, err error) {
	d, line, counted := v.doc, 1, 0
	headers := map[*scope][]*Header{}
	entries = make([]Entry, 0, d.settingCount)
	for s := range d.all {
		line, counted = line+d.source[counted:].Line(s.Start-counted)-1, s.Start
		entry := Entry{Blocks: headers[s.piece.scope], Kind: s.Kind, Line: line}
		switch {
		case isFatal(s):
			return nil, d.unreadableFrom(s)
		case d.stopsAt(s):
			return entries, nil
		case s.Kind == scan.Row:
			entries = append(entries, v.entriesOfRow(s.inner().scope.data, line)...)
		case s.piece.isRow():
		case s.hasInner():
			if inner := s.inner().scope; inner.parent != nil && headers[inner] == nil {
				headers[inner] = append(slices.Clip(headers[inner.parent]), &Header{inner.Block, inner.name, inner.repeat})
				for _, claim := range inner.Claims {
					entry.Key.ID = ClaimKey(claim)
					entries = append(entries, entry)
				}
			}
		case s.Kind == scan.Setting:
			if home := s.piece.scope; home.parent != nil && headers[home] == nil { // keys that stand above its header
				headers[home] = []*Header{{Block: home.Block, Name: home.name}}
			}
			entry.Blocks, entry.Name, entry.Key, entry.Value = headers[s.piece.scope], d.nameOf(s), d.keyOf(s), s.value()
			entries = v.appendByName(entries, entry)
		case s.Kind == scan.Include:
			entry.Name = d.source.Slice(s.Span)
			entries = append(entries, entry)
		case s.Kind == scan.Code && s.Body != nil:
			for _, assignment := range s.Body.Statements {
				entry.Name = d.source.Slice(assignment.Name)
				entry.Key = d.Key(s.piece.scope.ID, entry.Name)
				entries = append(entries, entry)
			}
		}
	}
	return entries, nil
}

// appendByName adds an entry for each name in a setting, where those are keys in its data.
func (v *View) appendByName(entries []Entry, whole Entry) []Entry {
	if whole.Key.Naming == nil {
		return append(entries, whole)
	}
	key := v.setting(whole.Block(), whole.Name)
	cuts := key.namesIn(whole.Value)
	for _, cut := range cuts {
		entry, rest := whole, key.restRule(cut.word)
		entry.Name, entry.Key, entry.Value, entry.SharesLine = withWord(whole.Name, cut.word), rest.Key, rest.readRest(cut), len(cuts) > 1
		v.named[entry.Value] = whole.Value
		entries = append(entries, entry)
	}
	if cuts == nil {
		return append(entries, whole)
	}
	return entries
}

// entriesOfRow returns one for each thing that a row sets. A row that only adds to the others is a key of its own.
func (v *View) entriesOfRow(row *tree.Node, line int) (entries []Entry) {
	keys := v.keysOfRow(row)
	if keys == nil {
		keys = []Key{{ID: fmt.Sprintf("%p", row), Repeats: LastWins}}
	}
	for _, key := range keys {
		entry := Entry{Kind: scan.Setting, Key: key, Line: line, SharesLine: len(keys) > 1, row: row}
		for cell := range row.Entries() {
			entry.Name, entry.Value = cell.Key, cell.Value.Items[0]
		}
		v.named[entry.Value] = row
		entries = append(entries, entry)
	}
	return entries
}

func (v *View) keysOfRow(row *tree.Node) (keys []Key) {
	if settings := v.doc.Rules.Table.Settings; settings != nil {
		for _, name := range settings(Row{v, row}) {
			keys = append(keys, Key{ID: name, Repeats: LastWins})
		}
	}
	return keys
}

// Edits returns what the layers did to each key that they named, in the terms of [View.Entries].
func (v *View) Edits() (edits []Edit) {
	for _, edit := range v.edits {
		switch table := v.doc.Rules.Table; {
		case table != nil && edit.Name == table.Columns[len(table.Columns)-1]:
			for _, edit.Key = range v.keysOfRow(edit.setting.holder) {
				edits = append(edits, edit)
			}
		case table != nil:
		case edit.Word != "" && edit.Key.Naming.InData:
			for _, rest := range edit.rests {
				rest.Blocks, rest.IsApart = edit.Blocks, edit.IsApart
				edits = append(edits, rest)
			}
		default:
			edits = append(edits, edit)
		}
	}
	return edits
}

// Items returns those in an entry's value, where the given ones are found whole. An empty separator stands for the key's own.
func (v *View) Items(e Entry, separator string, given *Given) []*tree.Node {
	key := v.ruleFor(e.Block(), e.Name)
	separator = cmp.Or(separator, key.Separator)
	if separator == "" {
		return []*tree.Node{e.Value}
	}
	return key.values.Split(e.Value, separator, given).Items()
}

// Word returns the naming word of an entry, folded.
func (v *View) Word(e Entry) string {
	if names, known := v.namesOfLines[e.Value]; known { // which spares finding the key's rule
		return names[0]
	}
	return v.setting(e.Block(), e.Name).namesOf(e.Value)[0]
}

// Whole returns the line of which an entry's value is a part.
func (v *View) Whole(e Entry) *tree.Node { return v.named[e.Value] }

// WithoutItems returns the line that takes the place of an entry's once it has lost some items.
func (v *View) WithoutItems(e Entry, separator string, unwanted []*tree.Node) (*tree.Node, error) {
	cut, isUnwanted := v.setting(e.Block(), e.Name).values.Split(e.Value, separator, &Given{Items: unwanted}), TextsOf(unwanted)
	line, err := cut.Join(slices.DeleteFunc(slices.Clone(cut.Items()), func(item *tree.Node) bool { return isUnwanted[item.Text] }))
	if line == nil {
		return nil, err
	}
	return inPlaceOf(e.Value, line), err
}

// WithLines returns the document's data with some lines replaced. One that is replaced by nil is to be commented out.
func (v *View) WithLines(replaced map[*tree.Node]*tree.Node) *tree.Node {
	whole := map[*tree.Node]*tree.Node{}
	for old, line := range replaced {
		whole[cmp.Or(v.named[old], old)] = line
	}
	return withLines(v.doc.root.data, whole)
}

func withLines(scope *tree.Node, replaced map[*tree.Node]*tree.Node) *tree.Node {
	result := scope
	for entry := range scope.Entries() {
		var items []*tree.Node
		for _, item := range entry.Value.Items {
			if line, isReplaced := replaced[item]; isReplaced {
				item = line
			} else if holdsBlocks(entry) {
				item = withLines(item, replaced)
			}
			if item != nil {
				items = append(items, item)
			}
		}
		if !slices.Equal(items, entry.Value.Items) {
			result = result.Draft()
			result.Set(entry.Key, listOrNil(items))
			result.SetNote(entry.Key, tree.Note{CommentOut: len(items) < len(entry.Value.Items)})
		}
	}
	return result
}
