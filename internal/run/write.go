package run

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/internal/request"
	"github.com/inlay-config/inlay/internal/safefile"
	"github.com/inlay-config/inlay/internal/safefile/mode"
)

// Before is what a file held, or why that is not known.
type Before struct {
	Exists  bool
	Content string
	Err     error
}

// writer does the jobs of a request as one batch.
type writer struct {
	request.Request
	batch *safefile.Batch
}

// writeFiles locks the files, plans each job, and then changes all the files or none.
func writeFiles(ctx context.Context, r request.Request) ([]Result, error) {
	files := make([]safefile.Options, len(r.Jobs))
	for i, job := range r.Jobs {
		files[i] = job.File
	}
	// The locks come before the reads, so that an edit starts from the last one's result.
	batch, err := safefile.Open(ctx, files, r.DryRun)
	if err != nil {
		return nil, err
	}
	defer batch.Close()

	w := writer{r, batch}
	results := make([]Result, len(r.Jobs))
	for i, job := range r.Jobs {
		if results[i], err = w.plan(job, batch.Writes[i]); err != nil {
			return nil, r.InItem(i, err)
		}
	}
	if err := batch.Commit(ctx); err != nil {
		return nil, err
	}
	for i, write := range batch.Writes {
		if outcome := write.Outcome(); outcome != nil {
			results[i].Written, results[i].Changed = outcome, outcome.Changed
			results[i].Warnings = append(results[i].Warnings, outcome.Warnings...)
		}
	}
	return results, nil
}

// plan renders a job from its Src as the earlier jobs leave it, and gives the result to its write.
func (w *writer) plan(job request.Job, write *safefile.Write) (Result, error) {
	if job.Src != "" {
		content, bits, err := w.batch.Read(job.Src, core.MaxSize)
		switch missing := errors.Is(err, fs.ErrNotExist); {
		case missing && job.SkipMissing:
			return Result{Job: job, Missing: true}, nil
		case missing && job.Create:
		case missing && job.InPlace:
			return Result{}, fmt.Errorf("%s does not exist: set create to start it, or skip_missing to leave it out", job.Src)
		case err != nil:
			return Result{}, explainRead(job.Src, err)
		case job.PreserveMode:
			write.Mode = mode.Exactly(bits)
		}
		job.Merge.Content = content
	}
	job.Merge.Included = included(job.Dest, w.batch.Read)
	result, err := render(job)
	if err != nil {
		return Result{}, err
	}
	before := Before{Exists: write.Exists()}
	if w.Diff || job.Compare == "data" {
		before.Content, before.Err = write.Content(core.MaxSize)
	}
	result.Before = before
	if w.Batch {
		if err := w.Budget.Spend(result.weight()); err != nil {
			return Result{}, err
		}
	}
	if write.Kept() {
		result.Changes = nil
		return result, nil
	}
	if job.Compare == "data" && before.Exists && before.Err == nil && core.SameData(job.Merge, result.Content, before.Content) {
		result.Content = before.Content
	}
	return result, write.Set(result.Content)
}

// weight returns about the bytes that a batch must hold for the result.
func (r *Result) weight() int {
	weight := max(len(r.Job.Merge.Content), len(r.Content), len(r.Before.Content)) + len(r.DataJSON) + len(r.DocumentsJSON)
	for _, warning := range r.Warnings {
		weight += len(warning)
	}
	for _, change := range r.Changes {
		for _, step := range change.Path {
			key, _ := step.(string)
			weight += 16 + len(key)
		}
	}
	return weight
}
