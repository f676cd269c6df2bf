package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
)

type ephemeralResource struct{ job }

var _ ephemeral.EphemeralResourceWithValidateConfig = ephemeralResource{}

func (e ephemeralResource) Metadata(_ context.Context, request ephemeral.MetadataRequest, response *ephemeral.MetadataResponse) {
	response.TypeName = request.ProviderTypeName + "_" + e.Name
}

func (e ephemeralResource) Schema(_ context.Context, _ ephemeral.SchemaRequest, response *ephemeral.SchemaResponse) {
	response.Schema = schema.Schema{
		MarkdownDescription: e.Description + " Nothing is kept in the plan or in state.",
		Attributes:          map[string]schema.Attribute{},
	}
	// The framework's attributes for the two kinds of block share one interface.
	for name, attribute := range e.schema() {
		response.Schema.Attributes[name] = attribute
	}
}

func (e ephemeralResource) ValidateConfig(_ context.Context, request ephemeral.ValidateConfigRequest, response *ephemeral.ValidateConfigResponse) {
	response.Diagnostics = e.validate(request.Config.Raw)
}

func (e ephemeralResource) Open(_ context.Context, request ephemeral.OpenRequest, response *ephemeral.OpenResponse) {
	response.Result.Raw, response.Diagnostics = e.read(request.Config.Raw)
}
