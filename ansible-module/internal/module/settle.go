package module

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/inlay-config/inlay/ansible-module/internal/request"
	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/safefile"
)

// settle works out what depends on this machine: the files' full names, and the
// format that they imply. The format stays empty for a copy of plain text.
func settle(job *request.Job) error {
	byExtension := firstFormat(core.FormatOf, job.Dest, job.FormatOf, job.Src, job.Source)
	job.Src, job.Dest = safefile.Expand(job.Src), safefile.Expand(job.Dest)
	if err := settleDest(job); err != nil {
		return err
	}
	if job.Fetch || job.Finished {
		return nil
	}
	job.Merge.Filename = cmp.Or(absolute(job.Dest), job.FormatOf, absolute(job.Src), job.Source)
	job.Merge.Format = cmp.Or(job.Merge.Format, byExtension)
	if job.Merge.Format == "" && job.AnyText && !needsFormat(*job) {
		return nil
	}
	job.Merge.Format = cmp.Or(job.Merge.Format, firstFormat(core.DialectOf, job.Merge.Filename, absolute(job.Src), job.Source))
	if job.Merge.Format == "" {
		return errors.New("config_type is needed, since no file's name implies one: set it to one of " + formatNames())
	}
	job.Compare = cmp.Or(job.Compare, job.DefaultCompare)
	return nil
}

// settleDest adds the name within a directory.
func settleDest(job *request.Job) error {
	info, err := os.Stat(job.Dest)
	slash := strings.HasSuffix(job.Dest, "/")
	if slash || err == nil && info.IsDir() {
		source := cmp.Or(job.Source, job.Src)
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

func firstFormat(of func(string) core.Format, names ...string) (format core.Format) {
	for _, name := range names {
		format = cmp.Or(format, of(name))
	}
	return format
}

func formatNames() string {
	var names []string
	for _, format := range core.Formats() {
		names = append(names, string(format))
	}
	return strings.Join(names, ", ")
}

// absolute gives a name its directory, which may imply a dialect.
func absolute(path string) string {
	full, err := filepath.Abs(path)
	if path == "" || err != nil {
		return path
	}
	return full
}
