package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"syscall"

	"github.com/inlay-config/inlay/internal/safefile/chattr"
)

// draft is a finished file under a temporary name.
type draft struct {
	*os.File
	renamed  bool
	metadata Metadata
	acl      string
}

// newDraft creates a file that only this user can open.
func (t *target) newDraft(directory string) (*draft, error) {
	// Validators go by the extension. Otherwise it is left out, so that a service
	// that reads *.conf never picks up a draft.
	extension := filepath.Ext(t.path)
	if len(t.validators) == 0 || !plainExtension().MatchString(extension) {
		extension = ".tmp"
	}
	handle, err := os.CreateTemp(directory, ".inlay-*"+extension)
	if err != nil {
		return nil, explain("create a file in", directory, err)
	}
	return &draft{File: handle}, nil
}

var plainExtension = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w.-]{0,16}$`) })

// writeDraft writes a draft that has the wanted metadata, but for the sealing flags,
// and the extended attributes of model, which may be nil.
func (t *target) writeDraft(content io.Reader, want Metadata, model *os.File) (*draft, error) {
	d, err := t.newDraft(directoryOf(t.path))
	if err != nil {
		return nil, err
	}
	if err := t.fill(d.File, content, want, model); err != nil {
		d.discard()
		return nil, err
	}
	return d, nil
}

func (t *target) fill(handle *os.File, content io.Reader, want Metadata, model *os.File) error {
	if err := t.setDraftFlags(handle, want.Flags); err != nil {
		return explain("set the attributes of", t.path, err)
	}
	if _, err := io.Copy(handle, content); err != nil {
		return explain("write", t.path, err)
	}
	if err := copyXattrs(handle, model); err != nil {
		return explain("keep the ACL and extended attributes of", t.path, err)
	}
	want.Flags = readFlags(handle)
	err := setMetadata(handle, t.path, want)
	if errors.Is(err, syscall.EPERM) && t.groupGrantsNothing(want) {
		want.GID = unchosen
		if err = setMetadata(handle, t.path, want); err == nil {
			t.warnings = append(t.warnings, t.path+" has a new group, since this user is not in the old one; who may read and write it is the same")
		}
	}
	if err != nil {
		return err
	}
	if err := handle.Sync(); err != nil {
		return explain("write", t.path, err)
	}
	return nil
}

// groupGrantsNothing reports a group that nobody asked for and that grants nothing,
// as after "chown app app.conf" on a file of root's with mode 0644.
func (t *target) groupGrantsNothing(want Metadata) bool {
	return t.model != nil && !t.groupAsked && want.Mode>>3&7 == want.Mode&7 && want.Mode < 0o1000
}

// setDraftFlags comes before the content, as no-copy-on-write requires. It only
// tries the sealing flags, to learn now whether they can be set later.
func (t *target) setDraftFlags(handle *os.File, want chattr.Flags) error {
	inherited := readFlags(handle)
	if t.old == nil {
		want = t.flags.Apply(inherited)
	}
	if want == inherited {
		return nil
	}
	err := writeFlags(handle, want)
	if err != nil || want&chattr.Sealing == 0 {
		return err
	}
	return writeFlags(handle, want&^chattr.Sealing)
}

// rename puts the draft at path. It arrives locked, so that no other batch builds
// on a file that may yet be taken back.
func (d *draft) rename(path string) error {
	_ = tryLock(d.File)
	if err := os.Rename(d.Name(), path); err != nil {
		return explain("replace", path, err)
	}
	d.renamed = true
	return nil
}

// discard closes the draft, which may be nil, and removes it unless it was renamed.
func (d *draft) discard() {
	if d == nil {
		return
	}
	if !d.renamed {
		os.Remove(d.Name())
	}
	d.Close()
}

// recordMetadata remembers the draft's metadata, for check.
func (d *draft) recordMetadata() (err error) {
	if d.metadata, err = inspect(d.File); err != nil {
		return explain("inspect", d.Name(), err)
	}
	d.acl = readACL(d.File)
	return nil
}

// check refuses a draft that is no longer as it was written. What it holds then
// has been neither checked by the core nor reported.
func (d *draft) check(content, path string) error {
	written, errStat := d.Stat()
	named, errName := os.Lstat(d.Name())
	metadata, errInspect := inspect(d.File)
	if errors.Join(errStat, errName, errInspect) == nil && os.SameFile(written, named) && metadata == d.metadata && readACL(d.File) == d.acl {
		if now, err := readAll(d.File, written, int64(len(content))); err == nil && now == content {
			return nil
		}
	}
	return errors.New("the new copy of " + path + " was altered, moved or replaced: validate must only read it")
}
