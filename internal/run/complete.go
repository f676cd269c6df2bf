package run

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/arguments"
	"github.com/inlay-config/inlay/internal/request"
	"github.com/inlay-config/inlay/internal/safefile"
)

// complete adds to a job what depends on this machine: its files' full names, and the
// format that they imply. The format stays empty for a copy of plain text.
func complete(job *request.Job) error {
	byExtension := cmp.Or(core.FormatOf(job.Dest), core.FormatOf(job.ResultName), core.FormatOf(job.Src), core.FormatOf(job.Template))
	job.Src, job.Dest = safefile.Expand(job.Src), safefile.Expand(job.Dest)
	err := completeDest(job)
	if err != nil || job.Fetch || job.Verbatim {
		return err
	}
	merge := &job.Merge
	merge.Filename = cmp.Or(absolute(job.Dest), job.ResultName, absolute(job.Src), job.Template)
	merge.Format = cmp.Or(merge.Format, byExtension)
	if merge.Format == "" && job.AnyText && !needsFormat(*job) {
		return nil
	}
	merge.Format = cmp.Or(merge.Format, core.DialectOf(merge.Filename), core.DialectOf(absolute(job.Src)), core.DialectOf(job.Template))
	if merge.Format == "" {
		return errors.New("config_type is needed, since no file's name implies one: set it to one of " + strings.Join(arguments.Formats(), ", "))
	}
	job.Compare = cmp.Or(job.Compare, job.DefaultCompare)
	return nil
}

// completeDest adds the source's name to a Dest that is a directory.
func completeDest(job *request.Job) error {
	info, err := os.Stat(job.Dest)
	slash := strings.HasSuffix(job.Dest, "/")
	if slash || err == nil && info.IsDir() {
		source := cmp.Or(job.Template, job.Src)
		if source == "" || job.InPlace {
			return fmt.Errorf("%s is a directory: name a file", job.Dest)
		}
		job.Dest = strings.TrimRight(job.Dest, "/") + "/" + filepath.Base(source)
		job.File.MakeParents = slash
	}
	job.File.Path, job.File.InPlace = job.Dest, job.Src == job.Dest
	return nil
}

// needsFormat reports that there is something to merge, compare, judge or read.
func needsFormat(job request.Job) bool {
	merge := job.Merge
	needed := len(merge.Layers) > 0 || merge.Compat || job.Compare == "data" || job.Read
	for _, v := range []value.Value{merge.Data, merge.Overrides, merge.Vars, merge.Schema} {
		needed = needed || v.Kind() != value.KindNull
	}
	return needed
}

// absolute gives a name its directory, which may imply a dialect.
func absolute(path string) string {
	full, err := filepath.Abs(path)
	if path == "" || err != nil {
		return path
	}
	return full
}
