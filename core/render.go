package core

import (
	"errors"

	"github.com/inlay-config/inlay/core/internal/engine"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/table"
)

// Render returns the document with its placeholders filled and its layers
// merged. It returns everything or nothing; the error is an [*Error].
func Render(request Request) (Result, error) {
	return run(request, func(outcome engine.Outcome) (Result, error) { return newResult(outcome), nil })
}

// run has the engine do a request, and returns what finish makes of the outcome.
func run[T any](request Request, finish func(engine.Outcome) (T, error)) (result T, err error) {
	f, known := table.Named(string(request.Format))
	if !known {
		return result, unknownFormat()
	}
	defer func() {
		// A bug must reach the caller as a refusal. What it panicked with may hold a value.
		if recover() != nil {
			err = engine.In("content", errors.New("an internal fault stopped the edit, so nothing was changed; please report it as a bug"))
		}
		if err != nil {
			err = request.newError(err)
		}
	}()
	outcome, err := request.job(f).Run()
	if err != nil {
		return result, err
	}
	return finish(outcome)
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
