// Package run carries out a request: it reads the documents, has the core render
// them, and writes the results. It knows no frontend's form of reply.
package run

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"unicode/utf8"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/request"
	"github.com/inlay-config/inlay/internal/safefile"
)

// Result is what came of one job.
type Result struct {
	// Job has its files' full names, its format, and the document that was read.
	Job request.Job
	// Reading is the rendered document. It has data only if the job asks to read.
	core.Reading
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
}

// Jobs returns a result for each job of a request. After an error, no file has
// changed. Cancelling ctx is such an error, until the first file is replaced.
func Jobs(ctx context.Context, r request.Request) ([]Result, error) {
	for i := range r.Jobs {
		if err := complete(&r.Jobs[i]); err != nil {
			return nil, r.InItem(i, err)
		}
	}
	if r.Batch || r.Jobs[0].Dest != "" {
		return writeFiles(ctx, r)
	}
	result, err := withoutWriting(r.Jobs[0])
	return []Result{result}, errors.Join(err, context.Cause(ctx))
}

// withoutWriting does a job that has no Dest.
func withoutWriting(job request.Job) (Result, error) {
	var info fs.FileInfo
	if job.Src != "" {
		var err error
		job.Merge.Content, info, err = safefile.Read(job.Src, core.MaxSize)
		switch {
		case job.Inspect && errors.Is(err, fs.ErrNotExist):
			return Result{Job: job, Missing: true}, nil
		case err != nil:
			return Result{}, explainRead(job.Src, err)
		case !job.Inspect && !utf8.ValidString(job.Merge.Content):
			return Result{}, notUTF8(job)
		case job.Fetch:
			return Result{Job: job, SrcInfo: info}, nil
		}
		job.Merge.Included = included(job.Src, safefile.Read)
	}
	result, err := render(job)
	result.SrcInfo, result.Changed = info, result.Content != job.Merge.Content
	if job.Merge.Data.Kind() != value.KindNull { // there is no text to compare with
		result.Changed = len(result.Changes) > 0
	}
	return result, err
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
