// Package engine is the one way through a document: open, fill, merge, splice, check.
package engine

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/fill"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/merge"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/value"
)

const byteOrderMark = "\uFEFF"

// Job is a document and what to set in it.
type Job struct {
	Format format.Format
	// Content is the document as text. Data, unless null, is the document as data.
	Content string
	Data    value.Value
	// Filename is the path of the file that the result is for, if that is known.
	Filename string
	// Vars fills placeholders, unless it is null. Overrides follows the Layers.
	Vars      value.Value
	Layers    []value.Value
	Overrides value.Value
	// LayerFormats and Edits are those of the core's Request.
	LayerFormats []string
	Edits        []Edit
	// Schema, unless null, judges the result.
	Schema value.Value
	Options

	// depth runs on through the documents inside strings.
	depth int
}

// Options are those of a request, with the defaults filled in.
type Options struct {
	merge.Rules
	FormatOptions
	Compat bool
	// VariableStart and VariableEnd replace the braces of placeholders.
	VariableStart, VariableEnd string
}

// FormatOptions are those that the format heeds. [Job.Run] gives them their budget.
type FormatOptions = format.Options

// Outcome is a job's result.
type Outcome struct {
	// File is the result with its parse. Content is its text with the source's byte order mark.
	File     format.File
	Content  string
	Changes  []merge.Change
	Warnings []format.Warning
	// Edits is what the layers did to each key, in a file of statements.
	Edits []statement.Edit
}

// Open checks a text's size and encoding, and parses it less its byte order mark.
func Open(f format.Format, content string) (format.File, error) {
	if err := checkText(content, f.AnyBytes); err != nil {
		return format.File{}, err
	}
	return f.Open(strings.TrimPrefix(content, byteOrderMark))
}

// Run does the job, or nothing. Its error is an [*Error].
func (j *Job) Run() (_ Outcome, err error) {
	defer refuseOnPanic(&err)
	// All the limits come first, since they are quick to check.
	if err := j.checkInputs(); err != nil {
		return Outcome{}, err
	}
	judge, err := compileSchema(j.Schema, j.Format)
	if err != nil {
		return Outcome{}, In("schema", err)
	}
	j.Format, j.Budget = j.Format.Under(j.Compat), budget.New(len(j.Content))
	source, err := j.start(strings.TrimPrefix(j.Content, byteOrderMark))
	if err != nil {
		return Outcome{}, inContent(err)
	}
	layers, err := j.readLayers()
	if err != nil {
		return Outcome{}, err
	}
	outcome, err := j.edit(source, layers)
	if err != nil {
		return Outcome{}, err
	}
	if err := j.heedDialect(source, &outcome); err != nil {
		return Outcome{}, err
	}
	return outcome, validate(outcome.File, judge)
}

// edit merges the layers into the source, splices and checks.
func (j *Job) edit(source format.File, layers []layer) (Outcome, error) {
	editor := j.newEditor(source)
	for i, l := range layers {
		if err := editor.merge(l, i); err != nil {
			return Outcome{}, err
		}
	}
	if err := editor.mergeEdits(); err != nil {
		return Outcome{}, err
	}
	if err := editor.finish(); err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{File: editor.file, Content: editor.file.Text, Changes: editor.merger.Changes, Warnings: editor.warnings()}
	if view, has := editor.merger.View.(interface{ Edits() []statement.Edit }); has {
		outcome.Edits = view.Edits()
	}
	if strings.HasPrefix(j.Content, byteOrderMark) {
		outcome.Content = byteOrderMark + outcome.Content
		if j.Format.KeepsMark && len(layers) > 0 {
			outcome.Warnings = append(outcome.Warnings, format.Warning{
				Text: "this file starts with a byte order mark, which its program takes for part of line 1; save it without one",
			})
		}
	}
	return outcome, nil
}

// start returns the document that the layers apply to.
func (j *Job) start(content string) (format.File, error) {
	if j.Data.Kind() != value.KindNull {
		file, err := j.write(tree.FromValue(j.Data))
		if err != nil || j.Vars.Kind() == value.KindNull {
			return file, err
		}
		content = file.Text
	}
	if j.Vars.Kind() == value.KindNull {
		return j.Format.Open(content)
	}
	template := fill.Template{Format: j.Format, Text: content, Start: j.VariableStart, End: j.VariableEnd, Options: j.FormatOptions}
	return template.Fill(tree.FromValue(j.Vars))
}

// write returns a new document that holds data.
func (j *Job) write(data *tree.Node) (format.File, error) {
	empty, err := j.Format.Open("")
	if err != nil {
		return empty, err
	}
	if !j.Format.Untyped {
		return empty.ApplyAndVerify([]*tree.Node{data})
	}
	editor := j.newEditor(empty)
	if err := editor.merger.Apply(editor.inOwnTerms(data), 0); err != nil {
		return empty, err
	}
	file, err := empty.ApplyAndVerify(editor.merger.Roots)
	if err == nil {
		// What the dialect refuses in a layer is as wrong here. Its advice and its resets are for edits.
		_, err = editor.merger.View.Review(editor.merger.Roots[0])
	}
	return file, err
}
