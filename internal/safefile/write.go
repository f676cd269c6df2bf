package safefile

import (
	"io/fs"
	"os"
	"slices"
)

// Write is one step of a batch. The writes to one file apply in turn.
type Write struct {
	Options

	batch  *Batch
	target *target
	owner  ownership
	// set, changed and replaced are about this step alone.
	set, changed, replaced bool
	warnings               []string
}

// Exists reports whether the writes so far leave a regular file.
func (w *Write) Exists() bool { return w.target.exists() }

// Is reports whether the file that was locked is the one that info describes.
func (w *Write) Is(info fs.FileInfo) bool {
	return w.target.info != nil && os.SameFile(w.target.info, info)
}

// Content returns what the writes so far leave in the file, or "" if there is none.
func (w *Write) Content(limit int64) (string, error) { return w.target.read(limit) }

// Kept reports that the file exists and KeepExisting is set, so that Set does nothing.
func (w *Write) Kept() bool { return w.KeepExisting && (w.target.info != nil || w.target.written) }

// Set plans that the file gets this content, and the metadata of the options.
func (w *Write) Set(content string) error {
	t := w.target
	if w.Kept() {
		return nil
	}
	if !t.exists() {
		t.want.Context = t.newContext(w.Label)
	}
	want, err := w.wanted(t.want)
	if err != nil {
		return err
	}
	if t.written {
		w.replaced = content != t.content
	} else if w.replaced, err = t.oldDiffersFrom(content); err != nil {
		return err
	}
	w.set, w.changed = true, w.replaced || want != t.want || w.owner.pending

	t.inPlace = t.inPlace || w.InPlace && !t.written
	t.written, t.content, t.want, t.flags = true, content, want, t.flags.Then(w.Flags)
	t.backup = t.backup || w.Backup
	t.unsafeWrites = t.unsafeWrites || w.UnsafeWrites
	t.groupAsked = t.groupAsked || w.owner.gid != unchosen
	t.ownerPending = t.ownerPending || w.owner.pending
	known := slices.ContainsFunc(t.validators, func(c []string) bool { return slices.Equal(c, w.Validate) })
	if w.Validate != nil && !known {
		t.validators = append(t.validators, w.Validate)
	}
	return nil
}

// Outcome is what a write did, or in a dry run would do.
type Outcome struct {
	// Changed reports any change, and Replaced a change of content. Writes that
	// undo each other report none.
	Changed, Replaced bool
	// Before and After describe the file around the whole batch, and are nil where
	// there is no regular file. Content is what it ends with.
	Before, After *Metadata
	Content       string
	BackupFile    string
	Warnings      []string
}

// Outcome is known once the batch is committed. It is nil for a write that set nothing.
func (w *Write) Outcome() *Outcome {
	if !w.set {
		return nil
	}
	t := w.target
	outcome := &Outcome{
		Changed: w.changed && t.changed, Replaced: w.replaced && t.replaced,
		Content: t.content, Warnings: slices.Concat(w.warnings, t.warnings),
	}
	if t.old != nil {
		outcome.Before = &t.current
	}
	if t.old != nil || t.committed {
		outcome.After = &t.want
	}
	if w.Backup {
		outcome.BackupFile = t.backupFile
	}
	return outcome
}
