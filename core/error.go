package core

import (
	"errors"
	"fmt"

	"github.com/inlay-config/inlay/core/internal/engine"
)

// Error is the type of every error that [Render] and [Read] return. It never holds a
// value or a line of the source, since either may be a secret.
type Error struct {
	// Argument is the input at fault, by its name in the frontends: "content",
	// "layers", "config_overrides", "vars", "schema" or "config_type". It may
	// also be "edits", or "key" for that of [Get].
	Argument string
	// Layer is the index into Request.Layers where Argument is "layers", and into Request.Edits for "edits".
	Layer int
	// Name is Request.Name where Argument is "content".
	Name string
	// Line counts from 1, and is 0 where it is not known.
	Line int
	// Path is the key at fault, where there is one.
	Path Path
	// Message says what is wrong and how to mend it.
	Message string
	// Syntax reports that the text is not valid in its format.
	Syntax bool
	// Violations is set for a result that breaks Request.Schema, and Argument is
	// then "content". It holds the first hundred, as Message does.
	Violations []Violation
}

// Violation is one rule of a schema that a result breaks.
type Violation struct {
	// Path and Line lead to the value in the result.
	Path Path
	Line int
	// Rule says what the value must be, as in "must be of type integer".
	Rule string
}

func (e *Error) Error() string {
	place := e.Argument
	if e.Name != "" {
		place = e.Name
	} else if e.Argument == "layers" || e.Argument == "edits" {
		place = fmt.Sprintf("%s[%d]", e.Argument, e.Layer)
	}
	if e.Line > 0 {
		place += fmt.Sprintf(", line %d", e.Line)
	}
	if len(e.Path) > 0 {
		place += ", at " + e.Path.String()
	}
	return place + ": " + e.Message
}

// newError returns an error of the engine as an [*Error].
func (r Request) newError(err error) error {
	located, _ := errors.AsType[*engine.Error](err)
	f := located.Fault
	public := &Error{Argument: located.Argument, Layer: located.Layer, Line: f.Line, Path: Path(f.Path), Message: f.Error(), Syntax: f.Syntax}
	if public.Argument == "content" {
		public.Name = r.Name
	}
	for _, v := range located.Violations {
		public.Violations = append(public.Violations, Violation{Path(v.Path), v.Line, v.Rule})
	}
	return public
}
