package yaml

import (
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/nested"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func view(doc format.Document, options format.Options) format.View {
	rule := nested.NewRule(options.Budget, "!!binary", "!vault", "!vault-encrypted")
	return nested.View{Document: doc, Rule: rule, Language: "YAML"}
}

// meaningIn11 compares two documents as config_template reads them, which is by YAML 1.1.
func meaningIn11(rendered, other format.Document) (a, b []*tree.Node) {
	return loosen(tree.NewList(rendered.Roots()...)).Items, loosen(tree.NewList(other.Roots()...)).Items
}

// loosen gives the booleans and numbers of YAML 1.1 their meaning there.
func loosen(root *tree.Node) *tree.Node {
	loose, _ := root.Rewrite(func(n *tree.Node, _ tree.Path) (*tree.Node, error) {
		if n.Kind != tree.Opaque || n.Tag != "" {
			return n, nil
		}
		if isLetter(n.Text) {
			return tree.NewString(n.Text), nil
		}
		if v11, _ := n.Readings(); v11.Kind != tree.String { // a date is not the string of its text
			return v11, nil
		}
		return n, nil
	})
	return loose
}
