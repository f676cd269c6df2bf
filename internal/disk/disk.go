// Package disk reads the files of a machine or an image, as a request will leave them.
// Its paths are those that the machine's programs see: absolute, and inside the root.
package disk

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/internal/safefile"
	"github.com/inlay-config/inlay/internal/wildcard"
)

const (
	// maxLinks is Linux's limit for one path.
	maxLinks = 40
	// maxWork bounds what one request reads beside its own files, in bytes. A lookup counts as lookupCost.
	maxWork, lookupCost = 256 << 20, 256
)

var errTooMuch = errors.New("the request has looked at more than the limit of 256 MiB of other files; split it")

// Disk is a [core.Disk]. It looks at each file once.
type Disk struct {
	// root is the folder that stands for /, or "".
	root    string
	work    int
	links   map[string]string
	files   map[string]string
	folders map[string][]string
	// planned holds the content that files are about to get, by their real paths.
	planned map[string]string
}

// New returns the disk below a folder, or the whole of it for "".
func New(root string) *Disk {
	return &Disk{
		root:  strings.TrimSuffix(root, "/"),
		links: map[string]string{}, files: map[string]string{}, folders: map[string][]string{}, planned: map[string]string{},
	}
}

// OnHost returns the name by which this process reaches a real path.
func (d *Disk) OnHost(realPath string) string { return d.root + realPath }

// Plan makes a real path hold this content.
func (d *Disk) Plan(realPath, content string) {
	d.planned[realPath], d.links[realPath] = content, ""
}

// RealPath follows links as if the root were /, so that none leads out of it.
func (d *Disk) RealPath(file string) (string, error) {
	realPath, _, err := d.follow(file)
	return realPath, err
}

// Place is RealPath, except that it does not follow a link in the last step.
func (d *Disk) Place(file string) (string, error) {
	folder, name := path.Split(file)
	realFolder, err := d.RealPath(folder)
	return path.Join(realFolder, name), err
}

// follow also returns where each link on the way stands.
func (d *Disk) follow(file string) (realPath string, links []string, err error) {
	realPath = "/"
	for rest := strings.Split(file, "/"); len(rest) > 0; {
		next := path.Join(realPath, rest[0])
		rest = rest[1:]
		target, err := d.readLink(next)
		switch {
		case err != nil:
			return "", nil, err
		case target == "":
			realPath = next
			continue
		case len(links) == maxLinks:
			return "", nil, fmt.Errorf("the links on the way to %s go round in a loop; remove one", file)
		case path.IsAbs(target):
			realPath = "/"
		}
		links, rest = append(links, next), append(strings.Split(target, "/"), rest...)
	}
	return realPath, links, nil
}

// readLink returns "" for what is no link, or is missing.
func (d *Disk) readLink(place string) (string, error) {
	target, known := d.links[place]
	if known || place == "/" {
		return target, nil
	}
	target, err := os.Readlink(d.OnHost(place))
	if err != nil && !errors.Is(err, syscall.EINVAL) && !isMissing(err) {
		return "", err
	}
	d.links[place] = target
	return target, d.spend(lookupCost)
}

func isMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

func (d *Disk) spend(work int) error {
	d.work += work
	if d.work > maxWork {
		return errTooMuch
	}
	return nil
}

// ReadFile refuses all but a regular file that a document could be.
func (d *Disk) ReadFile(file string) (string, error) {
	realPath, err := d.RealPath(file)
	if err = cmp.Or(err, d.spend(lookupCost)); err != nil {
		return "", err
	}
	content, known := d.planned[realPath]
	if !known {
		content, known = d.files[realPath]
	}
	if !known {
		content, _, err = safefile.Read(d.OnHost(realPath), core.MaxSize)
	}
	switch {
	case isMissing(err):
		return "", fs.ErrNotExist
	case errors.Is(err, safefile.ErrTooLarge):
		return "", errors.New("it is larger than the limit of 32 MiB; split it")
	case err != nil:
		return "", err
	}
	d.files[realPath] = content
	return content, d.spend(len(content))
}

// ReadDir has the planned files too.
func (d *Disk) ReadDir(folder string) ([]string, error) {
	realPath, err := d.RealPath(folder)
	if err != nil {
		return nil, err
	}
	names, known := d.folders[realPath]
	if !known {
		entries, err := os.ReadDir(d.OnHost(realPath))
		if err != nil && !isMissing(err) {
			return nil, err
		}
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		d.folders[realPath] = names
	}
	for file := range d.planned {
		if path.Dir(file) == realPath {
			names = append(slices.Clip(names), path.Base(file))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names))), d.spend(lookupCost + 16*len(names))
}

// Stat describes what a path leads to.
func (d *Disk) Stat(file string) (fs.FileInfo, error) {
	realPath, err := d.RealPath(file)
	if err != nil {
		return nil, err
	}
	return os.Lstat(d.OnHost(realPath))
}

// Glob returns the files that an absolute pattern matches. Folders and links to nothing are none.
func (d *Disk) Glob(pattern string) (files []string, failure error) {
	matches, _ := wildcard.Expand(pattern, func(folder string) []string {
		names, err := d.ReadDir(folder)
		if failure = cmp.Or(failure, err); failure != nil {
			return nil
		}
		return names
	})
	for _, match := range matches {
		switch info, err := d.Stat(match); {
		case err == nil && !info.IsDir():
			files = append(files, match)
		case err != nil && !isMissing(err):
			return nil, err
		}
	}
	return files, failure
}
