package safefile

import (
	"crypto/rand"
	"fmt"
	"io"
	"math"
	"os"
	"syscall"

	"github.com/inlay-config/inlay/internal/safefile/chattr"
)

// PlannedBackup returns the backup that the writes so far would make of a regular file. Its name is "" for none.
func (w *Write) PlannedBackup(limit int64) (name, content string) {
	t := w.target
	if !t.backup || t.old == nil {
		return "", ""
	}
	old, err := readAll(t.old, t.info, limit)
	if err != nil || old == t.content {
		return "", ""
	}
	return t.path + w.batch.backupSuffix, old
}

// backUp copies the old content to a name beside the file.
func (b *Batch) backUp(t *target) error {
	if !t.backup || t.info == nil {
		return nil
	}
	name := t.path + b.backupSuffix
	var err error
	switch {
	case t.old != nil:
		err = t.copyFile(t.old, name)
	case t.pointee != nil:
		err = t.copyFile(t.pointee, name)
	default:
		err = t.copyLink(name) // it leads to nothing that can be read
	}
	if err != nil {
		return fmt.Errorf("the backup failed: %w", err)
	}
	t.backupFile = name
	return nil
}

// keepForUndo gives the old file a second name until the commit is over. A hard link takes no
// room, and brings back the very same file. Where there can be none, a copy does.
func (t *target) keepForUndo() error {
	if t.draft == nil || t.info == nil {
		return nil
	}
	name := directoryOf(t.path) + "/.inlay-" + rand.Text() + ".old"
	var err error
	if t.isLink() {
		err = t.copyLink(name)
	} else if os.Link(t.path, name) != nil {
		err = t.copyFile(t.old, name)
	}
	if err != nil {
		return fmt.Errorf("cannot keep the old %s until the other files are in place: %w", t.path, err)
	}
	t.undoFile = name
	return nil
}

func (t *target) copyLink(name string) error {
	pointee, err := os.Readlink(t.path)
	if err != nil {
		return err
	}
	return os.Symlink(pointee, name)
}

// copyFile copies the old file, or the one behind a link.
func (t *target) copyFile(from *os.File, name string) error {
	info, err := from.Stat()
	if err != nil {
		return err
	}
	metadata := t.current
	if from == t.pointee {
		metadata = t.pointeeMetadata(MetadataOf(info))
	}
	metadata.Flags &^= chattr.Sealing
	d, err := t.writeDraft(io.NewSectionReader(from, 0, math.MaxInt64), metadata, from)
	if err != nil {
		return err
	}
	defer d.discard()
	modified := syscall.NsecToTimeval(info.ModTime().UnixNano())
	_ = syscall.Futimes(int(d.Fd()), []syscall.Timeval{modified, modified}) // a courtesy
	return d.rename(name)
}
