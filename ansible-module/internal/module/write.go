package module

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/inlay-config/inlay/ansible-module/internal/request"
	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/internal/safefile"
	"github.com/inlay-config/inlay/internal/safefile/mode"
)

// writer does the jobs of a request as one batch.
type writer struct {
	request.Request
	batch *safefile.Batch
}

// plan is what is known of a job before the commit.
type plan struct {
	reply Reply
	// written is false for a file that is skipped, or kept as it is.
	written bool
	text    Diff
}

// writeFiles returns a reply for each job.
func writeFiles(r request.Request) ([]Reply, error) {
	// An interrupt ends the run as an error does, so nothing is made on disk before one can be heard.
	ctx, listening := listenForInterrupt()
	files := make([]safefile.Options, len(r.Jobs))
	for i, job := range r.Jobs {
		files[i] = job.File
		if job.File.MakeParents {
			<-listening
		}
	}
	// The locks come before the reads, so that an edit starts from the last one's result.
	batch, err := safefile.Open(ctx, files, r.DryRun)
	if err != nil {
		return nil, err
	}
	defer batch.Close()

	w := writer{r, batch}
	plans := make([]plan, len(r.Jobs))
	for i, job := range r.Jobs {
		if plans[i], err = w.plan(job, batch.Writes[i]); err != nil {
			return nil, r.Blame(i, err)
		}
	}
	<-listening
	if err := batch.Stage(ctx); err != nil {
		return nil, err
	}
	if err := batch.Commit(ctx); err != nil {
		return nil, err
	}
	replies := make([]Reply, len(plans))
	for i, planned := range plans {
		replies[i] = w.reply(r.Jobs[i], planned, batch.Writes[i].Outcome())
	}
	return replies, nil
}

// plan renders a job, and gives the result to its write.
func (w *writer) plan(job request.Job, write *safefile.Write) (plan, error) {
	switch err := w.readSource(&job, write); {
	case errors.Is(err, fs.ErrNotExist) && job.SkipMissing:
		return plan{reply: Reply{Skipped: true, Changes: []Change{}}}, nil
	case errors.Is(err, fs.ErrNotExist) && job.Create:
	case errors.Is(err, fs.ErrNotExist) && job.InPlace:
		return plan{}, fmt.Errorf("%s does not exist: set create to start it, or skip_missing to leave it out", job.Src)
	case err != nil:
		return plan{}, err
	}
	job.Merge.Included = included(job.Dest, w.readIncluded)
	content, reply, err := render(job)
	if err != nil {
		return plan{}, err
	}
	before := previous{exists: write.Exists()}
	if w.Diff || job.Compare == "data" {
		before.content, before.err = write.Content(core.MaxSize)
	}
	if w.Batch {
		if err := w.Budget.Spend(max(len(job.Merge.Content), len(content), len(before.content)) + reply.weight()); err != nil {
			return plan{}, err
		}
	}
	if write.Kept() {
		reply.Changes = []Change{}
		return plan{reply: reply}, nil
	}
	if job.Compare == "data" && before.exists && before.err == nil && core.SameData(job.Merge, content, before.content) {
		content = before.content
	}
	planned := plan{reply: reply, written: true}
	if w.Diff {
		planned.text = textDiff(job.Dest, before, content, w.DiffLimit)
	}
	return planned, write.Set(content)
}

// readSource reads Src as the earlier jobs leave it.
func (w *writer) readSource(job *request.Job, write *safefile.Write) error {
	if job.Src == "" {
		return nil
	}
	content, bits, err := w.batch.Read(job.Src, core.MaxSize)
	if err != nil {
		return explainRead(job.Src, err)
	}
	job.Merge.Content = content
	if job.PreserveMode {
		write.Mode = mode.Exactly(bits)
	}
	return nil
}

func (w *writer) readIncluded(path string, limit int64) (string, error) {
	content, _, err := w.batch.Read(path, limit)
	return content, err
}

func (w *writer) reply(job request.Job, planned plan, outcome safefile.Outcome) Reply {
	reply := planned.reply
	reply.Dest, reply.Path, reply.Src = job.Dest, job.Dest, cmp.Or(job.Src, job.Source)
	if planned.written {
		reply.describe(outcome)
	}
	if w.Diff {
		reply.Diff = diff(job.Dest, outcome, planned.text)
	}
	return reply
}
