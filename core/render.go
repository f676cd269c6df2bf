package core

import (
	"github.com/inlay-config/inlay/core/internal/engine"
	"github.com/inlay-config/inlay/core/internal/family"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/table"
)

// Render returns the document with its placeholders filled and its layers
// merged. It returns everything or nothing; the error is an [*Error].
func Render(request Request) (Result, error) {
	outcome, err := request.run()
	return newResult(outcome), err
}

// run has the engine do the request. After an error the outcome is empty.
func (r Request) run() (engine.Outcome, error) {
	job, err := r.job()
	if err != nil {
		return engine.Outcome{}, err
	}
	run := job.Run
	if r.Included != nil {
		run = r.withIncluded(job)
	}
	outcome, err := run()
	if err != nil {
		return engine.Outcome{}, r.newError(err)
	}
	return outcome, nil
}

func (r Request) job() (*engine.Job, error) {
	f, known := table.Named(string(r.Format))
	if !known {
		return nil, &Error{Argument: "config_type", Message: "it must be " + engine.FormatNames()}
	}
	job := &engine.Job{
		Format: f, Content: r.Content, Data: r.Data, Filename: r.Filename,
		Vars: r.Vars, Layers: r.Layers, Overrides: r.Overrides, Schema: r.Schema, Options: r.withDefaults(),
	}
	for _, name := range r.LayerFormats {
		job.LayerFormats = append(job.LayerFormats, string(name))
	}
	for _, edit := range r.Edits {
		job.Edits = append(job.Edits, engine.Edit(edit))
	}
	return job, nil
}

// withIncluded returns a job's Run, which also warns of the conflicts in the files of [Request.Included].
func (r Request) withIncluded(job *engine.Job) func() (engine.Outcome, error) {
	member := engine.Member{Job: job, Included: func(pattern string) (files []family.File) {
		for _, file := range r.Included(pattern) {
			files = append(files, family.File{Path: file.Name, Content: file.Content})
		}
		return files
	}}
	return func() (engine.Outcome, error) {
		outcome, err := member.Run()
		conflicts, _ := member.Conflicts()
		for _, conflict := range conflicts {
			outcome.Warnings = append(outcome.Warnings, format.Warning{Text: conflict})
		}
		return outcome, err
	}
}

func newResult(outcome engine.Outcome) Result {
	result := Result{Content: outcome.Content}
	for _, warning := range outcome.Warnings {
		result.Warnings = append(result.Warnings, warning.Text)
		if warning.Advisory {
			result.Advisory = append(result.Advisory, warning.Text)
		}
	}
	for _, change := range outcome.Changes {
		result.Changes = append(result.Changes, Change{Path(change.Path), Action(change.Action), change.Layer})
	}
	return result
}
