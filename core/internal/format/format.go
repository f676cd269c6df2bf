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
	// Parse reads a text that has no byte order mark.
	Parse func(source string) (Document, error)
	// Sectioned marks a format of text values in sections, where names repeat.
	// Its root maps each section's name to the list of its repeats, and a
	// section maps each key to the list of its values: strings, or null if bare.
	Sectioned bool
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

// Preamble is the name of the section that keys above the first header are in.
const Preamble = "\n"
