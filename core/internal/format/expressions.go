package format

import "github.com/inlay-config/inlay/core/internal/tree"

// WithExpressions returns a layer with an expression for each {$raw: TEXT}.
func WithExpressions(data *tree.Node) *tree.Node {
	// What stands under $as is for another format to read.
	if data.IsScalar() || data.Get("$as") != nil {
		return data
	}
	if raw := data.Get(tree.RawKey); raw != nil && data.Len() == 1 && raw.IsScalar() && raw.Kind != tree.Null {
		return &tree.Node{Kind: tree.Expression, Text: raw.Text}
	}
	return data.WithMembers(WithExpressions)
}
