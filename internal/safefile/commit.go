package safefile

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/inlay-config/inlay/internal/safefile/chattr"
)

// Commit stages what the writes have set, and puts it into place. If one file fails,
// it puts the others back.
func (b *Batch) Commit(ctx context.Context) error {
	err := b.stage(ctx)
	if err != nil || b.dryRun {
		return err
	}
	changed := b.targetsThat(func(t *target) bool { return t.changed })
	if err := each(changed, (*target).checkUnchanged); err != nil {
		return err
	}
	// From here on an interrupt waits for the end.
	if err := context.Cause(ctx); err != nil {
		return err
	}
	defer syncDirectories(changed)
	var undos []func() error
	for _, t := range changed {
		undo, err := t.install()
		if err != nil {
			return errors.Join(err, putBack(changed, undos))
		}
		t.committed, undos = true, append(undos, undo)
	}
	for _, t := range changed {
		t.finish()
	}
	return nil
}

// checkUnchanged refuses a file that another program has changed since it was read.
func (t *target) checkUnchanged() error {
	if !t.sameFile() || !t.sameMetadata() || t.inPlace && !t.sameContent() {
		return fmt.Errorf("another program changed %s during the edit, and that change was kept: try again", t.path)
	}
	return nil
}

// install changes the file, touching only what differs, and returns the way back.
func (t *target) install() (undo func() error, err error) {
	if !t.replaced {
		change := func(from, to Metadata) error {
			return t.whileUnsealed(from.Flags, func() error { return t.setOldMetadata(from, to) })
		}
		return func() error { return change(t.want, t.current) }, change(t.current, t.want)
	}
	if t.draft != nil {
		err := t.whileUnsealed(t.current.Flags, func() error { return t.draft.rename(t.path) })
		if !t.mayRewrite(err) {
			return t.restore, err
		}
	}
	return t.installInPlace()
}

// restore undoes a rename.
func (t *target) restore() error {
	if t.info == nil {
		return os.Remove(t.path)
	}
	name := t.undoFile
	t.undoFile = "" // if the rename fails, it is the only copy
	err := os.Rename(name, t.path)
	if err != nil || t.current.Flags&chattr.Sealing == 0 {
		return err
	}
	handle, _, err := openRegular(t.path, 0)
	if err != nil {
		return err
	}
	defer handle.Close()
	return seal(handle, t.current.Flags)
}

// putBack undoes the first targets, and reports those that stay changed.
func putBack(targets []*target, undos []func() error) error {
	var failures []error
	for i, undo := range slices.Backward(undos) {
		err := undo()
		if err != nil {
			failures = append(failures, fmt.Errorf("%s could not be put back, so look at it: %w", targets[i].path, err))
		}
		targets[i].committed = err != nil
	}
	return errors.Join(failures...)
}

// finish seals a renamed file, and notes the metadata that it ends with. All the
// files are in place by now, so a failure is no longer an error.
func (t *target) finish() {
	if t.draft == nil || !t.draft.renamed {
		return
	}
	if err := seal(t.draft.File, t.want.Flags); err != nil {
		t.warnings = append(t.warnings, explain("set the attributes of", t.path, err).Error())
	}
	if after, err := inspect(t.draft.File); err == nil {
		t.want = after
	}
}

func syncDirectories(targets []*target) {
	synced := map[string]bool{}
	for _, t := range targets {
		directory := directoryOf(t.path)
		if t.replaced && !synced[directory] {
			synced[directory] = true
			syncDirectory(directory)
		}
	}
}
