package engine

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/compat"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/merge"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// editor merges layers into one file.
type editor struct {
	job    *Job
	file   format.File
	merger *merge.Merger
	// language is that of the layer being merged.
	language string
}

func (j *Job) newEditor(file format.File) *editor {
	file.Budget = j.Budget
	e := &editor{job: j, file: file, merger: &merge.Merger{Rules: j.Rules, Budget: j.Budget}}
	e.merger.File = merge.File{View: j.view(file), Roots: file.Roots(), Streams: j.Format.Streams, Embed: e.embed}
	if _, linked := file.Document.(format.Linked); linked && strings.Contains(file.Text, "&") {
		e.merger.FollowAliases = e.followAliases
	}
	if j.Format.Untyped { // the format says what a list is
		e.merger.SplitLines, e.merger.SplitCommas, e.merger.MergeBy = false, false, nil
	}
	return e
}

func (j *Job) view(file format.File) format.View {
	options := j.FormatOptions
	options.Filename = j.Filename
	return file.Format.View(file.Document, options)
}

// merge applies the layer with this index.
func (e *editor) merge(l layer, index int) error {
	e.language, e.merger.Warnings = l.language, append(e.merger.Warnings, l.warnings...)
	if !e.job.Compat && mixesKinds(l.documents, e.merger.Roots[0]) {
		e.merger.Warnings = append(e.merger.Warnings, format.Warning{Text: "the documents of a text layer differ in kind, yet all merge into one document; " +
			"give each a $match, with $default to add it as a document of its own"})
	}
	for _, document := range l.documents {
		if l.language == "" {
			document = e.inOwnTerms(document)
		}
		if err := e.merger.Apply(document, index); err != nil {
			return e.job.inLayer(index, err)
		}
	}
	return nil
}

// inOwnTerms returns a layer of data as the file's format takes it.
func (e *editor) inOwnTerms(data *tree.Node) *tree.Node {
	data = e.merger.View.Layer(data, e.merger.Roots[0])
	if e.job.Compat {
		return compat.WithoutSets(data)
	}
	return data
}

// finish has the file's own rules look over the edits, and makes them.
func (e *editor) finish() error {
	warnings, err := e.merger.View.Review(e.merger.Roots[0])
	if err != nil {
		return inContent(err)
	}
	e.merger.Warnings = append(e.merger.Warnings, warnings...)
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

// followAliases splices between layers, since aliases follow their anchors only in the text.
func (e *editor) followAliases() ([]*tree.Node, error) {
	before := e.file.Text
	if err := e.splice(); err != nil {
		return nil, err
	}
	cost := len(before)
	if e.file.Text == before {
		cost /= 8 // it was not parsed again
	}
	return e.file.Roots(), e.job.Budget.SpendOnParse(cost)
}

// warnings returns each warning once, though a layer may have been applied again.
func (e *editor) warnings() []format.Warning {
	seen := map[format.Warning]bool{}
	return slices.DeleteFunc(e.merger.Warnings, func(warning format.Warning) bool {
		warning.Layer = 0
		repeated := seen[warning]
		seen[warning] = true
		return repeated
	})
}
