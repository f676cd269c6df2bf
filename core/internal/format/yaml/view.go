package yaml

import (
	"math/big"
	"strings"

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

// loosen gives the booleans and integers of YAML 1.1 their meaning there.
func loosen(root *tree.Node) *tree.Node {
	loose, _ := root.Rewrite(func(n *tree.Node, _ tree.Path) (*tree.Node, error) {
		if n.Kind != tree.Opaque {
			return n, nil
		}
		switch strings.ToLower(n.Text) {
		case "y", "n":
			return tree.NewString(n.Text), nil
		case "yes", "on":
			return &tree.Node{Kind: tree.Bool, Text: "true"}, nil
		case "no", "off":
			return &tree.Node{Kind: tree.Bool, Text: "false"}, nil
		}
		if number, ok := new(big.Int).SetString(n.Text, 0); ok && !strings.ContainsAny(n.Text, "oO") {
			return tree.NewNumber(number.String()), nil
		}
		return n, nil
	})
	return loose
}
