package yaml

import (
	"testing"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// The check reads a value anew for each use, unless it is marked.
func TestAliasesShareOneMarkedCopyOfAChangedAnchor(t *testing.T) {
	file, err := Format.Open("a: &a x\nuses: [*a, *a]\n")
	if err != nil {
		t.Fatal(err)
	}
	root := file.Roots()[0].Draft()
	root.Set("a", tree.NewString("y"))
	parsed, _ := file.Document.(*document)
	settled, err := parsed.Settle([]*tree.Node{root})
	if err != nil {
		t.Fatal(err)
	}
	if uses := settled[0].Get("uses").Items; uses[0] != uses[1] || !uses[0].Anchored || uses[0].Text != "y" {
		t.Errorf("got %+v and %+v", uses[0], uses[1])
	}
}
