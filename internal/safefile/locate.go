package safefile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// place identifies a name in a directory, however its path is spelled.
type place struct {
	directory inode
	name      string
}

func placeOf(path string) place {
	info, err := os.Stat(directoryOf(path))
	if err != nil {
		absolute, _ := filepath.Abs(path) // a dry run makes no directories
		return place{name: absolute}
	}
	return place{inodeOf(info), filepath.Base(path)}
}

// findTargets gives each write its target, and opens what is to be locked.
func (b *Batch) findTargets() error {
	for _, w := range b.Writes {
		if w.Optional {
			continue
		}
		if err := b.ensureDirectory(w, directoryOf(w.Path)); err != nil {
			return err
		}
	}
	for _, w := range b.Writes {
		path, info, err := locate(w.Path, w.Follow)
		if err != nil {
			return err
		}
		where := placeOf(path)
		if b.places[where] == nil {
			t := &target{path: path, pointeePath: cmp.Or(w.Pointee, path), found: found{info: info}}
			b.places[where], b.targets = t, append(b.targets, t)
			if err := b.open(t); err != nil {
				return err
			}
		}
		w.target = b.places[where]
		if w.Guard != "" {
			if _, _, err := b.openDirectory(w.Guard); err != nil {
				return err
			}
		}
	}
	for _, w := range b.Writes {
		if w.Path != w.target.path && b.places[placeOf(w.Path)] != nil && b.places[placeOf(w.Path)] != w.target {
			return fmt.Errorf("%s is a link that one item follows and another replaces: give both the same value of follow", w.Path)
		}
	}
	return nil
}

// open opens the old file. Where there is none, the directory stands in for it.
func (b *Batch) open(t *target) (err error) {
	if t.info != nil && !t.isLink() {
		handle, info, err := openRegular(t.path, syscall.O_NOFOLLOW)
		if err == nil {
			t.old, t.info = b.share(handle, info), info
		}
		return err
	}
	t.directory, t.directoryInfo, err = b.openDirectory(directoryOf(t.path))
	return err
}

// openDirectory adds one to the locks. It returns nil for one that is missing or
// closed to reading, which cannot be locked but may be written to.
func (b *Batch) openDirectory(path string) (*os.File, fs.FileInfo, error) {
	handle, err := os.OpenFile(path, os.O_RDONLY|syscall.O_DIRECTORY, 0)
	if isAny(err, syscall.EMFILE, syscall.ENFILE) {
		return nil, nil, explain("lock", path, err)
	}
	if err != nil {
		return nil, nil, nil
	}
	info, err := handle.Stat()
	if err != nil {
		handle.Close()
		return nil, nil, explain("inspect", path, err)
	}
	return b.share(handle, info), info, nil
}

// locate returns the name to write to, and what is there. A link that points
// nowhere is not followed.
func locate(path string, follow bool) (string, fs.FileInfo, error) {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return path, nil, nil
	}
	if err != nil {
		return "", nil, explain("reach", path, err)
	}
	if !follow || info.Mode()&fs.ModeSymlink == 0 {
		return path, info, nil
	}
	// The kernel follows first, so that its rules on links in shared directories hold.
	pointee, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return path, info, nil
	}
	resolved := ""
	if err == nil {
		resolved, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return "", nil, explain("follow", path, err)
	}
	return resolved, pointee, nil
}
