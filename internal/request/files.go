package request

import (
	"errors"
	"fmt"
	"slices"

	"github.com/inlay-config/inlay/core/value"
)

// MaxFiles keeps a batch, which holds two handles a file, within the usual hard limit of 4096.
const MaxFiles = 1000

// Budget is the number of bytes that a batch may still take in or make. Each file
// has the core's limits, and this keeps many files from multiplying them.
type Budget int

// Spend returns an error once the budget is used up.
func (b *Budget) Spend(size int) error {
	*b -= Budget(size)
	if *b < 0 {
		return errors.New("the files and their arguments are larger than the limit of 64 MiB for one batch: split it")
	}
	return nil
}

// weigh returns about the memory that v takes.
func weigh(v value.Value) int {
	weight := 64 + len(v.Text())
	for _, item := range v.Items() {
		weight += weigh(item)
	}
	for _, entry := range v.Entries() {
		weight += len(entry.Key) + weigh(entry.Value)
	}
	return weight
}

// readFiles decodes the items, each with the keys beside "files" as its defaults.
func (r *Request) readFiles(files value.Value, defaults []value.Entry) error {
	r.Batch = true
	items := files.Items()
	switch {
	case files.Kind() != value.KindList:
		return errors.New("files must be a list")
	case len(items) > MaxFiles:
		return fmt.Errorf("files has more than the limit of %d items: split it", MaxFiles)
	}
	for i, item := range items {
		job, err := r.readItem(item, defaults)
		if err != nil {
			return r.InItem(i, err)
		}
		r.Jobs = append(r.Jobs, job)
	}
	return nil
}

func (r *Request) readItem(item value.Value, defaults []value.Entry) (Job, error) {
	if item.Kind() != value.KindMap {
		return Job{}, errors.New("an item must be a map, with dest or path")
	}
	if err := checkKeys(item.Entries()); err != nil {
		return Job{}, err
	}
	object := value.Map(append(defaultsFor(item, defaults), item.Entries()...)...)
	if err := r.Budget.Spend(weigh(object)); err != nil {
		return Job{}, err
	}
	job, err := readJob(object.Entries())
	if err == nil && !job.Writes() {
		err = errors.New("an item needs dest or path, or glob")
	}
	return job, err
}

// defaultsFor leaves out the defaults that the item's own keys exclude.
func defaultsFor(item value.Value, defaults []value.Entry) []value.Entry {
	var dropped []string
	for key, excluded := range map[string][]string{
		"path":         {"dest", "src", "content", "list_extend", "glob"},
		"glob":         {"dest", "src", "content", "list_extend", "path", "create"},
		"dest":         {"path", "glob", "create", "skip_missing"},
		"src":          {"content"},
		"content":      {"src"},
		"create":       {"skip_missing"},
		"skip_missing": {"create"},
	} {
		if given, _ := item.Get(key); isSet(given) && given.Text() != "false" {
			dropped = append(dropped, excluded...)
		}
	}
	return slices.DeleteFunc(slices.Clone(defaults), func(e value.Entry) bool { return slices.Contains(dropped, e.Key) })
}

// InItem names the item of a batch that err is about.
func (r *Request) InItem(job int, err error) error {
	if !r.Batch {
		return err
	}
	return fmt.Errorf("files[%d]: %w", job, err)
}
