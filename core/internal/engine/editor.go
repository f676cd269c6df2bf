package engine

import (
	"fmt"
	"strings"

	"github.com/inlay-config/inlay/core/internal/compat"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/merge"
	"github.com/inlay-config/inlay/core/internal/merge/sections"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/value"
)

// editor merges layers into one file.
type editor struct {
	job  *Job
	file format.File
	// roots is what the file should hold, after the layers so far.
	roots  []*tree.Node
	merger *merge.Merger
	// sections drives the merger for a key/value file, and is nil for the others.
	sections *sections.Merger
}

func (j *Job) newEditor(file format.File) *editor {
	e := &editor{job: j, file: file, roots: file.Roots(), merger: &merge.Merger{Rules: j.Rules}}
	if j.Format.Keys == nil {
		return e
	}
	keys := j.Format.Keys(file.Document, j.KeyOptions)
	if j.Compat && compat.IsFor(j.Format) {
		keys = compat.Keys(keys)
	}
	// Every value there is text, and the dialect says what a list is.
	e.merger.SplitLines, e.merger.SplitCommas, e.merger.MergeBy = false, false, nil
	e.sections = &sections.Merger{Merger: e.merger, Keys: keys, NullRemoves: j.NullRemoves, DefaultSection: j.DefaultSection}
	return e
}

// merge applies the layer with this index.
func (e *editor) merge(given value.Value, index int) error {
	e.merger.KeepFloats = e.job.KeepFloats && e.job.Format.Name == "toml" && given.Kind() != value.KindString
	layers, err := e.read(given)
	if err != nil {
		return e.job.inLayer(index, err)
	}
	for _, layer := range layers {
		if err := e.apply(layer, index); err != nil {
			return e.job.inLayer(index, err)
		}
		if !e.merger.Anchored {
			continue
		}
		// Aliases follow their anchors only in the text. The later layers must
		// see that, and so must a $default in this one.
		if err := e.splice(); err != nil {
			return err
		}
		if err := e.merger.ApplyDefaults(e.roots, layer, index); err != nil {
			return e.job.inLayer(index, err)
		}
	}
	return nil
}

func (e *editor) apply(layer *tree.Node, index int) (err error) {
	if e.sections == nil {
		return e.merger.Apply(e.roots, layer, index)
	}
	e.roots[0], err = e.sections.Apply(e.roots[0], layer, index)
	return err
}

// finish has the file's own rules look over the edits, and makes them.
func (e *editor) finish() error {
	if e.sections != nil && len(e.sections.Edits) > 0 {
		warnings, err := e.sections.Keys.Review(e.roots[0], e.sections.Edits)
		if err != nil {
			return inContent(err)
		}
		e.merger.Warnings = append(e.merger.Warnings, warnings...)
	}
	return e.splice()
}

// splice makes the file hold the roots, and checks that it does.
func (e *editor) splice() error {
	file, err := e.file.Holding(e.roots)
	if err != nil {
		return e.job.inResult(e.merger.Changes, err)
	}
	e.file, e.roots = file, file.Roots()
	return nil
}

// read returns what there is to merge: nothing for an empty layer, and a tree
// for each document of a text.
func (e *editor) read(layer value.Value) ([]*tree.Node, error) {
	switch layer.Kind() {
	case value.KindNull:
		return nil, nil
	case value.KindString:
		return e.readText(strings.TrimPrefix(layer.Text(), byteOrderMark))
	default:
		return []*tree.Node{e.conventional(tree.FromValue(layer))}, nil
	}
}

func (e *editor) readText(text string) (layers []*tree.Node, err error) {
	f := e.job.Format
	file, err := f.Open(text)
	if err != nil {
		return nil, err
	}
	if f.Keys != nil {
		keys := f.Keys(file.Document, e.job.KeyOptions)
		return []*tree.Node{sections.Layer(file.Roots()[0], keys)}, keys.CheckLayer()
	}
	for _, root := range file.Roots() {
		switch {
		case !root.IsScalar():
			layers = append(layers, root)
		case root.Kind != tree.Null:
			return nil, fmt.Errorf("the text is one scalar; a layer is a map or a list in %s, not a file's name", strings.ToUpper(f.Name))
		}
	}
	return layers, nil
}

// conventional returns a layer of data as an ordinary one, if it follows config_template's conventions.
func (e *editor) conventional(layer *tree.Node) *tree.Node {
	switch {
	case !e.job.Compat:
		return layer
	case compat.IsFor(e.job.Format):
		return compat.Layer(layer, func(name string) bool { return e.sections.HasTopKey(e.roots[0], name) })
	}
	return compat.WithoutSets(layer)
}
