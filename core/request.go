// Package core sets values into a YAML, TOML, JSON, XML or INI document, or one in a
// dialect such as sshd's, and leaves every other byte alone.
//
// [Render] fills the document's placeholders, merges the layers, splices what
// differs into the text, and parses the result again to check it. It does no
// I/O, holds no state, and is safe for concurrent use.
package core

import (
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/value"
)

// MaxSize is the most bytes that a document or a layer may have.
const MaxSize = format.MaxSize

// Request is a document and what to set in it. Only Format is required.
type Request struct {
	Format Format
	// Content is the text of the document.
	Content string
	// Data is a map or list to write as the document, in place of Content.
	Data value.Value
	// Name is what errors call the document, such as its path.
	Name string
	// Filename is the path of the file that the result is for, if there is one.
	// Plain INI for a file that a dialect claims gives a warning by it.
	Filename string
	// Included, if set, returns the files that an include line names, in the
	// order that they are read. The pattern is as the line has it. A warning then
	// names a file that overrides a key. A [Family] also finds the files that include this one.
	Included func(pattern string) []Included

	// Layers are merged in order. Each is a map, a list, or a string of text in
	// the document's format. Nulls are skipped.
	Layers []value.Value
	// LayerFormats may name YAML, TOML or JSON for the text layer with the same index.
	LayerFormats []Format
	// Overrides is the last layer: a map, a list or null.
	Overrides value.Value
	// Edits are made in order, after the layers.
	Edits []Edit
	// Vars is a map of values for {{ placeholders }}. While it is null, braces
	// are ordinary text.
	Vars value.Value
	// Schema, unless null, is a JSON Schema that the result must satisfy. It is
	// data, or a string of JSON or YAML.
	Schema value.Value

	Options
}

// Included is a file that a document includes.
type Included struct{ Name, Content string }
