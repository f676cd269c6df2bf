package family

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/internal/wildcard"
)

// filesOf returns the paths that a step of a plan reads.
func (w *walker) filesOf(source statement.Source) (files []string) {
	for _, name := range source.Names {
		for _, folder := range source.Folders {
			if w.exists(path.Join(folder, name)) {
				return []string{path.Join(folder, name)}
			}
		}
	}
	if source.Names != nil {
		return nil
	}
	for _, folder := range source.Folders {
		for _, name := range w.list(folder) {
			if strings.HasSuffix(name, source.Suffix) && (name[0] != '.' || source.Dots) && !w.skips(name) {
				files = append(files, path.Join(folder, name))
			}
		}
	}
	return byName(files)
}

// byName returns the first file of each name, in the order of the names.
func byName(files []string) []string {
	slices.SortStableFunc(files, func(a, b string) int { return strings.Compare(path.Base(a), path.Base(b)) })
	return slices.CompactFunc(files, func(a, b string) bool { return path.Base(a) == path.Base(b) })
}

// filesIn returns the paths that the patterns of one include read.
func (w *walker) filesIn(patterns []string) (files []string) {
	for _, pattern := range patterns {
		files = append(files, w.inFolders(w.glob(pattern), w.rules.FolderDepth)...)
	}
	if w.rules.IncludesByName && len(patterns) > 1 {
		return byName(files)
	}
	return files
}

// exists reports whether a folder has a name, even if that cannot be read.
func (w *walker) exists(file string) bool {
	if file == w.own.Path {
		return true
	}
	realPath, err := w.finder.Disk.RealPath(file)
	if err == nil && realPath != w.own.realPath && realPath != "/dev/null" {
		_, err = w.finder.Disk.ReadFile(file)
	}
	return !errors.Is(err, fs.ErrNotExist)
}

// list returns the names in a folder, which may be missing.
func (w *walker) list(folder string) []string {
	if !w.spend(folder) {
		return nil
	}
	names, err := w.readDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		w.fail(folder, err)
	}
	return names
}

// readDir returns the names in order. The own file is among them, though it and its folder may not exist yet.
func (w *walker) readDir(folder string) ([]string, error) {
	names, err := w.finder.Disk.ReadDir(folder)
	if w.realPath(folder) == path.Dir(w.own.realPath) {
		names = append(slices.Clip(names), path.Base(w.own.realPath))
		if errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names))), err
}

// links is a [statement.Links].
func (w *walker) links(folder, suffix string) map[string]string {
	realPaths := map[string]string{}
	for _, name := range w.list(folder) {
		if strings.HasSuffix(name, suffix) {
			realPaths[name] = w.realPath(path.Join(folder, name))
		}
	}
	return realPaths
}

// glob returns the files that an include's pattern names, in order. A name with no wildcard that is missing is none.
func (w *walker) glob(pattern string) []string {
	files, isListed := wildcard.Expand(pattern, w.list)
	return slices.DeleteFunc(files, func(file string) bool {
		return !isListed && !w.exists(file) || isListed && w.skips(path.Base(file))
	})
}

func (w *walker) skips(name string) bool { return w.rules.Skips != nil && w.rules.Skips(name) }

// inFolders returns the files with each folder among them replaced by what it holds, down to a depth.
func (w *walker) inFolders(files []string, depth int) (found []string) {
	if w.rules.FolderDepth == 0 {
		return files
	}
	for _, file := range files {
		if names, err := w.readDir(file); err != nil {
			found = append(found, file)
		} else if depth > 0 && w.spend(file) {
			var inside []string
			for _, name := range slices.DeleteFunc(names, w.skips) {
				inside = append(inside, path.Join(file, name))
			}
			found = append(found, w.inFolders(inside, depth-1)...)
		}
	}
	return found
}
