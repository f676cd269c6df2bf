// Package format says what a file format provides. A format knows syntax and
// layout, and no merge rule.
package format

import (
	"errors"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// MaxSize is the most bytes that a document or a layer may have.
const MaxSize = 32 << 20

// ErrTooLarge refuses more than MaxSize.
var ErrTooLarge = errors.New("it is larger than the limit of 32 MiB; split it")

// Format is one file format.
type Format struct {
	// Name is its config_type.
	Name string
	// Files are patterns for the ends of the paths that it is for. A "**" stands
	// for any number of folders.
	Files []string
	// Parse reads a text that has no byte order mark.
	Parse func(source string) (Document, error)
	// Keys is set for a format of keys and values in sections, and returns the
	// rules of one of its documents. Nested formats leave it nil.
	Keys func(Document, KeyOptions) KeyRules
	// Oddities explain why an edit does not read back.
	Oddities []Oddity
	// Meaning, if set, returns what to compare of two documents in place of their
	// roots. Loose reads them as config_template does.
	Meaning func(doc Document, loose bool) []*tree.Node
}

// Oddity is a form whose meaning depends on what stands around it.
type Oddity struct {
	// Pattern is a regular expression whose first group is on the line at fault.
	Pattern string
	// What names the form and its remedy.
	What string
}
