package tree

// Retired holds the parsed items that a document loses, and whose text is to stay as comments.
// It does for items what [Note.CommentOut] does for keys. The root has it, since an item's list may be gone.
type Retired map[*Node]bool

// Retired returns the items that were given to [Node.Retire]. N may be nil.
func (n *Node) Retired() Retired {
	if n == nil || n.table == nil {
		return nil
	}
	return n.table.retired
}

// Retire notes, in the draft of a root, an item that has been taken out somewhere below it.
func (n *Node) Retire(item *Node) {
	if n.table == nil {
		n.table = &table{}
	}
	if n.table.retired == nil {
		n.table.retired = Retired{}
	}
	n.table.retired[item.Origin()] = true
}

// Sparing returns the test alike, less the retired items: no new one is written over their text.
func (r Retired) Sparing(alike func(old, want *Node) bool) func(old, want *Node) bool {
	return func(old, want *Node) bool { return !r[old] && alike(old, want) }
}
