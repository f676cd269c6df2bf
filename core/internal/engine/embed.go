package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/table"
	"github.com/inlay-config/inlay/core/internal/merge"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// embed does $as: the string at a path goes the whole way of a document, as a job of its own.
func (e *editor) embed(text format.Text, given *merge.Embedding, path tree.Path) (merge.Embedded, error) {
	inner, err := e.job.innerJob(given.Format, path)
	if err != nil {
		return merge.Embedded{}, err
	}
	l, err := inner.readLayer(given.Layer, e.language)
	if err != nil {
		return merge.Embedded{}, outward(err, path, "the text under $merge")
	}
	// The text is parsed before the edit, and after it.
	if err := inner.Budget.SpendOnParse(2 * len(text.Content)); err != nil {
		return merge.Embedded{}, err
	}
	inner.Content = text.Content
	if text.Content == "" && e.job.Format.Generic && inner.Format.Name == e.job.Format.Name && setsTopKey(l) {
		// As in AWS's config, INI inside INI is keys with no section, on the lines below their own key.
		inner.Content, inner.NoDefaultSection = "\n", true
	}
	inner.KeepFloats = inner.KeepFloats && l.language == "" // text can spell 1.0
	outcome, err := inner.mergeInto(l)
	if err != nil {
		return merge.Embedded{}, inner.outward(err, path)
	}
	gainedLineEnd := strings.HasSuffix(outcome.Content, "\n") && !strings.HasSuffix(text.Content, "\n")
	if text.OneLine && (gainedLineEnd || text.Content == "" && outcome.Content != "") {
		outcome.Content = strings.TrimSuffix(outcome.Content, outcome.File.Text) + onOneLine(outcome.File) // with its byte order mark
	}
	if err := inner.Budget.Spend(len(outcome.Content)); err != nil {
		return merge.Embedded{}, err
	}
	return merge.Embedded{Text: outcome.Content, Changes: outcome.Changes, Warnings: outcome.Warnings}, nil
}

func setsTopKey(l layer) bool {
	for _, document := range l.documents {
		for entry := range document.Entries() {
			if entry.Value.IsScalar() {
				return true
			}
		}
	}
	return false
}

// innerJob returns a job in the named format that shares this one's options and budget.
func (j *Job) innerJob(name string, path tree.Path) (*Job, error) {
	f, known := table.Named(name)
	if !known {
		return nil, fault.At(path, "$as takes a config_type: %s", FormatNames())
	}
	inner := &Job{Format: f.Under(j.Compat), Options: j.Options, depth: j.depth + len(path)}
	if inner.depth >= tree.MaxDepth {
		return nil, fault.TooDeep(0)
	}
	inner.Siblings, inner.NoDefaultSection = nil, false
	if j.MergeBy != nil { // these two are then rules of the outer document
		inner.MergeBy, inner.ListExtend = nil, false
	}
	return inner, nil
}

// mergeInto is [Job.Run] for a layer that is read, and may be in another format's spelling.
func (j *Job) mergeInto(l layer) (Outcome, error) {
	source, err := Open(j.Format, j.Content)
	if err != nil {
		return Outcome{}, inContent(err)
	}
	translation := translator{to: j.Format}
	if l.language != "" && l.language != j.Format.Name && len(l.documents) > 0 {
		data, err := translation.translate(l.documents[0], nil)
		if err != nil {
			return Outcome{}, j.inLayer(0, err)
		}
		// It came as text, so config_template's conventions for data do not apply.
		f, _ := table.Named(j.Format.Name)
		l.documents[0] = f.View(source.Document, j.FormatOptions).Layer(data, source.Roots()[0])
	}
	outcome, err := j.edit(source, []layer{l})
	outcome.Warnings = append(translation.warnings, outcome.Warnings...)
	return outcome, err
}

// outward returns a fault of this inner job as one of the job around it.
func (j *Job) outward(err error, path tree.Path) error {
	moved := outward(err, path, "this "+j.Format.Name+" text")
	if isInContent(err) {
		return inContent(moved)
	}
	return moved
}

// outward moves a fault in a text to the path of that text. Its line is not one of the file's.
func outward(err error, path tree.Path, text string) error {
	f := fault.From(err)
	moved := *f
	moved.Line, moved.Path, moved.Syntax = 0, slices.Concat(path, f.Path), false
	if f.TypeArgument != "" {
		moved.TypeArgument = "$as"
	}
	if f.Line > 0 {
		place := fmt.Sprintf("on line %d of %s", f.Line, text)
		if len(f.Path) > 0 {
			place += ", at " + f.Path.String()
		}
		if f.Within != "" {
			place += ": " + f.Within
		}
		moved.Path, moved.Within = path, place
	}
	return &moved
}

// onOneLine returns a new document with no line end, if it holds the same data like that.
func onOneLine(file format.File) string {
	short := strings.TrimSuffix(file.Text, "\n")
	if file.Format.OneLine != nil {
		short = file.Format.OneLine(file.Roots()[0])
	}
	if !SameData(file.Format, file.Text, short) {
		return file.Text
	}
	return short
}

// FormatNames returns every config_type, in a phrase.
func FormatNames() string {
	var names []string
	for _, f := range table.All() {
		names = append(names, f.Name)
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}
