package userdata

import (
	"fmt"
	"slices"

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

// Warning is a likely mistake that does not stop the render. Its first fields are
// those of an [Error].
type Warning struct {
	Argument string
	Message  string
	// Advisory says that the request may be right as it is, for some image.
	Advisory bool
}

// place leads from an argument's name to something within it: parts[1].filename.
type place core.Path

// lineNumber may be the last step of a place.
type lineNumber int

func (p place) onLine(line int) place { return p.with(lineNumber(line)) }

func (p place) String() string {
	if line, ok := p[len(p)-1].(lineNumber); ok {
		return fmt.Sprintf("%s, line %d", p[:len(p)-1], line)
	}
	return core.Path(p).String()
}

func (p place) argument() string { return fmt.Sprint(p[0]) }

func (p place) with(steps ...any) place { return append(p[:len(p):len(p)], steps...) }

func (p place) holds(inner place) bool {
	return len(inner) >= len(p) && slices.Equal(p, inner[:len(p)])
}

func (p place) errorf(format string, args ...any) error {
	return &Error{p.argument(), p.String() + ": " + fmt.Sprintf(format, args...)}
}

// maxPerKind keeps the warnings of one kind from burying the others.
const maxPerKind = 20

// warnings gathers what the steps of a render have to say.
type warnings []Warning

func (w *warnings) add(at place, format string, args ...any) { w.record(false, at, format, args...) }

// advise is for what goes wrong only on some images.
func (w *warnings) advise(at place, format string, args ...any) { w.record(true, at, format, args...) }

func (w *warnings) record(advisory bool, at place, format string, args ...any) {
	*w = append(*w, Warning{at.argument(), at.String() + ": " + fmt.Sprintf(format, args...), advisory})
}
