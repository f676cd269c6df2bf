package engine

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/merge"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Vet finds what is wrong with a job whatever its content is. Its error is an [*Error].
func (j *Job) Vet() (warnings []format.Warning, err error) {
	defer refuseOnPanic(&err)
	if err := j.checkInputs(); err != nil {
		return nil, err
	}
	if _, err := compileSchema(j.Schema, j.Format); err != nil {
		return nil, In("schema", err)
	}
	j.Format, j.Budget = j.Format.Under(j.Compat), budget.New(0)
	layers, err := j.readLayers()
	if err != nil {
		return nil, err
	}
	for i, l := range layers {
		for _, document := range l.documents {
			found, err := j.vetLayer(document, l.language)
			if err != nil {
				return nil, j.inLayer(i, fault.From(err))
			}
			warnings = append(warnings, found...)
		}
	}
	return warnings, nil
}

// trials say how far each part of a layer can be taken on an empty document, and still fare as on any other.
var trials = []struct {
	without       []string
	writes, warns bool
}{
	{without: []string{"$match"}},
	{without: []string{"$match", "$merge", "$remove", "$prepend", "$delete", "$before", "$after"}, writes: true},
	{without: []string{"$match", "$merge", "$remove", "$prepend", "$delete", "$append"}, writes: true, warns: true},
}

func (j *Job) vetLayer(document *tree.Node, language string) (warnings []format.Warning, err error) {
	empty, err := j.Format.Open("")
	if err != nil {
		return nil, err
	}
	e, own := j.newEditor(empty), document
	if language == "" {
		own = e.inOwnTerms(document)
	}
	if err := e.merger.Vet(own); err != nil {
		return nil, err
	}
	for _, trial := range trials {
		part := merge.Without(document, trial.without)
		if part == nil {
			continue
		}
		var outcome Outcome
		l := layer{documents: []*tree.Node{part}, language: language}
		if trial.writes {
			outcome, err = j.edit(empty, []layer{l})
		} else {
			e.merger.ItemsOnly = true
			err = e.merge(l, 0)
		}
		if err == nil && trial.warns {
			err = j.heedDialect(empty, &outcome)
			warnings = slices.DeleteFunc(outcome.Warnings, func(w format.Warning) bool { return w.ForThisFile })
		}
		if err != nil {
			return excuse(err)
		}
	}
	return warnings, nil
}

// excuse makes a warning of a refusal that the real file may not get.
func excuse(err error) ([]format.Warning, error) {
	f := fault.From(err)
	if f.Unless == "" {
		return nil, err
	}
	return []format.Warning{{Text: f.Path.String() + ": unless " + f.Unless + ", it is refused: " + f.Error(), Advisory: true}}, nil
}
