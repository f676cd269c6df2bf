package safefile

import (
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"github.com/inlay-config/inlay/internal/safefile/account"
	"github.com/inlay-config/inlay/internal/safefile/chattr"
	"github.com/inlay-config/inlay/internal/safefile/mode"
)

// Metadata is what the options can set on a file, apart from its content.
type Metadata struct {
	// UID and GID are negative where the system has yet to choose them.
	UID, GID int
	Mode     mode.Bits
	// Context is the SELinux label, and empty without SELinux.
	Context string
	Flags   chattr.Flags
}

// unchosen is chown's word for "leave it".
const unchosen = -1

type ownership struct {
	uid, gid int
	// pending reports a name that a dry run could not find.
	pending bool
}

// MetadataOf returns the owner, group and mode in info.
func MetadataOf(info fs.FileInfo) Metadata {
	stat := info.Sys().(*syscall.Stat_t)
	return Metadata{UID: int(stat.Uid), GID: int(stat.Gid), Mode: mode.Bits(stat.Mode) & mode.All}
}

func inspect(handle *os.File) (Metadata, error) {
	info, err := handle.Stat()
	if err != nil {
		return Metadata{}, err
	}
	metadata := MetadataOf(info)
	metadata.Context, metadata.Flags = readContext(handle), readFlags(handle)
	return metadata, nil
}

func currentUmask() mode.Bits {
	umask := syscall.Umask(0o077)
	syscall.Umask(umask)
	return mode.Bits(umask)
}

func (w *Write) resolveOwner() (err error) {
	w.owner.uid, err = w.resolve("owner", w.Owner, account.Users)
	if err == nil {
		w.owner.gid, err = w.resolve("group", w.Group, account.Groups)
	}
	return err
}

func (w *Write) resolve(option, name string, database account.Database) (int, error) {
	if name == "" {
		return unchosen, nil
	}
	if id, found := database.ID(name); found {
		return int(id), nil
	}
	problem := fmt.Errorf("the %s wanted for %s does not exist on this host: create it first, or give its number", option, w.Path)
	if !w.batch.dryRun {
		return unchosen, problem
	}
	// An earlier task may create it in the real run.
	w.warnings, w.owner.pending = append(w.warnings, problem.Error()), true
	return unchosen, nil
}

// wanted returns what the options make of the current metadata.
func (w *Write) wanted(current Metadata) (Metadata, error) {
	want := current
	// As with chown, a right to run as one account does not pass to another.
	if w.owner.uid != unchosen && w.owner.uid != current.UID {
		want.UID, want.Mode = w.owner.uid, want.Mode&^mode.SetUID
	}
	if w.owner.gid != unchosen && w.owner.gid != current.GID {
		want.GID, want.Mode = w.owner.gid, want.Mode&^mode.SetGID
	}
	want.Mode = w.Mode.Apply(want.Mode, w.batch.umask, false)
	want.Flags = w.Flags.Apply(current.Flags)
	var err error
	want.Context, err = w.Label.apply(current.Context, func() string { return policyContext(w.target.path) })
	return want, err
}

// setMetadata changes what differs, the sealing flags last. On the way the file
// is never open to anyone who could read it neither before nor after.
func setMetadata(handle *os.File, path string, want Metadata) error {
	have, err := inspect(handle)
	if err != nil {
		return explain("inspect", path, err)
	}
	if want.Context != "" && want.Context != have.Context {
		// Where SELinux has been turned off, a draft has no label, and only root may copy the stale one.
		if err := writeContext(handle, want.Context); err != nil && (have.Context != "" || !isAny(err, syscall.EPERM)) {
			return explain("set the SELinux label of", path, err)
		}
	}
	if want.UID != unchosen && want.UID != have.UID || want.GID != unchosen && want.GID != have.GID {
		if have.Mode&^want.Mode != 0 {
			_ = chmod(handle, have.Mode&want.Mode) // a failure shows again below
		}
		if err := handle.Chown(want.UID, want.GID); err != nil {
			return explain("set the owner and group of", path, err)
		}
		have.Mode = ^want.Mode // chown may have cleared bits
	}
	if want.Mode != have.Mode {
		if err := chmod(handle, want.Mode); err != nil {
			return explain("set the mode of", path, err)
		}
	}
	if want.Flags != have.Flags {
		if err := writeFlags(handle, want.Flags); err != nil {
			return explain("set the attributes of", path, err)
		}
	}
	return nil
}

func chmod(handle *os.File, bits mode.Bits) error {
	return syscall.Fchmod(int(handle.Fd()), uint32(bits))
}

// setOldMetadata sets the metadata of the old file, wholly or not at all.
func (t *target) setOldMetadata(from, to Metadata) error {
	err := setMetadata(t.old, t.path, to)
	if err != nil {
		_ = setMetadata(t.old, t.path, from)
	}
	return err
}

// whileUnsealed runs change while the old file, which has these flags, is neither
// immutable nor append-only.
func (t *target) whileUnsealed(flags chattr.Flags, change func() error) error {
	if flags&chattr.Sealing == 0 {
		return change()
	}
	if err := writeFlags(t.old, flags&^chattr.Sealing); err != nil {
		return explain("set the attributes of", t.path, err)
	}
	err := change()
	if err != nil {
		_ = writeFlags(t.old, flags)
	}
	return err
}

// seal sets those of the flags that would have blocked a rename.
func seal(handle *os.File, flags chattr.Flags) error {
	if flags&chattr.Sealing == 0 {
		return nil
	}
	return writeFlags(handle, readFlags(handle)|flags&chattr.Sealing)
}
