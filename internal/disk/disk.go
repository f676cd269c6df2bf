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
	// maxWork bounds what one request reads beside its own files, in bytes.
	maxWork = 256 << 20
	// A file counts as at least fileCost, for its parsing, and a call to the system as lookupCost.
	// A name in a folder, or a byte of a link's target, counts as stepCost.
	fileCost, lookupCost, stepCost = 4096, 256, 64
	// A line of a family counts as lineCost for each job that looks through it.
	lineCost = 2
)

// ErrTooMuch is the error of every read past the limit.
var ErrTooMuch = errors.New("the request has looked at more than the limit of 256 MiB of other files; split it")

// Disk is a [core.Disk]. It looks at each file once.
type Disk struct {
	// Cache gives the families on it.
	Cache core.Cache
	// root is the folder that stands for /, or "".
	root  string
	work  int
	links map[string]string
	files map[string]string
	// ways holds where each path was followed to.
	ways map[string]way
	// folders has nil for a path that is no folder.
	folders map[string][]string
	// planned holds the names in each folder whose content in files is yet to be written.
	planned map[string][]string
}

// New returns the disk below a folder, or the whole of it for "".
func New(root string) *Disk {
	d := &Disk{
		root: strings.TrimSuffix(root, "/"), ways: map[string]way{},
		links: map[string]string{}, files: map[string]string{}, folders: map[string][]string{}, planned: map[string][]string{},
	}
	d.Cache = core.NewCache(d, func(lines int) { d.work += lineCost * lines })
	return d
}

// OnHost returns the name by which this process reaches a real path.
func (d *Disk) OnHost(realPath string) string { return d.root + realPath }

// Inside undoes OnHost.
func (d *Disk) Inside(onHost string) string { return strings.TrimPrefix(onHost, d.root) }

// Plan makes a real path hold this content.
func (d *Disk) Plan(realPath, content string) {
	if old, known := d.files[realPath]; !known || old != content {
		d.Cache.Forget()
	}
	if d.links[realPath] != "" {
		clear(d.ways)
	}
	folder := path.Dir(realPath)
	d.files[realPath], d.links[realPath], d.planned[folder] = content, "", append(d.planned[folder], path.Base(realPath))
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
	if err != nil {
		return "", err
	}
	return path.Join(realFolder, name), nil
}

// Clean returns the shortest spelling of a path. Unlike [path.Clean], it knows where ".." leads after a link.
func (d *Disk) Clean(file string) string {
	if at := strings.LastIndex(file+"/", "/../"); at >= 0 {
		end := at + len("/..")
		if folder, err := d.RealPath(file[:end]); err == nil {
			return path.Join(folder, file[end:])
		}
	}
	return path.Clean(file)
}

type way struct {
	realPath string
	links    []string
}

// follow also returns where each link on the way stands.
func (d *Disk) follow(file string) (realPath string, links []string, err error) {
	if known, has := d.ways[file]; has {
		return known.realPath, known.links, nil
	}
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
		if err := d.spend(stepCost * len(target)); err != nil {
			return "", nil, err
		}
		links, rest = append(links, next), append(strings.Split(target, "/"), rest...)
	}
	d.ways[file] = way{realPath, slices.Clip(links)}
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
		return ErrTooMuch
	}
	return nil
}

// ReadFile refuses all but a regular file that a document could be.
func (d *Disk) ReadFile(file string) (string, error) {
	realPath, links, err := d.follow(file)
	if content, known := d.files[realPath]; known {
		return content, d.spend(0)
	}
	if err = cmp.Or(err, d.spend(lookupCost)); err != nil {
		return "", err
	}
	content, _, err := safefile.Read(d.OnHost(realPath), core.MaxSize)
	switch {
	case isMissing(err) && links != nil && d.root != "":
		return "", fmt.Errorf("a link leads to %s, and inside root that %w; mend or remove the link", realPath, fs.ErrNotExist)
	case isMissing(err) && links != nil:
		return "", fmt.Errorf("a link leads to %s, and that %w; mend or remove the link", realPath, fs.ErrNotExist)
	case isMissing(err):
		return "", fs.ErrNotExist
	case errors.Is(err, safefile.ErrNotRegular):
		return "", errors.New("it is not a regular file; move it away")
	case errors.Is(err, safefile.ErrTooLarge):
		return "", errors.New("it is larger than the limit of 32 MiB; split it")
	case err != nil:
		return "", err
	}
	d.files[realPath] = content
	return content, d.spend(max(len(content), fileCost))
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
		if err == nil {
			names = make([]string, 0, len(entries))
		}
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		d.folders[realPath] = names
	}
	names = append(slices.Clip(names), d.planned[realPath]...)
	err = d.spend(lookupCost + (stepCost+len(folder))*len(names))
	if err == nil && names == nil {
		return nil, fs.ErrNotExist
	}
	return slices.Compact(slices.Sorted(slices.Values(names))), err
}

// Stat describes what a path leads to.
func (d *Disk) Stat(file string) (fs.FileInfo, error) {
	realPath, err := d.RealPath(file)
	if err != nil {
		return nil, err
	}
	return os.Lstat(d.OnHost(realPath))
}

// Exists reports whether a path leads to something, or will once the planned files are written.
func (d *Disk) Exists(file string) bool {
	realPath, _ := d.RealPath(file)
	_, isKnown := d.files[realPath]
	_, err := d.Stat(file)
	return isKnown || err == nil
}

// Glob returns the files that an absolute pattern matches. Folders are none, nor are links to nothing or to /dev/null.
func (d *Disk) Glob(pattern string) (files []string, failure error) {
	matches, _ := wildcard.Expand(pattern, func(folder string) (names []string) {
		if failure == nil {
			if names, failure = d.ReadDir(folder); errors.Is(failure, fs.ErrNotExist) {
				failure = nil
			}
		}
		return names
	})
	if failure != nil {
		return nil, failure
	}
	for _, match := range matches {
		realPath, _ := d.RealPath(match)
		switch info, err := d.Stat(match); {
		case err == nil && !info.IsDir() && realPath != "/dev/null":
			files = append(files, match)
		case err != nil && !isMissing(err):
			return nil, err
		}
	}
	return files, nil
}
