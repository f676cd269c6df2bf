package safefile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/inlay-config/inlay/internal/safefile/mode"
)

// directoryOf is filepath.Dir without its cleaning, which misreads ".." after a link.
func directoryOf(path string) string {
	directory, _ := filepath.Split(path)
	if directory == "" {
		return "."
	}
	return cmp.Or(strings.TrimRight(directory, "/"), "/")
}

// ensureDirectory makes the directory that w writes in, if w may.
func (b *Batch) ensureDirectory(w *Write, directory string) error {
	_, err := os.Stat(directory)
	switch {
	case !errors.Is(err, fs.ErrNotExist) || b.dryRun:
		return nil // an earlier task may create it in the real run
	case !w.MakeParents || directory == directoryOf(directory):
		return fmt.Errorf("the directory %s does not exist: create it first", directory)
	}
	if err := b.ensureDirectory(w, directoryOf(directory)); err != nil {
		return err
	}
	bits := w.DirectoryMode.Apply(0o777&^b.umask, b.umask, true)
	err = syscall.Mkdir(directory, uint32(bits&0o777))
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err == nil {
		b.made = append(b.made, directory)
		err = w.setDirectoryMetadata(directory, bits)
	}
	if err != nil {
		return explain("create", directory, err)
	}
	return nil
}

func (w *Write) setDirectoryMetadata(directory string, bits mode.Bits) error {
	handle, err := os.OpenFile(directory, os.O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return err
	}
	defer handle.Close()
	err = handle.Chown(w.owner.uid, w.owner.gid)
	if err != nil || w.DirectoryMode == nil {
		return err
	}
	return chmod(handle, bits)
}

// syncDirectory makes the renames in it last. Not every file system can do that,
// and either way each file is whole.
func syncDirectory(directory string) {
	if handle, err := os.Open(directory); err == nil {
		_ = handle.Sync()
		handle.Close()
	}
}
