package safefile

import (
	"errors"
	"io/fs"
	"os"

	"github.com/inlay-config/inlay/internal/safefile/chattr"
	"github.com/inlay-config/inlay/internal/safefile/mode"
)

// target is one file of a batch, or the place where one is to be created.
type target struct {
	// path has its links resolved if they are followed.
	path string
	// pointeePath leads to what is behind a link at path.
	pointeePath string
	found
	planned
	staged
	warnings []string
}

// found is what was there when the batch began.
type found struct {
	// info describes a regular file or a link, and is nil for nothing.
	info fs.FileInfo
	// old is the regular file, if there is one. Otherwise directory is open, if it can be.
	old, directory *os.File
	directoryInfo  fs.FileInfo
	// pointee is the regular file behind a link that is to be replaced.
	pointee *os.File
	// current is what the new file's metadata starts from, and model, if any, is
	// where its ACL and extended attributes come from.
	current Metadata
	model   *os.File
	acl     string
}

// planned is what the writes ask for, taken together.
type planned struct {
	written    bool
	content    string
	want       Metadata
	flags      chattr.Change
	validators [][]string

	backup, unsafeWrites, inPlace, groupAsked, ownerPending bool
}

// staged is what waits for the commit.
type staged struct {
	// changed reports any change, and replaced a change of content.
	changed, replaced bool
	// draft is nil where the file is to be rewritten in place.
	draft *draft
	// undoFile is a second name for the old file, from which it can be put back.
	undoFile   string
	backupFile string
	committed  bool
}

// inspectOld notes the metadata, once the lock is held.
func (t *target) inspectOld(umask mode.Bits) (err error) {
	t.current = Metadata{UID: unchosen, GID: unchosen, Mode: 0o666 &^ umask}
	switch {
	case t.old != nil:
		if t.current, err = inspect(t.old); err != nil {
			return explain("inspect", t.path, err)
		}
		t.model, t.acl = t.old, readACL(t.old)
	case t.isLink():
		t.inspectPointee()
	}
	t.want = t.current
	return nil
}

func (t *target) isLink() bool { return t.info != nil && t.info.Mode()&fs.ModeSymlink != 0 }

// exists reports whether the writes so far leave a regular file.
func (t *target) exists() bool { return t.old != nil || t.written }

// read returns what the writes so far leave in the file.
func (t *target) read(limit int64) (string, error) {
	switch {
	case t.written && int64(len(t.content)) > limit:
		return "", ErrTooLarge
	case t.written || t.old == nil:
		return t.content, nil
	}
	return readAll(t.old, t.info, limit)
}

// oldDiffersFrom reports whether the file on disk holds other content, or is missing.
func (t *target) oldDiffersFrom(content string) (bool, error) {
	if t.old == nil {
		return true, nil
	}
	old, err := readAll(t.old, t.info, int64(len(content)))
	if errors.Is(err, ErrTooLarge) {
		return true, nil
	}
	return old != content, err
}

// sameFile reports whether path still names what was found there.
func (t *target) sameFile() bool {
	if t.directory != nil {
		if now, err := os.Stat(directoryOf(t.path)); err != nil || !os.SameFile(now, t.directoryInfo) {
			return false
		}
	}
	now, err := os.Lstat(t.path)
	if err != nil || t.info == nil {
		return err != nil && t.info == nil
	}
	return os.SameFile(now, t.info)
}

func (t *target) sameContent() bool {
	if t.old == nil {
		return true
	}
	now, err := t.old.Stat()
	return err == nil && now.Size() == t.info.Size() && now.ModTime().Equal(t.info.ModTime())
}

func (t *target) sameMetadata() bool {
	if t.old == nil {
		return true
	}
	now, err := inspect(t.old)
	return err == nil && now == t.current && readACL(t.old) == t.acl
}

// discard removes the temporary files, and a backup that nothing needs.
func (t *target) discard() {
	t.draft.discard()
	if t.undoFile != "" {
		os.Remove(t.undoFile)
	}
	if t.backupFile != "" && !t.committed {
		os.Remove(t.backupFile)
	}
}

// close leaves old and directory to the batch, whose locks they are.
func (t *target) close() {
	if t.pointee != nil {
		t.pointee.Close()
	}
}
