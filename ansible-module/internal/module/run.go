// Package module carries out a request: it reads the documents, has the core
// render them, and writes or returns the results.
package module

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"unicode/utf8"

	"github.com/inlay-config/inlay/ansible-module/internal/heap"
	"github.com/inlay-config/inlay/ansible-module/internal/request"
	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/arguments"
	"github.com/inlay-config/inlay/internal/safefile"
)

// Run does what r asks, and returns the reply. After an error, no file has changed.
func Run(r request.Request) (any, error) {
	if r.Userdata.Kind() != value.KindNull {
		return buildUserdata(r.Userdata)
	}
	var largest int64
	for i := range r.Jobs {
		job := &r.Jobs[i]
		if err := settle(job); err != nil {
			return nil, r.Blame(i, err)
		}
		largest = max(largest, documentSize(*job))
	}
	heap.Expect(largest)

	if !r.Batch && r.Jobs[0].Dest == "" {
		return answer(r.Jobs[0])
	}
	replies, err := writeFiles(r)
	switch {
	case err != nil:
		return nil, err
	case r.Batch:
		return newBatchReply(replies), nil
	}
	return replies[0], nil
}

// documentSize is 0 for a file that will be refused.
func documentSize(job request.Job) int64 {
	if info, err := os.Stat(job.Src); err == nil && info.Size() <= core.MaxSize {
		return info.Size()
	}
	return int64(len(job.Merge.Content))
}

func buildUserdata(given value.Value) (value.Value, error) {
	outcome := arguments.Userdata.Run(given)
	unchanged := []value.Entry{{Key: "changed", Value: value.Bool(false)}}
	return value.Map(append(unchanged, outcome.Outputs.Entries()...)...), outcome.Err()
}

// answer does a job that writes no file.
func answer(job request.Job) (Reply, error) {
	if job.Src != "" {
		content, info, err := safefile.Read(job.Src, core.MaxSize)
		switch {
		case job.Inspect && errors.Is(err, fs.ErrNotExist):
			return Reply{Data: []byte("{}"), Exists: new(false)}, nil
		case err != nil:
			return Reply{}, explainRead(job.Src, err)
		case !job.Inspect && !utf8.ValidString(content):
			return Reply{}, notUTF8(job)
		case job.Fetch:
			status := newStatus(safefile.MetadataOf(info), info.Size())
			return Reply{Content: &content, Src: job.Src, Status: status, Mtime: info.ModTime().Unix()}, nil
		}
		job.Merge.Content, job.Merge.Included = content, included(job.Src, readFromDisk)
	}
	content, reply, err := render(job)
	switch {
	case err != nil:
		return Reply{}, err
	case job.Inspect:
		reply.Exists = new(true)
	case job.Merge.Data.Kind() != value.KindNull:
		reply.Content, reply.Changed = &content, len(reply.Changes) > 0
	default:
		reply.Content, reply.Changed = &content, content != job.Merge.Content
	}
	return reply, nil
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
