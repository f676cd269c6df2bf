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
	for entry := range n.Entries() {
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

// WithMembers returns a copy of n, and no draft, with what change makes of each item and each key's value.
func (n *Node) WithMembers(change func(*Node) *Node) *Node {
	result := n.CopyAs(nil)
	for i, item := range n.Items {
		result.Items[i] = change(item)
	}
	for i, entry := range n.entries() {
		if entry.Value != nil {
			result.table.entries[i].Value = change(entry.Value)
		}
	}
	return result
}

// Untagged returns a copy of n that replaces a value exactly: no old tag stays in it.
func Untagged(n *Node) *Node {
	exact := n.WithMembers(Untagged)
	exact.Untagged = true
	return exact
}
