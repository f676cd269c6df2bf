package engine

import (
	"errors"
	"slices"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/merge"
)

// Error is a fault in one of a job's inputs.
type Error struct {
	// Argument is the input, by its name in the frontends. Layer is its index, for "layers" and "edits".
	Argument string
	Layer    int
	Fault    *fault.Error
	// Violations is set for a result that breaks the schema.
	Violations []Violation
}

func (e *Error) Error() string { return e.Fault.Error() }

func (e *Error) Unwrap() error { return e.Fault }

// In returns err as a fault in the named argument.
func In(argument string, err error) error { return &Error{Argument: argument, Fault: fault.From(err)} }

func inContent(err error) error { return In("content", err) }

// refuseOnPanic, when deferred, makes a bug reach the caller as a refusal. It drops what
// the bug panicked with, which may hold a value.
func refuseOnPanic(err *error) {
	if recover() != nil {
		*err = inContent(errors.New("an internal fault stopped the edit, so nothing was changed; please report it as a bug"))
	}
}

func isInContent(err error) bool {
	located, is := errors.AsType[*Error](err)
	return is && located.Argument == "content"
}

// inLayer returns err as a fault in a layer, unless it has its place already.
func (j *Job) inLayer(layer int, err error) error {
	if _, located := errors.AsType[*Error](err); located {
		return err
	}
	if layer == len(j.Layers) {
		return In("config_overrides", err)
	}
	if layer >= j.firstEdit() {
		return &Error{Argument: "edits", Layer: layer - j.firstEdit(), Fault: fault.From(err)}
	}
	return &Error{Argument: "layers", Layer: layer, Fault: fault.From(err)}
}

// inResult blames a value that cannot be written on the last layer to change it.
func (j *Job) inResult(changes []merge.Change, err error) error {
	f := fault.From(err)
	if f.Line > 0 || len(f.Path) == 0 {
		return inContent(err)
	}
	for _, change := range slices.Backward(changes) {
		shared := min(len(change.Path), len(f.Path))
		if slices.Equal(change.Path[:shared], f.Path[:shared]) {
			return j.inLayer(change.Layer, err)
		}
	}
	return inContent(err)
}
