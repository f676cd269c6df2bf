package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/merge/sections"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/value"
)

// layer is one of a job's layers, read.
type layer struct {
	// documents is empty for a null or an empty text, and holds several only for YAML text.
	documents []*tree.Node
	// spelling is the format of the text that it came as, or empty for data.
	spelling string
}

func (j *Job) givenLayers() []value.Value { return append(slices.Clip(j.Layers), j.Overrides) }

// readLayers reads and pays for every layer, so that too much is refused before any is merged.
func (j *Job) readLayers() ([]layer, error) {
	var layers []layer
	for i, given := range j.givenLayers() {
		l, err := j.readLayer(tree.FromValue(given), "")
		if err != nil {
			return nil, j.inLayer(i, err)
		}
		layers = append(layers, l)
	}
	return layers, nil
}

// readLayer takes a null, a string of text, or a map or a list with this spelling.
func (j *Job) readLayer(given *tree.Node, spelling string) (l layer, err error) {
	switch {
	case given.Kind == tree.Null:
	case given.IsScalar():
		l.spelling = j.Format.Name
		l.documents, err = j.readText(given.Text)
	default:
		l = layer{[]*tree.Node{given}, spelling}
	}
	for _, document := range l.documents {
		if err == nil {
			err = j.account.SpendOnData(document)
		}
	}
	return l, err
}

func (j *Job) readText(text string) (documents []*tree.Node, err error) {
	f := j.Format
	file, err := Open(f, text)
	if err != nil {
		return nil, err
	}
	if f.Keys != nil {
		keys := f.Keys(file.Document, j.KeyOptions)
		return []*tree.Node{sections.Layer(file.Roots()[0], keys)}, keys.CheckLayer()
	}
	for _, root := range file.Roots() {
		switch {
		case !root.IsScalar():
			documents = append(documents, root)
		case root.Kind != tree.Null:
			return nil, fmt.Errorf("the text is one scalar; a layer is a map or a list in %s, not a file's name", strings.ToUpper(f.Name))
		}
	}
	return documents, nil
}

// mixesKinds reports whether documents of different kinds, as Kubernetes and Talos have them, are
// for the one document target. One that names no kind is of the target's, unless that is empty.
func mixesKinds(documents []*tree.Node, target *tree.Node) bool {
	var kinds []*tree.Node
	for _, document := range documents {
		switch kind := document.Get("kind"); {
		case document.Get("$match") != nil:
		case kind != nil:
			kinds = append(kinds, kind)
		case target.Is(tree.Map):
			kinds = append(kinds, target.Get("kind"))
		}
	}
	return slices.ContainsFunc(kinds, func(kind *tree.Node) bool { return !tree.Same(kinds[0], kind) })
}
