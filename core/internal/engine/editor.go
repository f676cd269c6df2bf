package engine

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/compat"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/table"
	"github.com/inlay-config/inlay/core/internal/merge"
	"github.com/inlay-config/inlay/core/internal/merge/sections"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// The formats that have a rule of their own here.
const yaml, toml, json = "yaml", "toml", "json"

// editor merges layers into one file.
type editor struct {
	job    *Job
	file   format.File
	merger *merge.Merger
	// sections drives the merger for a key/value file, and is nil for the others.
	sections *sections.Merger
	// spelling is that of the layer being merged.
	spelling string
	// reserved is the file's data if it is a key/value file with a key that looks like a directive.
	reserved *tree.Node
}

func (j *Job) newEditor(file format.File) *editor {
	file.Budget = &j.account.Budget
	e := &editor{job: j, file: file, merger: &merge.Merger{Rules: j.Rules, Budget: file.Budget}}
	e.merger.File = merge.File{Roots: file.Roots(), Streams: j.Format.Name == yaml, Embed: e.embed}
	if _, linked := file.Document.(format.Linked); linked && strings.Contains(file.Text, "&") {
		e.merger.Settle = e.settle
	}
	if j.Format.Keys == nil {
		return e
	}
	keys := j.Format.Keys(file.Document, j.KeyOptions)
	if hasReservedKey(file) {
		e.reserved = sections.Data(file.Roots()[0], keys)
	}
	if j.Compat && compat.IsFor(j.Format) {
		keys = compat.Keys(keys)
	}
	// Every value there is text, and the dialect says what a list is.
	e.merger.SplitLines, e.merger.SplitCommas, e.merger.MergeBy, e.merger.OpaqueIsSyntax = false, false, nil, true
	e.sections = &sections.Merger{Merger: e.merger, Keys: keys, NullRemoves: j.NullRemoves, DefaultSection: j.DefaultSection}
	return e
}

func hasReservedKey(file format.File) bool {
	if !strings.Contains(file.Text, "$") {
		return false
	}
	for section := range file.Roots()[0].Entries() {
		for _, repeat := range section.Value.Items {
			for entry := range repeat.Entries() {
				if merge.IsReserved(entry.Raw) {
					return true
				}
			}
		}
	}
	return false
}

// merge applies the layer with this index.
func (e *editor) merge(l layer, index int) error {
	e.spelling = l.spelling
	e.merger.KeepFloats = e.job.KeepFloats && e.job.Format.Name == toml && l.spelling == ""
	if !e.job.Compat && mixesKinds(l.documents, e.merger.Roots[0]) {
		e.merger.Warnings = append(e.merger.Warnings, "the documents of a text layer differ in kind, yet all merge into one document; "+
			"give each a $match, with $default to add it as a document of its own")
	}
	for _, document := range l.documents {
		if l.spelling == "" {
			document = e.conventional(document)
		}
		if err := e.apply(document, index); err != nil {
			return e.job.inLayer(index, err)
		}
	}
	return nil
}

func (e *editor) apply(layer *tree.Node, index int) (err error) {
	if e.sections == nil {
		return e.merger.Apply(layer, index)
	}
	if e.reserved != nil {
		layer = merge.WithoutHeld(layer, e.reserved)
	}
	if e.merger.Roots[0], err = e.sections.Apply(e.merger.Roots[0], layer, index); err != nil {
		return err
	}
	return e.job.account.spendOnParse(e.sections.ListBytes)
}

// conventional returns a layer of data as an ordinary one, if it follows config_template's conventions.
func (e *editor) conventional(layer *tree.Node) *tree.Node {
	switch {
	case !e.job.Compat:
		return layer
	case compat.IsFor(e.job.Format):
		return compat.Layer(layer, func(name string) bool { return e.sections.HasTopKey(e.merger.Roots[0], name) })
	}
	return compat.WithoutSets(layer)
}

// finish has the file's own rules look over the edits, and makes them.
func (e *editor) finish() error {
	if e.sections != nil && len(e.sections.Edits) > 0 {
		warnings, err := e.sections.Keys.Review(e.merger.Roots[0], e.sections.Edits)
		if err != nil {
			return inContent(err)
		}
		e.merger.Warnings = append(e.merger.Warnings, warnings...)
	}
	return e.splice()
}

// splice makes the file hold the roots, and checks that it does.
func (e *editor) splice() error {
	file, err := e.file.ApplyAndVerify(e.merger.Roots)
	if err != nil {
		return e.job.inResult(e.merger.Changes, err)
	}
	e.file = file
	return nil
}

// settle splices between layers, since aliases follow their anchors only in the text.
func (e *editor) settle() ([]*tree.Node, error) {
	before := e.file.Text
	if err := e.splice(); err != nil {
		return nil, err
	}
	cost := len(before)
	if e.file.Text == before {
		cost /= 8 // it was not parsed again
	}
	return e.file.Roots(), e.job.account.spendOnParse(cost)
}

// warnings returns each warning once, though a layer may have been applied again.
func (e *editor) warnings() []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(e.merger.Warnings, func(warning string) bool {
		repeated := seen[warning]
		seen[warning] = true
		return repeated
	})
}

func named(name string) format.Format {
	f, _ := table.Named(name)
	return f
}
