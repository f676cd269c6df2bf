package format

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// CommentedOut holds the old values whose entries an editor has turned into comments.
type CommentedOut map[*tree.Node]bool

// Refuse returns a fault at the first key or item that was to be commented out and is not, in the words given.
func (done CommentedOut) Refuse(wanted []*tree.Node, why string) error {
	for _, root := range documents(wanted) {
		found, path := root.Find(func(n *tree.Node) bool { return done.missedIn(n, root.Retired()) != nil })
		if found != nil {
			return fault.At(path.With(done.missedIn(found, root.Retired())), "this cannot be commented out: %s", why)
		}
	}
	return nil
}

// missedIn returns the key or the index of such a member of want, or nil.
func (done CommentedOut) missedIn(want *tree.Node, retired tree.Retired) any {
	if want.Base == nil {
		return nil
	}
	for old := range want.Base.Entries() {
		if CommentsOut(want, old.Key) && !done[old.Value] {
			return old.Key
		}
	}
	for i, old := range want.Base.Items {
		isBack := func(item *tree.Node) bool { return item.Derives(old) || tree.Equal(old, item) }
		if retired[old] && !done[old] && !slices.ContainsFunc(want.Items, isBack) {
			return i
		}
	}
	return nil
}

// CommentsOut reports whether want has lost a key whose text is to stay as a comment.
func CommentsOut(want *tree.Node, key string) bool {
	return want.Note(key).CommentOut && want.Get(key) == nil
}
