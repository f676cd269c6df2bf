package arguments

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/suggest"
)

// input is a job's arguments, or a value somewhere within them. Reading it as a
// type gives the zero value if it is empty or unknown, and reports a wrong type.
type input struct {
	path core.Path
	raw  value.Value
	*report
}

func newInput(arguments value.Value, partial bool) input {
	return input{raw: arguments, report: &report{partial: partial, rendered: map[any]int{}}}
}

func (in input) child(step any, raw value.Value) input {
	return input{append(slices.Clip(in.path), step), raw, in.report}
}

// isSet is true of an unknown value too.
func (in input) isSet() bool { return in.raw.Kind() != value.KindNull }

func (in input) isEmpty() bool { return IsEmpty(in.raw) }

// holds reports whether the value is there to be read as one of these kinds.
func (in input) holds(kinds ...value.Kind) bool {
	return !in.isEmpty() && !isUnknown(in.raw) && slices.Contains(kinds, in.raw.Kind())
}

// expect is holds, and reports a value of any other kind.
func (in input) expect(what string, kinds ...value.Kind) bool {
	fits := in.holds(kinds...)
	if !fits && !in.isEmpty() && !isUnknown(in.raw) {
		in.fail("this must be " + what)
	}
	return fits
}

func (in input) field(name string) input {
	if isUnknown(in.raw) {
		return in.child(name, Unknown(value.KindNull))
	}
	found, _ := in.raw.Get(name)
	return in.child(name, found)
}

// fields returns the members of an object, in their order.
func (in input) fields() []input {
	in.expect("an object", value.KindMap)
	var fields []input
	for _, entry := range in.raw.Entries() {
		fields = append(fields, in.child(entry.Key, entry.Value))
	}
	return fields
}

// key returns the name of a field.
func (in input) key() string { return fmt.Sprint(in.path[len(in.path)-1]) }

// allowOnly reports any other field.
func (in input) allowOnly(names ...string) {
	for _, field := range in.fields() {
		if !slices.Contains(names, field.key()) {
			field.fail("there is no such argument; " + suggest.Hint(field.key(), names, "the arguments are "+strings.Join(names, ", ")))
		}
	}
}

func (in input) items() []input {
	in.expect("a list", value.KindList)
	var items []input
	for i, raw := range in.raw.Items() {
		items = append(items, in.child(i, raw))
	}
	return items
}

// text converts numbers and booleans, as Terraform and Ansible do.
func (in input) text() string {
	if !in.expect("a string", value.KindString, value.KindNumber, value.KindBool) {
		return ""
	}
	return in.raw.Text()
}

// name is text that names or marks something.
func (in input) name() string {
	text := in.text()
	if err := CheckName(text); err != nil {
		in.fail("this " + err.Error())
	}
	return text
}

// option returns nil for a boolean that is not given.
func (in input) option() *bool {
	option, err := ParseBool(in.raw)
	if err != nil && !isUnknown(in.raw) {
		in.fail("this " + err.Error())
	}
	return option
}

func (in input) flag() bool {
	option := in.option()
	return option != nil && *option
}

func (in input) positive() int {
	if number, err := strconv.Atoi(in.raw.Text()); err == nil && number > 0 {
		return number
	}
	in.expect("a whole number above 0")
	return 0
}

func (in input) fail(text string) {
	if len(in.path) == 0 {
		in.addError(Message{Text: "the arguments: " + text})
		return
	}
	in.addError(in.message("", text))
}

// message places text at the input. At the top, text already starts with argument.
func (in input) message(argument, text string) Message {
	if len(in.path) == 0 {
		return Message{argument, text}
	}
	return Message{fmt.Sprint(in.path[0]), in.path.String() + ": " + text}
}
