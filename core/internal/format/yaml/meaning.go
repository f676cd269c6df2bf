package yaml

import (
	"math/big"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func meaning(doc format.Document, loose bool) []*tree.Node {
	roots := doc.Roots()
	for i := 0; loose && i < len(roots); i++ {
		roots[i] = loosen(roots[i])
	}
	return roots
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
