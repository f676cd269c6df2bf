package provider

import (
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/inlay-config/inlay/internal/arguments"
)

func (j job) schema() map[string]schema.Attribute {
	attributes := map[string]schema.Attribute{}
	for _, argument := range j.Arguments {
		attributes[argument.Name] = attribute(argument, false)
	}
	for _, output := range j.Outputs {
		attributes[output.Name] = attribute(output, true)
	}
	return attributes
}

func attribute(a arguments.Argument, computed bool) schema.Attribute {
	text, optional := a.Description, !computed && !a.Required
	switch a.Type {
	case arguments.Text:
		// Terraform does not carry the sensitive mark from a data source's arguments to its results.
		return schema.StringAttribute{MarkdownDescription: text, Required: a.Required, Optional: optional, Computed: computed, Sensitive: a.Sensitive}
	case arguments.Boolean:
		return schema.BoolAttribute{MarkdownDescription: text, Optional: optional}
	case arguments.Integer:
		return schema.Int64Attribute{MarkdownDescription: text, Optional: optional, Computed: computed}
	case arguments.TextList:
		return schema.ListAttribute{MarkdownDescription: text, Optional: optional, Computed: computed, ElementType: types.StringType}
	case arguments.TextMap:
		return schema.MapAttribute{MarkdownDescription: text, Optional: optional, ElementType: types.StringType}
	default:
		return schema.DynamicAttribute{MarkdownDescription: text, Optional: optional}
	}
}
