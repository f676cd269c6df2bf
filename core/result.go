package core

import "github.com/inlay-config/inlay/core/internal/tree"

// Result is a rendered document.
type Result struct {
	Content string
	// Changes lists what each layer did, in order.
	Changes []Change
	// Warnings name keys and options, never values.
	Warnings []string
	// Advisory holds those of the Warnings that a correct request may get too.
	Advisory []string
}

// Change is one place that a layer altered. It holds no value.
type Change struct {
	Path   Path
	Action Action
	// Layer is an index into Request.Layers; Overrides comes after the last, and then each of the Edits.
	Layer int
}

// Action is what a [Change] did.
type Action string

// The actions.
const (
	Add    Action = "add"
	Set    Action = "set"
	Delete Action = "delete"
)

// Path leads to a value through map keys (strings) and list indexes (ints).
type Path []any

// String returns the path in the form servers[0].name.
func (p Path) String() string { return tree.Path(p).String() }
