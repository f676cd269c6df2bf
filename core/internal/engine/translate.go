package engine

import (
	"errors"
	"fmt"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/table"
	"github.com/inlay-config/inlay/core/internal/merge"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// translator rids a layer of the spelling of the text that it came in, which
// would mean something else in another format.
type translator struct {
	to       format.Format
	warnings []format.Warning
}

// readForeign returns the text of a layer in another format as data.
func (j *Job) readForeign(text *tree.Node, name string) (layer, error) {
	f, known := table.Named(name)
	if !known || f.Untyped {
		return layer{}, errors.New("the text of a layer is in YAML, TOML or JSON, or in the document's format")
	}
	foreign, translation := &Job{Format: f, Options: j.Options}, translator{to: j.Format}
	l, err := foreign.readLayer(text, "")
	for i := 0; i < len(l.documents) && err == nil; i++ {
		l.documents[i], err = translation.translate(l.documents[i], nil)
	}
	return layer{documents: l.documents, warnings: translation.warnings}, err
}

func (t *translator) translate(n *tree.Node, path tree.Path) (*tree.Node, error) {
	switch {
	case strings.HasPrefix(n.Tag, "!") && !strings.HasPrefix(n.Tag, "!!") || n.Tag == "!!binary":
		return nil, fault.At(path, "a YAML tag has no meaning in %s; leave it out", t.to.Name)
	case n.IsScalar():
		return t.scalar(n, path), nil
	case merge.IsEmbedding(n): // its layer is translated for its own format
		return n, nil
	}
	plain := &tree.Node{Kind: n.Kind}
	for i, item := range n.Items {
		item, err := t.translate(item, append(path, i))
		if err != nil {
			return nil, err
		}
		plain.Items = append(plain.Items, item)
	}
	for entry := range n.Entries() {
		if !isName(entry.Key) {
			return nil, fault.At(path, "a key here is a list or a map, which %s cannot hold; quote it", t.to.Name)
		}
		value, err := t.translate(entry.Value, append(path, entry.Key))
		if err != nil {
			return nil, err
		}
		plain.Set(entry.Key, value)
	}
	return plain, nil
}

func (t *translator) scalar(n *tree.Node, path tree.Path) *tree.Node {
	if n.Kind != tree.Opaque {
		return &tree.Node{Kind: n.Kind, Text: n.Text}
	}
	v11, v12 := n.Readings()
	isSwitch := len(path) > 0 && path[len(path)-1] == "$delete"
	// Where every value is text, nothing is in doubt.
	if !t.to.Untyped && !isSwitch && (v11.Kind != tree.String || v12.Kind != tree.String) {
		t.warnings = append(t.warnings, format.Warning{Text: fmt.Sprintf("%s: YAML readers differ on this value, so it is set as a string; "+
			"quote it, or write true, false or a plain decimal number", path)})
	}
	return tree.NewString(n.Text)
}
