package safefile

import (
	"fmt"
	"math"
	"os"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/inlay-config/inlay/internal/safefile/chattr"
)

// irreplaceable reports an error that rewriting in place may get round.
func (t *target) irreplaceable(err error) bool {
	return t.old != nil && isAny(err, syscall.EACCES, syscall.EPERM, syscall.EROFS, syscall.EBUSY, syscall.EXDEV)
}

func (t *target) mayRewrite(err error) bool { return t.unsafeWrites && t.irreplaceable(err) }

func (t *target) suggestUnsafeWrites(err error) error {
	if t.irreplaceable(err) && !t.unsafeWrites && unix.Access(t.path, unix.W_OK) == nil {
		return fmt.Errorf("%w, or set unsafe_writes to rewrite the file in place", err)
	}
	return err
}

// installInPlace rewrites the old file, and returns the way back.
func (t *target) installInPlace() (undo func() error, err error) {
	old, err := readAll(t.old, t.info, math.MaxInt32)
	if err != nil {
		return nil, explain("rewrite", t.path, err)
	}
	change := func(old, content string, from, to Metadata) error {
		return t.whileUnsealed(from.Flags, func() error { return t.rewrite(old, content, from, to) })
	}
	undo = func() error { return change(t.content, old, t.want, t.current) }
	return undo, change(old, t.content, t.current, t.want)
}

// rewrite is the unsafe write: a reader may see it half done.
func (t *target) rewrite(old, content string, current, want Metadata) error {
	handle, err := os.OpenFile(t.path, os.O_WRONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if err != nil {
		return explain("write", t.path, err)
	}
	defer handle.Close()
	// The new content must not show under the old mode.
	writable := want
	writable.Flags &^= chattr.Sealing
	if err := t.setOldMetadata(current, writable); err != nil {
		return err
	}
	if err = overwrite(handle, content); err != nil {
		err = explain("write", t.path, err)
	} else if err = setMetadata(t.old, t.path, want); err == nil {
		return nil
	}
	_ = overwrite(handle, old)
	_ = setMetadata(t.old, t.path, current)
	return err
}

// overwrite truncates last, so that the old content still has its space if the
// new does not fit.
func overwrite(handle *os.File, content string) error {
	if _, err := handle.WriteAt([]byte(content), 0); err != nil {
		return err
	}
	if err := handle.Truncate(int64(len(content))); err != nil {
		return err
	}
	return handle.Sync()
}
