package statement

import (
	"cmp"
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Entry is a setting, an include, or code that assigns a key. It is what a family of files needs to know of one.
type Entry struct {
	// Blocks are those around it, the outermost first.
	Blocks []*Header
	// Kind is Setting, Include or Code.
	Kind scan.Kind
	// Name is the key as it is spelt. Of an Include it is the whole statement.
	Name string
	Key  Key
	// Value is a setting's line in the data.
	Value *tree.Node
	// Line counts from 1.
	Line int
}

// Header is one block, in however many pieces the text has it.
type Header struct {
	Block
	Name string
}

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
	for s := range d.all {
		line, counted = line+d.source[counted:].Line(s.Start-counted)-1, s.Start
		entry := Entry{Blocks: headers[s.piece.scope], Kind: s.Kind, Line: line}
		switch {
		case isFatal(s):
			return nil, d.unreadableFrom(s)
		case d.stopsAt(s):
			return entries, nil
		case s.hasInner():
			if inner := s.inner().scope; inner.parent != nil && headers[inner] == nil {
				headers[inner] = append(slices.Clip(headers[inner.parent]), &Header{inner.Block, inner.name})
			}
		case s.Kind == scan.Setting:
			if home := s.piece.scope; home.parent != nil && headers[home] == nil { // keys that stand above its header
				headers[home] = []*Header{{home.Block, home.name}}
			}
			entry.Blocks, entry.Name, entry.Key, entry.Value = headers[s.piece.scope], d.nameOf(s), d.keyOf(s), s.value()
			entries = append(entries, entry)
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

// Edits returns what the layers did to each key that they named.
func (v *View) Edits() []Edit { return v.edits }

// Items returns those in an entry's value, where the given ones are found whole. An empty separator stands for the key's own.
func (v *View) Items(e Entry, separator string, given *Given) []*tree.Node {
	key := v.setting(e.Block(), e.Name)
	separator = cmp.Or(separator, key.Separator)
	if separator == "" {
		return []*tree.Node{e.Value}
	}
	return key.values.Split(e.Value, separator, given).Items()
}

// Word returns the naming word of an entry, folded.
func (v *View) Word(e Entry) string { return v.setting(e.Block(), e.Name).nameOfLine(e.Value) }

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
	return withLines(v.doc.root.data, replaced)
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
