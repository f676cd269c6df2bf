// Package run carries out a request: it reads the documents, has the core render
// them, and writes the results. It knows no frontend's form of reply.
package run

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"unicode/utf8"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/disk"
	"github.com/inlay-config/inlay/internal/request"
	"github.com/inlay-config/inlay/internal/safefile"
)

// Result is what came of one job.
type Result struct {
	// Job has its files' full names, its format, and the document that was read.
	Job request.Job
	// Reading is the rendered document. It has data only if the job asks to read.
	core.Reading
	// Values are those at the job's Key.
	Values []value.Value
	// Item is the index of its job in the request.
	Item int
	// Sources are the lines that make the data, if the job asks for what is in force.
	Sources []core.Source
	// Others are the other files that changed, to resolve conflicts. They have Job.Dest, Content, Before and Written.
	Others []Result
	// DataJSON and DocumentsJSON are that data encoded, which must succeed before any file changes.
	DataJSON, DocumentsJSON []byte
	// Changed reports that Dest changed or, without one, that the result differs from the document.
	Changed bool
	// Missing reports that nothing was done, since Src does not exist and the job allows that.
	Missing bool
	// SrcInfo describes Src, for a job with no Dest.
	SrcInfo fs.FileInfo
	// Written is what became of Dest. It is nil if Dest was skipped, or kept as it is.
	Written *safefile.Outcome
	// Before is what Dest held, if the request asks for a diff.
	Before Before

	// family is nil for a job that looks at no other file.
	family *core.Family
	// write is the batch's step for Dest. With isKept it leaves that as it is.
	write  *safefile.Write
	isKept bool
}

// Jobs returns a result for each job of a request, or for each file that its glob finds. After an
// error, no file has changed. Cancelling ctx is such an error, until the first file is replaced.
func Jobs(ctx context.Context, r request.Request) ([]Result, error) {
	tasks, err := tasksOf(r)
	switch {
	case err != nil:
		return nil, err
	case r.Batch || r.Jobs[0].Writes():
		return writeFiles(ctx, r, tasks)
	}
	var results []Result
	found := disks{}
	for _, t := range tasks {
		result, err := withoutWriting(t, found.at(t.Root))
		if err == nil && t.isMatch {
			err = r.Budget.Spend(result.weight())
		}
		if err = errors.Join(err, context.Cause(ctx)); err != nil {
			return nil, t.explain(r, err)
		}
		results = append(results, result)
	}
	return results, nil
}

// withoutWriting does a task that has no Dest.
func withoutWriting(t task, files *disk.Disk) (Result, error) {
	if t.isMatch {
		if _, err := files.Trust(t.Src); err != nil {
			return Result{}, err
		}
	}
	var info fs.FileInfo
	if t.Src == "" {
		files = nil
	} else {
		var err error
		t.Merge.Content, info, err = safefile.Read(t.srcOnHost, core.MaxSize)
		switch {
		case t.Inspect && errors.Is(err, fs.ErrNotExist):
			return notFound(t)
		case err != nil:
			return Result{}, explainRead(t.Src, err)
		case !t.Inspect && !utf8.ValidString(t.Merge.Content):
			return Result{}, notUTF8(t.Job)
		case t.Fetch:
			return Result{Job: t.Job, SrcInfo: info}, nil
		}
	}
	result, err := render(t, files)
	if err != nil {
		return Result{}, err
	}
	result.SrcInfo, result.Changed = info, result.Content != t.Merge.Content
	if t.Merge.Data.Kind() != value.KindNull { // there is no text to compare with
		result.Changed = len(result.Changes) > 0
	}
	if files != nil {
		realPath, _ := files.RealPath(t.Merge.Filename)
		files.Plan(realPath, result.Content)
	}
	err = result.holdInForce()
	return result, err
}

// notFound is the result of inspecting a file that does not exist.
func notFound(t task) (Result, error) {
	noFamily := t.Src + " does not exist, so what is in force is not known: name a file that the program reads"
	switch {
	case t.Effective && t.Merge.Schema.Kind() != value.KindNull: // an audit must not pass what it has not seen
		return Result{}, errors.New(noFamily)
	case strings.Contains(t.Src, "*"):
		t.warn(starInPath)
	case t.Effective:
		t.warn(noFamily)
	}
	result := Result{Job: t.Job, Missing: true}
	result.Warnings = t.Warnings
	return result, nil
}

func notUTF8(job request.Job) error {
	if job.Fetch {
		return fmt.Errorf("%s is not UTF-8, so Jinja cannot render it: convert it, or set render_template to false", job.Src)
	}
	return fmt.Errorf("%s holds bytes that are not UTF-8, which a JSON reply cannot carry: convert it, or give dest", job.Src)
}

func explainRead(path string, err error) error {
	if errors.Is(err, safefile.ErrTooLarge) {
		return fmt.Errorf("%s is larger than the limit of 32 MiB for a document: split it", path)
	}
	return err
}
