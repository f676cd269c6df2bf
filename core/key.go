package core

import (
	"github.com/inlay-config/inlay/core/internal/engine"
	"github.com/inlay-config/inlay/core/value"
)

// Edit is a change at one key. It does what the layer does that leads there.
type Edit struct {
	// Key is spelt as on the command line: a.b, "a.b".c or users[name=app].shell, and . for the root.
	// Which of its dots part two names depends on the format.
	Key string
	// Value may hold directives.
	Value value.Value
	// KeepType gives a string the type of the value that it replaces, if it spells one.
	// A string of $append or $remove takes that of the list's items.
	KeepType bool
	// GuessType, beside KeepType, types true, false and JSON's numbers where there is no such value.
	GuessType bool
}

// Found is what a key leads to in a rendered document.
type Found struct {
	Result
	// Values is empty for an absent key. It holds several if the key leads through several documents, blocks or items.
	Values []value.Value
}

// Get is [Read] for one key, which is spelt as that of an [Edit] and may also hold an index, as in users[0].
// A name finds its key as it does in a layer.
func Get(request Request, key string) (Found, error) {
	job, err := request.job()
	if err != nil {
		return Found{}, err
	}
	outcome, err := job.Run()
	var values []value.Value
	if err == nil {
		values, err = job.Get(outcome.File, key)
	}
	if err != nil {
		return Found{}, request.newError(err)
	}
	outcome.Warnings = append(outcome.Warnings, engine.LeftOut(outcome.File)...)
	return Found{newResult(outcome), values}, nil
}

// Get returns the values that a key leads to in the family's data. The error is an [*Error].
func (f *Family) Get(key string) ([]value.Value, error) {
	values, err := f.member.Get(key)
	if err != nil {
		return nil, f.request.newError(err)
	}
	return values, nil
}

// Keys returns those of the first 10,000 values in the result of a request, spelt as [Get] takes them.
func Keys(request Request) ([]string, error) {
	outcome, err := request.run()
	if err != nil {
		return nil, err
	}
	keys, err := engine.Keys(outcome.File)
	if err != nil {
		return nil, request.newError(err)
	}
	return keys, nil
}
