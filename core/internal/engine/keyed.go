package engine

import (
	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/lookup"
	"github.com/inlay-config/inlay/core/internal/merge"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/keypath"
)

// Edit is the core's type of that name.
type Edit struct {
	Key                 string
	Value               value.Value
	KeepType, GuessType bool
}

func (j *Job) readEdits() ([]lookup.Edit, error) {
	edits := make([]lookup.Edit, len(j.Edits))
	for i, edit := range j.Edits {
		steps, err := j.parseKey(edit.Key)
		if err == nil {
			err = checkData(edit.Value, j.Format.Untyped)
		}
		if err != nil {
			return nil, j.inLayer(j.firstEdit()+i, err)
		}
		edits[i] = lookup.Edit{Steps: steps, Value: tree.FromValue(edit.Value), KeepType: edit.KeepType, GuessType: edit.GuessType}
	}
	return edits, nil
}

// firstEdit returns the index that the first edit has as a layer.
func (j *Job) firstEdit() int { return len(j.Layers) + 1 }

func (j *Job) parseKey(key string) ([]keypath.Step, error) {
	if err := checkData(value.String(key), false); err != nil {
		return nil, err
	}
	steps, err := keypath.Parse(key, j.Format.KeyDots())
	if len(steps) >= tree.MaxDepth {
		return nil, fault.TooDeep(0)
	}
	return steps, err
}

// mergeEdits makes each a layer only when its turn comes, since that depends on what the document then holds.
func (e *editor) mergeEdits() error {
	edits, err := e.job.readEdits()
	for done := 0; done < len(edits) && err == nil; {
		index := e.job.firstEdit() + done
		data, count, failure := e.job.lookIn(e.file, e.merger.Roots).Layer(edits[done:])
		if failure == nil {
			failure = e.job.Budget.SpendOnData(data)
		}
		if failure != nil {
			return e.job.inLayer(index, failure)
		}
		err, done = e.merge(layer{documents: []*tree.Node{data}}, index), done+count
	}
	return err
}

func (j *Job) lookIn(file format.File, roots []*tree.Node) *lookup.Document {
	options := j.FormatOptions
	options.KeepFloats, options.Siblings = true, nil
	return &lookup.Document{Format: j.Format, View: j.Format.View(file.Document, options), Roots: roots, Merge: &merge.Merger{Budget: j.Budget}}
}

// Get returns the data at each place that a key leads to, in the result of the job.
func (j *Job) Get(result format.File, key string) (_ []value.Value, err error) {
	defer refuseOnPanic(&err)
	// Reading it all refuses a file that its program would not read.
	documents, err := documentsOf(result, nil)
	if err != nil {
		return nil, err
	}
	return j.get(result, result.Roots(), documents, key)
}

// Get is [Job.Get] for the whole family.
func (m *Member) Get(key string) (_ []value.Value, err error) {
	defer refuseOnPanic(&err)
	if m.finder("", nil).Dialect == nil {
		return m.Job.Get(m.outcome.File, key)
	}
	found, err := m.find(m.Disk)
	if err != nil {
		return nil, inContent(err)
	}
	effective := found.Effective(nil)
	return m.get(m.outcome.File, []*tree.Node{effective.Root}, []document{asDocument(effective)}, key)
}

func (j *Job) get(file format.File, roots []*tree.Node, whole []document, key string) ([]value.Value, error) {
	steps, err := j.parseKey(key)
	if err != nil {
		return nil, In("key", err)
	}
	if len(steps) == 0 {
		return dataOf(whole)
	}
	found, err := j.lookIn(file, roots).Get(steps)
	if err != nil {
		return nil, In("key", err)
	}
	var parts []document
	var output budget.Budget
	for _, n := range found {
		if err := output.SpendOnData(n); err != nil {
			return nil, inContent(err)
		}
		parts = append(parts, document{n, func(tree.Path) (string, int) { return "", 0 }, j.Format.AnyBytes})
	}
	return dataOf(parts)
}

// Keys returns those of a file's values.
func Keys(file format.File) (_ []string, err error) {
	defer refuseOnPanic(&err)
	documents, err := documentsOf(file, nil)
	if err != nil {
		return nil, err
	}
	roots := make([]*tree.Node, len(documents))
	for i, d := range documents {
		roots[i] = d.root
	}
	return lookup.Keys(roots, file.Format.KeyDots()), nil
}
