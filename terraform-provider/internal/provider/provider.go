// Package provider offers Inlay's two jobs to Terraform, each in three ways: as
// a data source, an ephemeral resource and a function. Reading a file is a
// function alone. It only translates: the arguments are in package arguments, and
// the rules in core and userdata.
package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/inlay-config/inlay/internal/arguments"
)

// New returns the constructor that the plugin server calls.
func New(version string) func() provider.Provider {
	return func() provider.Provider { return inlay{version} }
}

type inlay struct{ version string }

var (
	_ provider.ProviderWithEphemeralResources = inlay{}
	_ provider.ProviderWithFunctions          = inlay{}
)

func (p inlay) Metadata(_ context.Context, _ provider.MetadataRequest, response *provider.MetadataResponse) {
	response.TypeName, response.Version = "inlay", p.version
}

func (inlay) Schema(_ context.Context, _ provider.SchemaRequest, response *provider.SchemaResponse) {
	response.Schema = schema.Schema{
		MarkdownDescription: "Inlay sets values into YAML, TOML, JSON, INI and files such as sshd_config, and leaves every other byte alone, " +
			"and builds cloud-init userdata that boots as written. It has no settings and uses no network.",
	}
}

func (inlay) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}

func (inlay) Resources(context.Context) []func() resource.Resource { return nil }

func (inlay) DataSources(context.Context) []func() datasource.DataSource {
	return forEachJob(func(j job) datasource.DataSource { return dataSource{j} })
}

func (inlay) EphemeralResources(context.Context) []func() ephemeral.EphemeralResource {
	return forEachJob(func(j job) ephemeral.EphemeralResource { return ephemeralResource{j} })
}

func (inlay) Functions(context.Context) []func() function.Function {
	parse := func() function.Function { return jobFunction{job{arguments.Parse}} }
	return append(forEachJob(func(j job) function.Function { return jobFunction{j} }), parse)
}

func forEachJob[T any](offer func(job) T) []func() T {
	var constructors []func() T
	for _, j := range []job{{arguments.Config}, {arguments.Userdata}} {
		constructors = append(constructors, func() T { return offer(j) })
	}
	return constructors
}
