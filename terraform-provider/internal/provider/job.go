package provider

import (
	"fmt"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/arguments"
)

// job is the one model behind a data source, an ephemeral resource and a function.
type job struct{ arguments.Job }

// evaluate runs the job on an object of arguments.
func (j job) evaluate(raw tftypes.Value) arguments.Outcome {
	var refused arguments.Outcome
	given := fromTerraform(raw, nil, func(at core.Path) {
		message := arguments.Message{Text: "a number must be finite"}
		if len(at) > 0 {
			message = arguments.Message{Argument: fmt.Sprint(at[0]), Text: at.String() + ": " + message.Text}
		}
		refused.Errors = append(refused.Errors, message)
	})
	if len(refused.Errors) > 0 {
		return refused
	}
	// Terraform takes a number or a boolean wherever it takes text.
	if content, _ := given.Get("content"); content.Kind() == value.KindNumber || content.Kind() == value.KindBool {
		given = value.Map(append(given.Entries(), value.Entry{Key: "content", Value: value.String(content.Text())})...)
	}
	return j.Run(given)
}

// evaluateBlock leaves out the block's outputs, which are no arguments.
func (j job) evaluateBlock(block tftypes.Value) arguments.Outcome {
	members := maps.Clone(as[map[string]tftypes.Value](block))
	for _, output := range j.Outputs {
		delete(members, output.Name)
	}
	return j.evaluate(newObject(members))
}

// validate checks a block. Terraform does so again just before it reads the
// block, so this is the one place to show warnings.
func (j job) validate(block tftypes.Value) diag.Diagnostics {
	return diagnostics(j.evaluateBlock(block))
}

// read returns a block with its outputs set, or with the errors.
func (j job) read(block tftypes.Value) (tftypes.Value, diag.Diagnostics) {
	outcome := j.evaluateBlock(block)
	attributes := maps.Clone(as[map[string]tftypes.Value](block))
	maps.Copy(attributes, j.results(outcome))
	return tftypes.NewValue(block.Type(), attributes), diagnostics(outcome).Errors()
}

// results returns the outputs as Terraform's values, or nil if there are none.
func (j job) results(outcome arguments.Outcome) map[string]tftypes.Value {
	if outcome.Outputs.Kind() == value.KindNull {
		return nil
	}
	results := as[map[string]tftypes.Value](toTerraform(outcome.Outputs))
	for _, output := range j.Outputs {
		if output.Type == arguments.TextList { // and not a tuple
			results[output.Name] = tftypes.NewValue(tftypes.List{ElementType: tftypes.String}, as[[]tftypes.Value](results[output.Name]))
		}
	}
	return results
}

// diagnostics point at a whole argument, since Terraform finds no place within a
// dynamic one. The message has the rest of the path.
func diagnostics(outcome arguments.Outcome) diag.Diagnostics {
	var all diag.Diagnostics
	for _, fault := range outcome.Errors {
		if fault.Argument == "" {
			all = append(all, diag.NewErrorDiagnostic("Invalid arguments", fault.Text))
		} else {
			all = append(all, diag.NewAttributeErrorDiagnostic(path.Root(fault.Argument), "Invalid "+fault.Argument, fault.Text))
		}
	}
	for _, warning := range outcome.Warnings {
		if warning.Argument == "" {
			all = append(all, diag.NewWarningDiagnostic("Likely mistake in an override", warning.Text))
		} else {
			all = append(all, diag.NewAttributeWarningDiagnostic(path.Root(warning.Argument), "Likely mistake in "+warning.Argument, warning.Text))
		}
	}
	return all
}
