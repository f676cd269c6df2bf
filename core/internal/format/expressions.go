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
	converted := &tree.Node{Kind: data.Kind}
	for _, item := range data.Items {
		converted.Items = append(converted.Items, WithExpressions(item))
	}
	for entry := range data.Entries() {
		converted.Add(tree.Entry{Key: entry.Key, Value: WithExpressions(entry.Value)})
	}
	return converted
}
