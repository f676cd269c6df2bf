package format

import (
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// CommentedOut holds the old values whose entries an editor has turned into comments.
type CommentedOut map[*tree.Node]bool

// Refuse returns a fault at the first key that was to be commented out and is not, in the words given.
func (done CommentedOut) Refuse(wanted []*tree.Node, why string) error {
	var key string
	misses := func(n *tree.Node) bool {
		if n.Base == nil {
			return false
		}
		for old := range n.Base.Entries() {
			if CommentsOut(n, old.Key) && !done[old.Value] {
				key = old.Key
				return true
			}
		}
		return false
	}
	for _, root := range documents(wanted) {
		if found, path := root.Find(misses); found != nil {
			return fault.At(path.With(key), "this key cannot be commented out: %s", why)
		}
	}
	return nil
}

// CommentsOut reports whether want has lost a key whose text is to stay as a comment.
func CommentsOut(want *tree.Node, key string) bool {
	return want.Note(key).CommentOut && want.Get(key) == nil
}
