package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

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

// writer does the tasks of a request as one batch.
type writer struct {
	request.Request
	batch *safefile.Batch
	disks disks
	// jobs holds those that write each file, and others the writes to the files that
	// may have a conflict to resolve. Both go by the names on this host.
	jobs   map[string][]request.Job
	others map[string]*safefile.Write
	// unlocked are the files with such a conflict that the batch lacks.
	unlocked []string
	// backups are the real paths of those that the batch will make.
	backups []string
}

// writeFiles changes all the files or none. Which others must change too shows only once the first
// are read, so it then starts again with those: to take one more lock could end in a deadlock.
func writeFiles(ctx context.Context, r request.Request, tasks []task) ([]Result, error) {
	const attempts = 5
	var others []string
	for range attempts {
		w := &writer{Request: r, disks: disks{}, jobs: map[string][]request.Job{}, others: map[string]*safefile.Write{}}
		results, err := w.write(ctx, tasks, others)
		if err != nil || w.unlocked == nil {
			return results, err
		}
		others = slices.Compact(slices.Sorted(slices.Values(append(others, w.unlocked...))))
	}
	return nil, errors.New("the files with conflicts never stop changing: stop what writes to them, then try again")
}

// write locks the files, plans each task, and commits unless a file to change is not among them.
func (w *writer) write(ctx context.Context, tasks []task, others []string) (results []Result, err error) {
	var files []safefile.Options
	for _, t := range tasks {
		files = append(files, t.File)
	}
	for _, other := range others {
		files = append(files, safefile.Options{Path: other, InPlace: true, Optional: true})
	}
	// The locks come before the reads, so that an edit starts from the last one's result.
	if w.batch, err = safefile.Open(ctx, files, w.DryRun); err != nil {
		return nil, err
	}
	defer w.batch.Close()
	for i, other := range others {
		w.others[other] = w.batch.Writes[len(tasks)+i]
	}
	if results, err = w.planAll(ctx, tasks); err != nil || w.unlocked != nil {
		return nil, err
	}
	if err := w.batch.Commit(ctx); err != nil {
		return nil, err
	}
	for i := range results {
		results[i].noteOutcome()
	}
	return results, nil
}

// planAll judges the conflicts last, by the final content of all the files.
func (w *writer) planAll(ctx context.Context, tasks []task) ([]Result, error) {
	results := make([]Result, len(tasks))
	for _, step := range []func(i int) error{
		func(i int) (err error) { results[i], err = w.plan(tasks[i], w.batch.Writes[i]); return err },
		func(i int) error { return w.resolve(&results[i], results) },
		func(i int) error { w.planBackups(results[i]); return nil },
		func(i int) error { return w.explainBackup(results[i].holdInForce()) },
	} {
		for i, t := range tasks {
			if err := context.Cause(ctx); err != nil {
				return nil, err
			}
			if err := step(i); err != nil {
				return nil, t.explain(w.Request, err)
			}
		}
	}
	return results, nil
}

// noteOutcome adds what the commit did.
func (r *Result) noteOutcome() {
	if r.write != nil {
		r.Written = r.write.Outcome()
	}
	if r.Written != nil {
		r.Changed, r.Warnings = r.Written.Changed, append(r.Warnings, r.Written.Warnings...)
	}
	for i := range r.Others {
		r.Others[i].noteOutcome()
		r.Changed, r.Warnings = r.Changed || r.Others[i].Changed, append(r.Warnings, r.Others[i].Warnings...)
	}
}

// plan renders a task from its Src as the earlier ones leave it, and gives the result to its write.
func (w *writer) plan(t task, write *safefile.Write) (Result, error) {
	files := w.disks.at(t.Root)
	if err := t.relocate(files); err != nil {
		return Result{}, err
	}
	switch found, err := w.readSource(&t, write); {
	case err != nil:
		return Result{}, err
	case !found:
		skipped := Result{Job: t.Job, Item: t.item, Missing: true}
		skipped.Warnings = t.Warnings
		return skipped, nil
	}
	result, err := render(t, files)
	if err != nil {
		return Result{}, err
	}
	before := Before{Exists: write.Exists()}
	if w.Diff || t.Compare == "data" {
		before.Content, before.Err = write.Content(core.MaxSize)
	}
	if bits := t.Merge.Format.NewFileMode(); bits != 0 && t.Create && !before.Exists && write.Mode == nil {
		write.Mode = mode.Exactly(mode.Bits(bits))
	}
	result.Before, result.write, result.isKept = before, write, write.Kept()
	if w.Batch || t.isMatch {
		if err := w.Budget.Spend(result.weight()); err != nil {
			return Result{}, err
		}
	}
	if result.isKept {
		result.Changes = nil
		return result, nil
	}
	if t.Compare == "data" && before.Exists && before.Err == nil && core.SameData(t.Merge, result.Content, before.Content) {
		result.Content = before.Content
	}
	if t.realDest != "" { // or else no family can reach it either
		files.Plan(t.realDest, result.Content)
		onHost := files.OnHost(t.realDest)
		w.jobs[onHost] = append(w.jobs[onHost], result.Job)
	}
	return result, write.Set(result.Content)
}

// readSource gives a task the content of its Src. It reports false for one that is to be skipped.
func (w *writer) readSource(t *task, write *safefile.Write) (found bool, err error) {
	if t.Src == "" {
		return true, nil
	}
	if t.isMatch {
		if info, err := w.disks.at(t.Root).Trust(t.Src); err != nil || t.follows && !write.Is(info) {
			return false, cmp.Or(err, errChanged(t.Src))
		}
	}
	content, bits, err := w.batch.Read(t.srcOnHost, core.MaxSize)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case missing && t.SkipMissing:
		return false, nil
	case missing && t.Create:
	case missing && t.InPlace && strings.Contains(t.Src, "*"):
		return false, fmt.Errorf("%s does not exist: %s", t.Src, starInPath)
	case missing && t.InPlace:
		return false, fmt.Errorf("%s does not exist: set create to start it, or skip_missing to leave it out", t.Src)
	case err != nil:
		return false, explainRead(t.Src, err)
	case t.PreserveMode:
		write.Mode = mode.Exactly(bits)
	}
	t.Merge.Content = content
	return true, nil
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
