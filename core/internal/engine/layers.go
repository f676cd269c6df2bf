package engine

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/value"
)

// layer is one of a job's layers, read.
type layer struct {
	// documents is empty for a null or an empty text, and holds several only for YAML text.
	documents []*tree.Node
	// language is the format of the text that it came as, or empty for data.
	language string
	// warnings are about what its text lost on the way into the file's format.
	warnings []format.Warning
}

func (j *Job) givenLayers() []value.Value { return append(slices.Clip(j.Layers), j.Overrides) }

// readLayers reads and pays for every layer, so that too much is refused before any is merged.
func (j *Job) readLayers() ([]layer, error) {
	var layers []layer
	for i, given := range j.givenLayers() {
		read := j.readLayer
		if i < len(j.LayerFormats) && j.LayerFormats[i] != "" && j.LayerFormats[i] != j.Format.Name && given.Kind() == value.KindString {
			read = func(text *tree.Node, _ string) (layer, error) { return j.readForeign(text, j.LayerFormats[i]) }
		}
		l, err := read(tree.FromValue(given), "")
		if err != nil {
			return nil, j.inLayer(i, err)
		}
		layers = append(layers, l)
	}
	return layers, nil
}

// readLayer takes a null, a string of text, or a map or a list in this language.
func (j *Job) readLayer(given *tree.Node, language string) (l layer, err error) {
	switch {
	case given.Kind == tree.Null:
	case given.IsScalar():
		l.language = j.Format.Name
		l.documents, err = j.readText(given.Text)
	default:
		l = layer{documents: []*tree.Node{given}, language: language}
	}
	for _, document := range l.documents {
		if err == nil {
			err = j.Budget.SpendOnData(document)
		}
	}
	return l, err
}

func (j *Job) readText(text string) ([]*tree.Node, error) {
	file, err := Open(j.Format, text)
	if err != nil {
		return nil, err
	}
	return j.view(file).AsLayers()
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
