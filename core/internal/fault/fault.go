// Package fault is the error that the core's parts pass up. A fault says where
// and how to mend, and never holds a value or a line of the source.
package fault

import (
	"errors"
	"fmt"
	"slices"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// Error is a refusal, with as much of its place as is known.
type Error struct {
	Line    int
	Path    tree.Path
	Message string
	Syntax  bool
	Limit   bool
}

func (e *Error) Error() string { return e.Message }

// At returns a fault at a key path.
func At(path tree.Path, format string, args ...any) error {
	return &Error{Path: slices.Clone(path), Message: fmt.Sprintf(format, args...)}
}

// OnLine returns a fault on a line.
func OnLine(line int, format string, args ...any) error {
	return &Error{Line: line, Message: fmt.Sprintf(format, args...)}
}

// Syntax returns the fault of text that is not valid in its format.
func Syntax(line int, format, problem string) error {
	return &Error{Line: line, Syntax: true, Message: fmt.Sprintf("not valid %s: %s; correct it, or check config_type", format, problem)}
}

// TooDeep returns the fault of nesting past the limit. The line may be 0.
func TooDeep(line int) error {
	return Limit(line, fmt.Sprintf("lists and maps nest deeper than the limit of %d levels; flatten them", tree.MaxDepth))
}

// TooMany returns the fault of more keys and values than the limit.
func TooMany(line int) error {
	return Limit(line, "it holds more than the limit of 4 million keys and values; split it")
}

// Limit returns the fault of passing a limit.
func Limit(line int, message string) error { return &Error{Line: line, Message: message, Limit: true} }

// From returns err as a fault.
func From(err error) *Error {
	if fault, ok := errors.AsType[*Error](err); ok {
		return fault
	}
	return &Error{Message: err.Error()}
}
