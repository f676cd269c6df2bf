// Package safefile replaces files so that a reader sees each wholly old or wholly
// new, with the options of Ansible's copy module. One file is a batch of one.
//
// [Open] locks the files, and [Write.Set] says what each is to hold. [Batch.Commit]
// puts the new content into private files beside the old ones, where it gets its
// owner, mode and the rest, and is synced and validated. Then it renames
// them. So nearly all that can fail, fails while the old files are in place.
package safefile

import (
	"context"
	"fmt"
	"os"
	"slices"
	"syscall"
	"time"

	"github.com/inlay-config/inlay/internal/safefile/chattr"
	"github.com/inlay-config/inlay/internal/safefile/mode"
)

// Options say which file to write, and how. A file keeps what they do not name.
type Options struct {
	Path         string
	Mode         mode.Spec
	Owner, Group string
	Label        Label
	Flags        chattr.Change

	// Validate must accept the new content before it replaces the old.
	Validate []string
	// Backup keeps the old content under a dated name.
	Backup bool
	// KeepExisting leaves a file that exists entirely alone.
	KeepExisting bool
	// Follow writes where a symbolic link points, instead of replacing the link.
	Follow bool
	// Pointee, if set, is where a link at Path leads, in place of where the system would take it.
	Pointee string
	// UnsafeWrites allows rewriting in place where replacing is impossible.
	UnsafeWrites bool
	// MakeParents creates missing directories, with DirectoryMode, Owner and Group.
	MakeParents   bool
	DirectoryMode mode.Spec
	// Optional says that a missing file will not be written, so its directory
	// may be missing too.
	Optional bool
	// InPlace says that the new content derives from the old, which therefore
	// must not change meanwhile.
	InPlace bool
	// Guard is a directory to lock too. Batches with the same one take turns, even if they share no file.
	Guard string
}

// Batch is a set of files that change together or not at all. They are locked
// against other batches until Close.
type Batch struct {
	// Writes has one entry for each of the options given to Open.
	Writes []*Write

	dryRun bool
	umask  mode.Bits
	// backupSuffix ends the name of each backup, in Ansible's form.
	backupSuffix string
	// targets has each file once, in the order of the writes.
	targets []*target
	places  map[place]*target
	locks   map[inode]*os.File
	// made lists the directories that Open created, outermost first.
	made []string
}

// Open locks the files. Several options may name one file. A dry run works out
// the outcomes and changes nothing. The caller must call Close.
func Open(ctx context.Context, files []Options, dryRun bool) (*Batch, error) {
	b := &Batch{dryRun: dryRun, umask: currentUmask(), places: map[place]*target{}, locks: map[inode]*os.File{}}
	for _, options := range files {
		w := &Write{Options: options, batch: b}
		if err := w.resolveOwner(); err != nil {
			return nil, err
		}
		b.Writes = append(b.Writes, w)
	}
	err := b.lock(ctx)
	b.backupSuffix = fmt.Sprintf(".%d.%s~", os.Getpid(), time.Now().Format("2006-01-02@15:04:05"))
	if err == nil {
		err = each(b.targets, func(t *target) error { return t.inspectOld(b.umask) })
	}
	if err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// Read returns a regular file of at most limit bytes, as the writes so far leave it.
func (b *Batch) Read(path string, limit int64) (string, mode.Bits, error) {
	t := b.places[placeOf(path)]
	resolved, _, err := locate(path, true)
	if t == nil && err == nil {
		t = b.places[placeOf(resolved)]
	}
	if t != nil && t.written {
		content, err := t.read(limit)
		return content, t.want.Mode, err
	}
	content, info, err := Read(path, limit)
	if err != nil {
		return "", 0, err
	}
	return content, MetadataOf(info).Mode, nil
}

// Close removes what was staged or made in vain, and releases the locks.
func (b *Batch) Close() {
	for _, t := range b.targets {
		t.discard()
	}
	for _, directory := range slices.Backward(b.made) {
		_ = syscall.Rmdir(directory) // fails, as it should, once a file is in it
	}
	b.unlock()
}

// each stops at the first error.
func each(targets []*target, step func(*target) error) error {
	for _, t := range targets {
		if err := step(t); err != nil {
			return err
		}
	}
	return nil
}
