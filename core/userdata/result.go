package userdata

import (
	"fmt"
	"strings"

	"github.com/inlay-config/inlay/core"
)

// Result is rendered userdata. It is empty where the request holds nothing.
type Result struct {
	// Content is the userdata as text: one piece bare, or several as MIME.
	Content string
	// Bytes is Content, compressed if the request asks for it.
	Bytes []byte
	// Warnings point at likely mistakes.
	Warnings []Warning
}

// Error is the type of every error that [Render] returns.
type Error struct {
	// Argument is the input at fault, by its name in Terraform, such as
	// "config_overrides" or "script_env".
	Argument string
	// Message gives the place, the fault and the remedy. It never holds a value.
	Message string
}

func (e *Error) Error() string { return e.Message }

// Warning is a likely mistake that does not stop the render. Its fields are
// those of an [Error].
type Warning struct {
	Argument string
	Message  string
}

// place leads from an argument's name to something within it: parts[1].filename.
type place core.Path

func (p place) String() string { return core.Path(p).String() }

func (p place) argument() string { return fmt.Sprint(p[0]) }

func (p place) with(steps ...any) place { return append(p[:len(p):len(p)], steps...) }

func (p place) errorf(format string, args ...any) error {
	return &Error{p.argument(), p.String() + ": " + fmt.Sprintf(format, args...)}
}

// maxAlike keeps the warnings of one kind from burying the others.
const maxAlike = 20

// warnings gathers what the steps of a render have to say.
type warnings []Warning

// addAt is add for a place that is already in words, such as "script[1], line 2".
func (w *warnings) addAt(where, message string) {
	*w = append(*w, Warning{argumentOf(where), where + ": " + message})
}

func argumentOf(where string) string { return where[:strings.IndexAny(where+".", ".[,")] }

func (w *warnings) add(at place, format string, args ...any) {
	*w = append(*w, Warning{at.argument(), at.String() + ": " + fmt.Sprintf(format, args...)})
}
