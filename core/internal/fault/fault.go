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
	Line int
	Path tree.Path
	// Within is the place inside the string at Path, where that holds a document of its own.
	Within string
	// Message says what is wrong, and how to mend it.
	Message string
	// TypeArgument names the argument that chose the format, where a wrong choice may be the cause.
	TypeArgument string
	// Hint is a sentence about a likely cause that an editor does not show.
	Hint string
	// Syntax marks text that is not valid in its format, and Limit input beyond a limit.
	Syntax, Limit bool
	// Unless says which other file would not get this refusal, for a caller that has none yet.
	Unless string
}

// Error puts the words together. Line and Path are left to the caller, who knows the file.
func (e *Error) Error() string {
	words := e.Message
	if e.Within != "" {
		words = e.Within + ": " + words
	}
	if e.TypeArgument != "" {
		words += ", or check " + e.TypeArgument
	}
	if e.Hint != "" {
		words += ". " + e.Hint
	}
	return words
}

// At returns a fault at a key path.
func At(path tree.Path, format string, args ...any) error {
	return &Error{Path: slices.Clone(path), Message: fmt.Sprintf(format, args...)}
}

// OnLine returns a fault on a line.
func OnLine(line int, format string, args ...any) error {
	return &Error{Line: line, Message: fmt.Sprintf(format, args...)}
}

// Unless returns a refusal that depends on the file, of which the condition speaks.
func Unless(condition, message string) error { return &Error{Message: message, Unless: condition} }

// ForNewKey returns a refusal that a file which has the key already may not get.
func ForNewKey(message string) error {
	return Unless("the file has this key in such a form already", message)
}

// Syntax returns the fault of text that is not valid in its format.
func Syntax(line int, format, problem string) error {
	return &Error{Line: line, Syntax: true, Message: fmt.Sprintf("not valid %s: %s; correct it", format, problem), TypeArgument: "config_type"}
}

// MaybeOtherType is [OnLine] for a text that may be in another format than the request says.
func MaybeOtherType(line int, format string, args ...any) error {
	return &Error{Line: line, Message: fmt.Sprintf(format, args...), TypeArgument: "config_type"}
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

// From returns err as a fault. Words that were put around a fault stay, since they may say that it is in another file.
func From(err error) *Error {
	if fault, ok := errors.AsType[*Error](err); ok && fault.Error() == err.Error() {
		return fault
	}
	return &Error{Message: err.Error()}
}

// WithLine returns err with its line among its words, for a fault that is told inside another message.
func WithLine(err error) error {
	if line := From(err).Line; line > 0 {
		return fmt.Errorf("on line %d, %w", line, err)
	}
	return err
}

// Locate returns err as a fault at a path, unless it has one.
func Locate(err error, path tree.Path) error {
	if err == nil || From(err).Path != nil {
		return err
	}
	located := *From(err)
	located.Path = slices.Clone(path)
	return &located
}
