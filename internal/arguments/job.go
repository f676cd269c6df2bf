// Package arguments is the one table of Inlay's arguments, and their one decoding.
// Each frontend turns its own values into a [value.Value] and runs a [Job], so all
// accept the same input and give the same bytes. It does no I/O.
package arguments

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"slices"

	"github.com/inlay-config/inlay/core/value"
)

// Job turns an object of arguments into an object of outputs.
type Job struct {
	Name, Description  string
	Arguments, Outputs []Argument
	// run reports through its input. While any argument is unknown it checks
	// what it can, and its outputs mean nothing.
	run func(input) []value.Entry
}

// Outcome is what came of a job.
type Outcome struct {
	// Outputs is a map. It is null after an error, and while an argument is unknown.
	Outputs          value.Value
	Errors, Warnings []Message
}

// Message is an error or a warning. It never holds a value.
type Message struct {
	// Argument is the one at fault, or "" if it is the object of arguments itself.
	Argument string
	// Text gives the whole place, the fault and the remedy.
	Text string
}

// Err returns the errors as one, a line for each, or nil if there are none.
func (o Outcome) Err() error {
	var all []error
	for _, message := range o.Errors {
		all = append(all, errors.New(message.Text))
	}
	return errors.Join(all...)
}

// Run does the job. If the arguments hold an [Unknown], it only reports what is
// wrong whatever that turns out to be.
func (j Job) Run(arguments value.Value) Outcome {
	in := newInput(arguments, holdsUnknown(arguments))
	in.allowOnly(Names(j.Arguments)...)
	if in.failed() {
		return in.Outcome
	}
	for _, argument := range j.Arguments {
		field := in.field(argument.Name)
		if argument.Required && field.isEmpty() {
			field.fail("this argument is required")
		}
	}
	results := j.run(in)
	if in.failed() || in.partial {
		return in.Outcome
	}
	var texts []value.Value
	for _, warning := range in.Warnings {
		texts = append(texts, value.String(warning.Text))
	}
	in.Outputs = value.Map(append(results, value.Entry{Key: warnings.Name, Value: value.List(texts...)})...)
	return in.Outcome
}

// outputsFor returns the outputs for a result's text, and the bytes that are sent.
func outputsFor(text string, sent []byte) []value.Entry {
	sum := sha256.Sum256(sent)
	return []value.Entry{
		{Key: "rendered", Value: value.String(text)},
		{Key: "base64", Value: value.String(base64.StdEncoding.EncodeToString(sent))},
		{Key: "size", Value: value.Int(int64(len(sent)))},
		{Key: "sha256", Value: value.String(hex.EncodeToString(sum[:]))},
	}
}

// report gathers what the steps of one job have to say.
type report struct {
	Outcome
	// partial says that some argument is not wholly known.
	partial bool
	// advisory holds the warnings that a correct request may get too.
	advisory []Message
	// rendered counts the bytes of the config files made so far, by the argument that holds them.
	rendered map[any]int
}

func (r *report) failed() bool { return len(r.Errors) > 0 }

// addError skips a repeat, as where several fields are read from what is no object.
func (r *report) addError(message Message) {
	if !slices.Contains(r.Errors[max(len(r.Errors)-1, 0):], message) {
		r.Errors = append(r.Errors, message)
	}
}
