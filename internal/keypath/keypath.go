// Package keypath reads and writes the key of one value, such as users[name=app].shell.
// No error quotes the key, since what picks an item is a value.
package keypath

import (
	"slices"
	"strings"
)

// Root is the key of a whole document.
const Root = "."

// Dots says which dots of a key part two names. A name in quotes always stands by itself.
type Dots uint8

// The ways.
const (
	EveryDot Dots = iota + 1
	// FirstDot parts a section from its key.
	FirstDot
	// OuterDots takes a.b.c.d for the key d in the section a "b.c", as git does.
	OuterDots
	NoDot
)

// Step leads into a map by a name, or into a list by an index or by fields.
type Step struct {
	Kind   Kind
	Name   string
	Index  int
	Fields []Field
}

// Kind is how a [Step] leads on.
type Kind uint8

// The kinds.
const (
	ByName Kind = iota
	ByIndex
	ByFields
)

// Field is what an item must hold to be picked.
type Field struct {
	// Names lead from the item to the field.
	Names []string
	Text  string
}

// Same reports whether two keys have the same steps.
func Same(a, b []Step) bool {
	sameField := func(a, b Field) bool { return a.Text == b.Text && slices.Equal(a.Names, b.Names) }
	return slices.EqualFunc(a, b, func(a, b Step) bool {
		return a.Kind == b.Kind && a.Name == b.Name && a.Index == b.Index && slices.EqualFunc(a.Fields, b.Fields, sameField)
	})
}

// Cut parts KEY=VALUE at the first = that stands in no quoted name and no brackets.
func Cut(assignment string) (key, value string, found bool) {
	s := scanner{rest: assignment}
	_, _ = s.parts() // a key's other faults are for Parse to name
	value, found = strings.CutPrefix(s.rest, "=")
	return assignment[:len(assignment)-len(s.rest)], value, found
}
