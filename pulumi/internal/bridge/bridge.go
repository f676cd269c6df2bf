// Package bridge runs the jobs of @inlay/pulumi, from JSON to JSON.
package bridge

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/inlay-config/inlay/core/sh"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/arguments"
)

type reply struct {
	Result   any      `json:"result,omitempty"`
	Error    string   `json:"error,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

var jobs = map[string]arguments.Job{"config": arguments.Config, "userdata": arguments.Userdata}

// Call runs the job config, userdata or sh. In the request, the string
// unknownMark stands for a value that is not known yet; the result then means nothing.
func Call(job, request, unknownMark string) string {
	var response reply
	args, err := value.FromJSON([]byte(request))
	switch {
	case err != nil:
		response.Error = err.Error()
	case job == "sh":
		// A number suits every place that any value does.
		response = fillScript(asInHCL(args, unknownMark, value.Int(0)))
	default:
		response = run(jobs[job], asInHCL(args, unknownMark, arguments.Unknown(value.KindNull)), request)
	}
	encoded, _ := json.Marshal(response) // it holds only strings and numbers
	return string(encoded)
}

func fillScript(args value.Value) reply {
	texts, _ := args.Get("texts")
	values, _ := args.Get("values")
	var pieces []string
	for _, text := range texts.Items() {
		pieces = append(pieces, text.Text())
	}
	script, err := sh.Fill(pieces, values.Items())
	if err != nil {
		return reply{Error: err.Error()}
	}
	return reply{Result: script}
}

func run(job arguments.Job, args value.Value, request string) reply {
	names := newNames(job, request)
	args, err := names.toCore(args)
	if err != nil {
		return reply{Error: err.Error()}
	}
	outcome := job.Run(args)
	warnings := names.spell(outcome.Warnings)
	outputs := map[string]any{"warnings": warnings}
	for _, output := range outcome.Outputs.Entries() {
		switch output.Value.Kind() {
		case value.KindString:
			outputs[output.Key] = output.Value.Text()
		case value.KindNumber:
			outputs[output.Key] = json.Number(output.Value.Text())
		}
	}
	return reply{Result: outputs, Error: strings.Join(names.spell(outcome.Errors), "\n"), Warnings: warnings}
}

// asInHCL returns what the provider would get for v, so that the bytes are the
// same: keys are sorted, and numbers have no exponent. standIn replaces each unknown.
func asInHCL(v value.Value, unknownMark string, standIn value.Value) value.Value {
	switch v.Kind() {
	case value.KindString:
		if v.Text() == unknownMark {
			return standIn
		}
	case value.KindNumber:
		float, _ := strconv.ParseFloat(v.Text(), 64) // JavaScript wrote it from one
		number, _ := value.Number(strconv.FormatFloat(float, 'f', -1, 64))
		return number
	case value.KindMap:
		entries := v.Entries()
		slices.SortFunc(entries, func(a, b value.Entry) int { return strings.Compare(a.Key, b.Key) })
		v = value.Map(entries...)
	}
	return arguments.MapChildren(v, func(_ any, child value.Value) value.Value { return asInHCL(child, unknownMark, standIn) })
}
