package run

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/disk"
	"github.com/inlay-config/inlay/internal/request"
)

// familyOf returns the family of a task's file, or nil if the task is to know nothing of its place.
func (t *task) familyOf(merge core.Request, files *disk.Disk) *core.Family {
	// config_template knew one file at a time.
	isAlone := files == nil || merge.Compat && t.Conflicts == ""
	if merge.Format == "" || isAlone && !t.Effective {
		return nil
	}
	if t.Effective {
		merge.Schema = value.Value{} // which judges the family instead
	}
	if files == nil || t.Conflicts == request.Ignore {
		return core.NewFamily(merge, nil)
	}
	family := files.Cache.NewFamily(merge)
	family.AllKeys = t.asksForAllKeys()
	return family
}

// holdInForce reports a result's conflicts as its job asks, and reads what is in force. The disk must have every result by now.
func (r *Result) holdInForce() error {
	if r.family == nil {
		return nil
	}
	isStrict := r.Job.IsStrict()
	if r.Job.Conflicts != request.Ignore && !r.isKept && (!r.Job.Merge.Compat || r.Job.Conflicts != "") {
		conflicts, unreadable := r.family.Conflicts()
		switch conflicts = firstOf(conflicts); {
		case !isStrict && errors.Is(unreadable, disk.ErrTooMuch):
			r.Warnings = append(append(r.Warnings, conflicts...), "cannot tell what is in force: "+disk.ErrTooMuch.Error())
		case !isStrict:
			r.Warnings = append(r.Warnings, conflicts...)
		case len(conflicts) > 0:
			return errors.New(strings.Join(conflicts, "\n"))
		case unreadable != nil:
			return unreadable
		}
	}
	if !r.Job.Effective {
		return nil
	}
	effective, err := r.family.Effective(r.Job.Merge.Schema)
	switch {
	case err != nil:
		return err
	case effective.Warning != "" && isStrict:
		return errors.New(effective.Warning)
	case effective.Warning != "":
		r.Warnings = append(r.Warnings, effective.Warning)
	}
	r.Data, r.Sources = effective.Data, append([]core.Source{}, effective.Sources...)
	if r.Job.Key != "" {
		r.Values, err = r.family.Get(r.Job.Key)
		return err
	}
	return r.encodeData()
}

// firstOf keeps a long list of conflicts readable.
func firstOf(conflicts []string) []string {
	const most = 100
	if len(conflicts) <= most {
		return conflicts
	}
	return append(conflicts[:most], fmt.Sprintf("there are %d more conflicts", len(conflicts)-most))
}

// resolve plans the repairs of one result's conflicts. Those in files that are not locked go to w.unlocked instead.
func (w *writer) resolve(result *Result, results []Result) error {
	if result.Job.Conflicts != request.Resolve || result.family == nil || result.isKept {
		return nil
	}
	var batch []*core.Family
	for _, other := range results {
		if other.family != nil && w.disks.at(other.Job.Root) == w.disks.at(result.Job.Root) && !other.isKept {
			batch = append(batch, other.family)
		}
	}
	repairs, err := result.family.Resolve(batch...)
	if err != nil {
		return err
	}
	for _, repair := range repairs {
		if err := w.repair(result, repair); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) repair(result *Result, repair core.Repair) error {
	files := w.disks.at(result.Job.Root)
	realPath, err := files.RealPath(repair.Path)
	if err != nil {
		return err
	}
	onHost := files.OnHost(realPath)
	before, _ := files.ReadFile(repair.Path)
	for _, job := range w.jobs[onHost] {
		switch {
		case !job.InPlace:
			return fmt.Errorf("%s has a conflict, and another item of the batch writes that file anew; change that item", repair.Path)
		case accepts(job, before) && !accepts(job, repair.Content):
			return fmt.Errorf("%s has a conflict, and another item of the batch needs that line; make the two agree", repair.Path)
		}
	}
	info, err := files.Trust(repair.Path, repair.Includers...)
	if err != nil && !errors.Is(err, fs.ErrNotExist) { // as one that this batch creates is
		return fmt.Errorf("cannot resolve a conflict: %w", err)
	}
	files.Plan(realPath, repair.Content)
	write := w.others[onHost]
	switch {
	case write == nil:
		w.unlocked = append(w.unlocked, onHost)
		return nil
	case info != nil && !write.Is(info):
		return errChanged(repair.Path)
	}
	write.Backup, write.UnsafeWrites = write.Backup || result.Job.File.Backup, result.Job.File.UnsafeWrites
	other := Result{Job: request.Job{Dest: repair.Path, Root: result.Job.Root}, Before: Before{Exists: true, Content: before}, write: write}
	other.Content = repair.Content
	result.Others = append(result.Others, other)
	return write.Set(repair.Content)
}

// accepts reports whether a job would leave a text as it is. One with a $default or a schema may need a line that it never set.
func accepts(job request.Job, text string) bool {
	job.Merge.Content = text
	result, err := core.Render(job.Merge)
	return err == nil && result.Content == text
}

// planBackups puts a result's backups on the disk, since an include such as conf.d/* reads their old lines too.
func (w *writer) planBackups(result Result) {
	if result.write == nil {
		return
	}
	files := w.disks.at(result.Job.Root)
	if name, content := result.write.PlannedBackup(core.MaxSize); name != "" {
		if place, err := files.Place(files.Inside(fromWorkingFolder(name))); err == nil {
			files.Plan(place, content)
			w.backups = append(w.backups, place)
		}
	}
	for _, other := range result.Others {
		w.planBackups(other)
	}
}

// explainBackup gives the remedy for a conflict in a file that does not exist yet.
func (w *writer) explainBackup(err error) error {
	for _, backup := range w.backups {
		if err != nil && strings.Contains(err.Error(), path.Base(backup)) {
			return fmt.Errorf("the program would read the backup %s too, and use its old lines: turn backup off, or narrow the include", backup)
		}
	}
	return err
}

func errChanged(file string) error {
	return fmt.Errorf("another program changed the way to %s during the edit: try again", file)
}
