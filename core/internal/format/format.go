// Package format says what a file format provides. A format knows syntax and
// layout, and how its program holds a value. It reads no directive.
package format

import (
	"cmp"
	"io/fs"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/internal/keypath"
)

// MaxSize is the most bytes that a document or a layer may have.
const MaxSize = budget.MaxText

// Format is one file format.
type Format struct {
	// Name is its config_type.
	Name string
	// Files are patterns for the ends of the paths that it is for. A "**" stands
	// for any number of folders. NotFiles are the exceptions, which other rules read.
	Files, NotFiles []string
	// Parse reads a text that has no byte order mark.
	Parse func(source string) (Document, error)
	// View returns one of its documents as a request's layers see it.
	View func(Document, Options) View

	// The rest are optional.

	// Oddities explain why an edit does not read back.
	Oddities []Oddity
	// Meaning returns what to compare of two documents, in place of their roots.
	Meaning func(rendered, other Document) (a, b []*tree.Node)
	// OneLine writes a document for a place that has room for one line.
	OneLine func(root *tree.Node) string
	// Placeholder adapts the value of each placeholder to the conventions of the file.
	Placeholder func(value *tree.Node) *tree.Node
	// Compat is the format to use instead under config_template's conventions.
	Compat *Format
	// Dots says which dots of a key part two names, where not all do.
	Dots keypath.Dots
	// TextKey is the key under which a map holds the text that it would be without its other keys, or "".
	TextKey string
	// NewMode is the mode that its program wants of a new file, or 0.
	NewMode fs.FileMode
	// Streams lets a file hold several documents.
	Streams bool
	// Untyped says that every value is text, so that data becomes a document only through its rules.
	Untyped bool
	// AnyBytes lets a file be in any encoding. Old ones are often in Latin-1.
	AnyBytes bool
	// KeepsMark says that its program takes a byte order mark for text.
	KeepsMark bool
	// Generic says that the format knows no program, so a dialect that claims the file knows better.
	Generic bool
	// Fallback says that its extension counts only where nothing else implies a format, and there is something to do.
	// Such files were once plain text, and a new claim on a path must not change a request that works.
	Fallback bool
}

// Under returns the format to use with config_template's conventions, or without.
func (f Format) Under(compat bool) Format {
	if compat && f.Compat != nil {
		return *f.Compat
	}
	return f
}

// KeyDots returns which dots of a key part two names.
func (f Format) KeyDots() keypath.Dots { return cmp.Or(f.Dots, keypath.EveryDot) }

// Oddity is a form whose meaning depends on what stands around it.
type Oddity struct {
	// Pattern is a regular expression whose first group is on the line at fault.
	Pattern string
	// What names the form and its remedy.
	What string
}
