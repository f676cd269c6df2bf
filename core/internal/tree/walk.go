package tree

// Find returns the first node in n, n included, that passes the test, and its path.
func (n *Node) Find(test func(*Node) bool) (*Node, Path) {
	if test(n) {
		return n, nil
	}
	for i, item := range n.Items {
		if found, path := item.Find(test); found != nil {
			return found, append(Path{i}, path...)
		}
	}
	for _, entry := range n.entries() {
		if entry.Value == nil {
			continue
		}
		if found, path := entry.Value.Find(test); found != nil {
			return found, append(Path{entry.Key}, path...)
		}
	}
	return nil, nil
}

// Rewrite returns n with each scalar replaced by what change makes of it. The
// path that change receives is valid only during the call.
func (n *Node) Rewrite(change func(*Node, Path) (*Node, error)) (*Node, error) {
	return n.rewrite(change, make(Path, 0, MaxDepth+1))
}

func (n *Node) rewrite(change func(*Node, Path) (*Node, error), path Path) (*Node, error) {
	if n.IsScalar() {
		return change(n, path)
	}
	result := n
	for i, item := range n.Items {
		changed, err := item.rewrite(change, append(path, i))
		if err != nil {
			return nil, err
		}
		if changed != item {
			result = result.Draft()
			result.Items[i] = changed
		}
	}
	for entry := range n.Entries() {
		changed, err := entry.Value.rewrite(change, append(path, entry.Key))
		if err != nil {
			return nil, err
		}
		if changed != entry.Value {
			result = result.Draft()
			result.Set(entry.Key, changed)
		}
	}
	return result, nil
}

// Untagged returns a copy of n that replaces a value exactly: no old tag stays in it.
func Untagged(n *Node) *Node {
	exact := n.CopyAs(nil)
	exact.Untagged = true
	for i, item := range exact.Items {
		exact.Items[i] = Untagged(item)
	}
	for i, entry := range exact.entries() {
		if entry.Value != nil {
			exact.table.entries[i].Value = Untagged(entry.Value)
		}
	}
	return exact
}
