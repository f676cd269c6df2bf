package provider

import (
	"context"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/inlay-config/inlay/internal/arguments"
)

type jobFunction struct{ job }

func (f jobFunction) Metadata(_ context.Context, _ function.MetadataRequest, response *function.MetadataResponse) {
	response.Name = f.Name
}

func (f jobFunction) Definition(_ context.Context, _ function.DefinitionRequest, response *function.DefinitionResponse) {
	summary, _, _ := strings.Cut(f.Description, ". ")
	takes := fmt.Sprintf("An object with the arguments of the [`inlay_%s` data source](../data-sources/%[1]s.md).", f.Name)
	if f.Name == arguments.Parse.Name {
		takes = "An object with `config_type` and `content`. It may have the other arguments of the [`inlay_config` data source](../data-sources/config.md), " +
			"such as `schema` and `layers`, except `gzip`, `cloud` and `max_bytes`."
	}
	response.Definition = function.Definition{
		Summary: summary + ".",
		MarkdownDescription: fmt.Sprintf("%s It returns an object with `%s`, which is sensitive or ephemeral if any argument is.",
			f.Description, strings.Join(arguments.Names(f.Outputs), "`, `")),
		Parameters: []function.Parameter{function.DynamicParameter{
			Name:                "arguments",
			MarkdownDescription: takes,
			// So that what is known is checked early. The result stays unknown.
			AllowUnknownValues: true,
		}},
		Return: function.ObjectReturn{AttributeTypes: f.outputTypes()},
	}
}

func (f jobFunction) Run(ctx context.Context, request function.RunRequest, response *function.RunResponse) {
	var argument types.Dynamic
	if response.Error = request.Arguments.Get(ctx, &argument); response.Error != nil {
		return
	}
	raw, err := argument.ToTerraformValue(ctx)
	if err != nil {
		response.Error = function.NewArgumentFuncError(0, "the argument cannot be read")
		return
	}
	outcome := f.evaluate(raw)
	for _, fault := range outcome.Errors {
		// Terraform ends the message with a full stop of its own.
		response.Error = function.ConcatFuncErrors(response.Error, function.NewArgumentFuncError(0, strings.TrimSuffix(fault.Text, ".")))
	}
	resultType := types.ObjectType{AttrTypes: f.outputTypes()}
	var result attr.Value = types.ObjectUnknown(resultType.AttrTypes)
	if results := f.results(outcome); results != nil {
		if result, err = resultType.ValueFromTerraform(ctx, tftypes.NewValue(resultType.TerraformType(ctx), results)); err != nil {
			response.Error = function.NewFuncError("cannot return the result: " + err.Error())
			return
		}
	}
	response.Result = function.NewResultData(result)
}

func (f jobFunction) outputTypes() map[string]attr.Type {
	byName := map[string]attr.Type{}
	for _, output := range f.Outputs {
		byName[output.Name] = attribute(output, true).GetType()
	}
	return byName
}
