package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
)

type dataSource struct{ job }

var _ datasource.DataSourceWithValidateConfig = dataSource{}

func (d dataSource) Metadata(_ context.Context, request datasource.MetadataRequest, response *datasource.MetadataResponse) {
	response.TypeName = request.ProviderTypeName + "_" + d.Name
}

func (d dataSource) Schema(_ context.Context, _ datasource.SchemaRequest, response *datasource.SchemaResponse) {
	response.Schema = schema.Schema{
		MarkdownDescription: d.Description + " The arguments and results are kept in state.",
		Attributes:          d.schema(),
	}
}

func (d dataSource) ValidateConfig(_ context.Context, request datasource.ValidateConfigRequest, response *datasource.ValidateConfigResponse) {
	response.Diagnostics = d.validate(request.Config.Raw)
}

func (d dataSource) Read(_ context.Context, request datasource.ReadRequest, response *datasource.ReadResponse) {
	response.State.Raw, response.Diagnostics = d.read(request.Config.Raw)
}
