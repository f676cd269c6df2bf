package run

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/internal/disk"
	"github.com/inlay-config/inlay/internal/request"
	"github.com/inlay-config/inlay/internal/wildcard"
)

// task is a job for one file, with what depends on this machine.
type task struct {
	request.Job
	// item is the index of the job in the request, and isMatch says that its glob found this file.
	item    int
	isMatch bool
	// srcOnHost is the name by which this process reaches Src.
	srcOnHost string
	// realSrc and realDest are where the two lead before any file changes, or "" if that cannot be told.
	realSrc, realDest string
	// follows says that a link at Dest is followed, whether by the system or here.
	follows bool
}

// tasksOf returns one for each job, or for each file that its glob finds.
func tasksOf(r request.Request) (tasks []task, err error) {
	found := disks{}
	for i, job := range r.Jobs {
		if job.Root, err = findRoot(expand(job, job.Root)); err != nil {
			return nil, r.InItem(i, err)
		}
		own := []task{{Job: job, item: i}}
		if job.Glob != nil {
			own, err = matchesOf(own[0], found.at(job.Root))
		}
		if err == nil && len(tasks)+len(own) > request.MaxFiles {
			err = fmt.Errorf("glob finds more than the limit of %d files for one batch: narrow it", request.MaxFiles)
		}
		if err != nil {
			return nil, r.InItem(i, err)
		}
		for _, t := range own {
			if err := t.complete(found.at(t.Root)); err != nil {
				return nil, t.explain(r, err)
			}
			tasks = append(tasks, t)
		}
	}
	return tasks, nil
}

// disks holds one disk for each root.
type disks map[string]*disk.Disk

func (d disks) at(root string) *disk.Disk {
	root = strings.TrimSuffix(root, "/")
	if d[root] == nil {
		d[root] = disk.New(root)
	}
	return d[root]
}

// findRoot returns the real path of a folder, or "" for none.
func findRoot(root string) (string, error) {
	if root == "" {
		return "", nil
	}
	full, err := disk.New("").RealPath(fromWorkingFolder(root))
	if info, missing := os.Stat(full); err != nil || missing != nil || !info.IsDir() {
		return "", fmt.Errorf("root must be a folder that exists, and %s is none", root)
	}
	return full, nil
}

func matchesOf(t task, files *disk.Disk) (matches []task, err error) {
	var names []string
	for _, pattern := range t.Glob {
		pattern = expand(t.Job, pattern)
		if !path.IsAbs(pattern) {
			pattern = wildcard.Quote(strings.TrimSuffix(files.Clean(t.absolute(".")), "/")) + "/" + strings.TrimPrefix(pattern, "./")
		}
		found, err := files.Glob(pattern)
		if err != nil {
			return nil, fmt.Errorf("glob cannot be searched: %w", err)
		}
		names = append(names, found...)
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		t.Src, t.isMatch = name, true
		if !t.Inspect {
			t.Dest = name
		}
		matches = append(matches, t)
	}
	return matches, nil
}

// explain names the item of a batch, and the file of a glob, that err is about.
func (t *task) explain(r request.Request, err error) error {
	if t.isMatch && !strings.HasPrefix(err.Error(), t.Src) {
		err = fmt.Errorf("%s: %w", t.Src, err)
	}
	return r.InItem(t.item, err)
}
