package tree

import "iter"

// Entry is one key of a map. Raw is the key's spelling, if it came from text.
type Entry struct {
	Key, Raw string
	Value    *Node
}

// table is a map's entries in order. A deleted one stays, with a nil value.
type table struct {
	entries []Entry
	index   map[string]int // made on demand
	notes   map[string]Note
	retired Retired
}

// Note tells an editor how to write the change to one key of a draft. It is no part of the data.
type Note struct {
	// CommentOut turns the text that the key loses into comments, where it stands.
	CommentOut bool
	// Label names the heading that a new key goes under, in a file whose headings are no part of its data.
	Label string
}

// Note returns the note on a key, which may be deleted.
func (n *Node) Note(key string) Note {
	if n.table == nil {
		return Note{}
	}
	return n.table.notes[key]
}

// SetNote puts a note on a key that has been given to Set or Put.
func (n *Node) SetNote(key string, note Note) {
	if n.table.notes == nil {
		n.table.notes = map[string]Note{}
	}
	n.table.notes[key] = note
}

// NewMap returns an empty map with room for size entries.
func NewMap(size int) *Node { return &Node{Kind: Map, table: &table{entries: make([]Entry, 0, size)}} }

func (n *Node) entries() []Entry {
	if n.table == nil {
		return nil
	}
	return n.table.entries
}

// Entries yields a map's entries in order.
func (n *Node) Entries() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for _, entry := range n.entries() {
			if entry.Value != nil && !yield(entry) {
				return
			}
		}
	}
}

// Len counts a list's items or a map's entries.
func (n *Node) Len() int {
	count := len(n.Items)
	for _, entry := range n.entries() {
		if entry.Value != nil {
			count++
		}
	}
	return count
}

// Get returns a map's value for key, or nil.
func (n *Node) Get(key string) *Node {
	if i := n.Index(key); i != None {
		return n.table.entries[i].Value
	}
	return nil
}

// Set gives key a value; a new key goes last. A nil value deletes the key.
func (n *Node) Set(key string, value *Node) { n.Put(Entry{Key: key, Value: value}) }

// Put is Set with the key's spelling.
func (n *Node) Put(entry Entry) {
	if i := n.Index(entry.Key); i != None {
		n.table.entries[i].Value = entry.Value
		return
	}
	n.Add(entry)
}

// Add is Put for a key that the map is known to lack, which spares the search.
func (n *Node) Add(entry Entry) {
	if n.table == nil {
		n.table = &table{}
	}
	if n.table.index != nil {
		n.table.index[entry.Key] = len(n.table.entries)
	}
	n.table.entries = append(n.table.entries, entry)
}

// Deleted reports whether key was deleted from this draft, present or not.
func (n *Node) Deleted(key string) bool {
	i := n.Index(key)
	return i != None && n.table.entries[i].Value == nil
}

// Index returns where key stands among the entries of a map, the deleted ones included, or [None].
func (n *Node) Index(key string) int {
	const narrow = 16 // up to here a search beats an index
	if entries := n.entries(); len(entries) <= narrow {
		for i := range entries {
			if entries[i].Key == key {
				return i
			}
		}
		return None
	}
	if n.table.index == nil {
		n.table.index = make(map[string]int, cap(n.table.entries))
		for i, entry := range n.table.entries {
			n.table.index[entry.Key] = i
		}
	}
	if i, found := n.table.index[key]; found {
		return i
	}
	return None
}
