package run

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/arguments"
	"github.com/inlay-config/inlay/internal/disk"
	"github.com/inlay-config/inlay/internal/request"
	"github.com/inlay-config/inlay/internal/safefile"
)

// complete adds the full names of a task's files, and the format that they imply. That stays empty for a copy of plain text.
func (t *task) complete(files *disk.Disk) error {
	byExtension := cmp.Or(core.FormatOf(t.Dest), core.FormatOf(t.ResultName), core.FormatOf(t.Src), core.FormatOf(t.Template))
	if !t.isMatch {
		t.Src, t.Dest = safefile.Expand(t.Src), safefile.Expand(t.Dest)
	}
	err := t.completeDest(files)
	if err == nil {
		err = t.locate(files)
	}
	if err != nil || t.Fetch || t.Verbatim {
		return err
	}
	merge := &t.Merge
	merge.Filename = cmp.Or(t.absolute(t.Dest), t.ResultName, t.absolute(t.Src), t.Template)
	merge.Format = cmp.Or(merge.Format, byExtension)
	dialect := cmp.Or(core.DialectOf(merge.Filename), core.DialectOf(t.absolute(t.Src)), core.DialectOf(t.Template))
	if merge.Format == "" && t.AnyText && !t.needsFormat() && (dialect == "" || !t.asksForAllKeys()) {
		return nil
	}
	merge.Format = cmp.Or(merge.Format, dialect)
	if merge.Format == "" {
		return errors.New("config_type is needed, since no file's name implies one: set it to one of " + strings.Join(arguments.Formats(), ", "))
	}
	t.Compare = cmp.Or(t.Compare, t.DefaultCompare)
	return nil
}

// completeDest adds the source's name to a Dest that is a directory.
func (t *task) completeDest(files *disk.Disk) error {
	if t.Dest == "" {
		return nil
	}
	info, err := os.Stat(t.Dest)
	if t.Root != "" {
		info, err = files.Stat(t.Dest)
	}
	slash := strings.HasSuffix(t.Dest, "/")
	if slash || err == nil && info.IsDir() {
		source := cmp.Or(t.Template, t.Src)
		if source == "" || t.InPlace {
			return fmt.Errorf("%s is a directory: name a file", t.Dest)
		}
		t.Dest = strings.TrimRight(t.Dest, "/") + "/" + filepath.Base(source)
		t.File.MakeParents = slash
	}
	if t.InPlace && err != nil && strings.Contains(t.Dest, "*") {
		t.Warnings = append(slices.Clip(t.Warnings), starInPath)
	}
	return nil
}

const starInPath = "path holds a * and names no file; to edit every file that matches, give it as glob"

// locate finds the names by which this process reaches the files. Below a root it follows
// the links itself, since the system would let them lead out.
func (t *task) locate(files *disk.Disk) (err error) {
	t.srcOnHost, t.File.Path, t.File.InPlace, t.follows = t.Src, t.Dest, t.Src == t.Dest, t.File.Follow
	if t.Root == "" {
		return nil
	}
	src, err := files.RealPath(t.Src)
	t.srcOnHost = files.OnHost(src)
	if err != nil || t.Dest == "" {
		return err
	}
	place, err := t.place(files)
	pointee, loop := files.RealPath(t.Dest)
	t.File.Path, t.File.Pointee, t.File.Follow = files.OnHost(place), files.OnHost(pointee), false
	return cmp.Or(err, loop)
}

// place returns the real path that a write to Dest changes. A link that points nowhere is not followed.
func (t *task) place(files *disk.Disk) (string, error) {
	if _, err := files.Stat(t.absolute(t.Dest)); err == nil && t.follows {
		return files.RealPath(t.absolute(t.Dest))
	}
	return files.Place(t.absolute(t.Dest))
}

// needsFormat reports that there is something to merge, compare, judge or read.
func (t *task) needsFormat() bool {
	merge := t.Merge
	needed := len(merge.Layers) > 0 || merge.Compat || t.Compare == "data" || t.Read
	for _, v := range []value.Value{merge.Data, merge.Overrides, merge.Vars, merge.Schema} {
		needed = needed || v.Kind() != value.KindNull
	}
	return needed
}

// asksForAllKeys reports that the whole of a file that is written anew is to be in force.
func (t *task) asksForAllKeys() bool {
	return t.Dest != "" && !t.InPlace && t.Conflicts != "" && t.Conflicts != request.Ignore
}

// absolute gives a name its directory, which may imply a dialect.
func (t *task) absolute(name string) string {
	if name != "" && t.Root != "" {
		return path.Join("/", name)
	}
	full, err := filepath.Abs(name)
	if name == "" || err != nil {
		return name
	}
	return full
}
