package run

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/disk"
	"github.com/inlay-config/inlay/internal/request"
	"github.com/inlay-config/inlay/internal/safefile"
)

// complete adds the full names of a task's files, and the format that they imply. That stays empty for a copy of plain text.
func (t *task) complete(files *disk.Disk) error {
	byExtension, fallback := formatsOf(t.Dest, t.ResultName, t.Src, t.Template)
	if !t.isMatch {
		t.Src, t.Dest = expand(t.Job, t.Src), expand(t.Job, t.Dest)
	}
	err := t.completeDest(files)
	if err == nil {
		err = t.locate(files)
	}
	if err != nil || t.Fetch || t.Verbatim {
		return err
	}
	merge := &t.Merge
	merge.Filename = cmp.Or(t.fullName(t.Dest, files), t.ResultName, t.fullName(t.Src, files), t.Template)
	if t.IsTyped {
		byExtension = byExtension.Narrow(merge.Filename)
	}
	merge.Format = cmp.Or(merge.Format, byExtension)
	dialect := cmp.Or(core.DialectOf(merge.Filename), core.DialectOf(t.fullName(t.Src, files)), core.DialectOf(t.Template))
	if merge.Format == "" && t.AnyText && !t.needsFormat() && (dialect == "" || !t.asksForAllKeys()) {
		return nil
	}
	merge.Format = cmp.Or(merge.Format, dialect, fallback)
	if merge.Format == "" {
		return errUnknownKind(merge.Filename)
	}
	if t.IsStrict() && dialect != "" && merge.Format != dialect {
		t.warn(fmt.Sprintf("conflicts goes by the rules of %s here, and may miss the files that the program reads; set config_type to %s", merge.Format, dialect))
	}
	t.Compare = cmp.Or(t.Compare, t.DefaultCompare)
	return nil
}

// formatsOf returns the first format that the extensions of some files name, and the first that is only a fallback.
func formatsOf(names ...string) (first, fallback core.Format) {
	for _, name := range names {
		if format := core.FormatOf(name); format.IsFallback() {
			fallback = cmp.Or(fallback, format)
		} else {
			first = cmp.Or(first, format)
		}
	}
	return first, fallback
}

// expand replaces the variables in a file's name, unless a shell has had its turn.
func expand(job request.Job, name string) string {
	if job.IsTyped {
		return name
	}
	return safefile.Expand(name)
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
		t.warn(starInPath)
	}
	return nil
}

// warn leaves alone the warnings of the job's other tasks.
func (t *task) warn(warning string) { t.Warnings = append(slices.Clip(t.Warnings), warning) }

const starInPath = "path holds a * and names no file; for every file that matches, give it as glob"

// locate finds the names by which this process reaches the files. Below a root it follows
// the links itself, since the system would let them lead out.
func (t *task) locate(files *disk.Disk) error {
	t.srcOnHost, t.File.Path, t.File.InPlace, t.follows = t.Src, t.Dest, t.Src == t.Dest, t.File.Follow
	if t.IsStrict() {
		// Two requests that each write one file of a family would each find no conflict in the other's.
		t.File.Guard = files.OnHost("/")
	}
	var errSrc, errDest error
	t.realSrc, errSrc = files.RealPath(t.absolute(t.Src))
	t.realDest, errDest = t.place(files)
	if t.Root == "" {
		return nil // the system reports what is wrong
	}
	pointee, errPointee := files.RealPath(t.Dest)
	t.srcOnHost = files.OnHost(t.realSrc)
	t.File.Path, t.File.Pointee, t.File.Follow = files.OnHost(t.realDest), files.OnHost(pointee), false
	return cmp.Or(errSrc, errDest, errPointee)
}

// relocate follows the links again, as the earlier tasks of a batch leave them. Dest is locked by now, and cannot move.
func (t *task) relocate(files *disk.Disk) error {
	if realDest, err := t.place(files); err == nil && realDest != t.realDest {
		return fmt.Errorf("an earlier item changes where the link %s leads: name %s itself, or give both the same value of follow", t.Dest, realDest)
	}
	if realSrc, err := files.RealPath(t.absolute(t.Src)); err == nil && realSrc != t.realSrc {
		t.srcOnHost = files.OnHost(realSrc)
	}
	return nil
}

// place returns the real path that a write to Dest changes. A link that points nowhere is not followed.
func (t *task) place(files *disk.Disk) (string, error) {
	if t.follows && files.Exists(t.absolute(t.Dest)) {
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

// absolute gives a name its directory. It keeps each "..", which only the disk can follow.
func (t *task) absolute(name string) string {
	if name != "" && t.Root != "" {
		return "/" + strings.TrimPrefix(name, "/")
	}
	return fromWorkingFolder(name)
}

func fromWorkingFolder(name string) string {
	if name == "" || path.IsAbs(name) {
		return name
	}
	folder, err := os.Getwd()
	if err != nil {
		return name
	}
	return folder + "/" + name
}

// fullName returns the name that may imply a dialect and a family, or "" for "".
func (t *task) fullName(name string, files *disk.Disk) string {
	if name == "" {
		return ""
	}
	return files.Clean(t.absolute(name))
}
