package core

import (
	"github.com/inlay-config/inlay/core/internal/engine"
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
	f, known := table.Named(string(r.Format))
	if !known {
		return engine.Outcome{}, &Error{Argument: "config_type", Message: "it must be " + engine.FormatNames()}
	}
	outcome, err := r.job(f).Run()
	if err != nil {
		return engine.Outcome{}, r.newError(err)
	}
	return outcome, nil
}

func (r Request) job(f format.Format) *engine.Job {
	job := &engine.Job{
		Format: f, Content: r.Content, Data: r.Data, Filename: r.Filename,
		Vars: r.Vars, Layers: r.Layers, Overrides: r.Overrides, Schema: r.Schema, Options: r.withDefaults(),
	}
	if r.Included != nil {
		job.Included = func(pattern string) (files []format.Included) {
			for _, file := range r.Included(pattern) {
				files = append(files, format.Included(file))
			}
			return files
		}
	}
	return job
}

func newResult(outcome engine.Outcome) Result {
	result := Result{Content: outcome.Content, Warnings: outcome.Warnings}
	for _, change := range outcome.Changes {
		result.Changes = append(result.Changes, Change{Path(change.Path), Action(change.Action), change.Layer})
	}
	return result
}
