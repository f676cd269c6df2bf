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

// SameValue reports whether two lines say the same, though they may spell a boolean in two ways.
func SameValue(a, b *tree.Node) bool {
	isTrue, _, isBoolean := readBoolean(a.Text)
	otherIsTrue, _, otherIsBoolean := readBoolean(b.Text)
	return tree.Equal(a, b) || isBoolean && otherIsBoolean && isTrue == otherIsTrue
}

// WithoutLines returns the document's data, less some lines that are to be commented out.
func (v *View) WithoutLines(lines map[*tree.Node]bool) *tree.Node {
	return withoutLines(v.doc.root.data, lines)
}

func withoutLines(scope *tree.Node, lines map[*tree.Node]bool) *tree.Node {
	result := scope
	for entry := range scope.Entries() {
		items := slices.DeleteFunc(slices.Clone(entry.Value.Items), func(line *tree.Node) bool { return lines[line] })
		for i := 0; i < len(items) && holdsBlocks(entry); i++ {
			items[i] = withoutLines(items[i], lines)
		}
		if !slices.Equal(items, entry.Value.Items) {
			result = result.Draft()
			result.Set(entry.Key, listOrNil(items))
			result.SetNote(entry.Key, tree.Note{CommentOut: true})
		}
	}
	return result
}
