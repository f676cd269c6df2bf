// Command terraform-provider-inlay is the plugin that Terraform and OpenTofu start.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/inlay-config/inlay/terraform-provider/internal/provider"
)

// version is set at link time.
var version = "dev"

func main() {
	debug := flag.Bool("debug", false, "wait for Terraform to attach, for use with a debugger")
	showVersion := flag.Bool("version", false, "print the version")
	flag.Parse()
	if *showVersion {
		fmt.Println("terraform-provider-inlay", version)
		return
	}
	options := providerserver.ServeOpts{Address: "terraform.local/inlay/inlay", Debug: *debug}
	if err := providerserver.Serve(context.Background(), provider.New(version), options); err != nil {
		log.Fatal(err)
	}
}
