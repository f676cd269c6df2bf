package pulumi_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/arguments"
)

// samples are an expression of each type.
var samples = map[arguments.Type]string{
	arguments.Any: `{}`, arguments.Text: `"a"`, arguments.Boolean: "true", arguments.Integer: "1", arguments.TextList: `["a"]`, arguments.TextMap: `{ a: "b" }`,
}

// narrower are the samples for arguments whose type says more than the table can.
var narrower = map[string]string{"cloud": `"aws" as const`, "config_type": `"yaml" as const`, "layers": "[]", "parts": "[]"}

// typeChecks returns TypeScript that compiles only if the package's types agree with the core.
func typeChecks(t *testing.T) string {
	var source strings.Builder
	source.WriteString("import * as inlay from \"@inlay/pulumi\";\nimport * as pulumi from \"@pulumi/pulumi\";\n")
	exactly := func(union string, names []string) {
		members := strings.Join(names, `": 0, "`)
		if strings.HasPrefix(union, "keyof ") { // a value, such as pg_hba, keeps its spelling
			members = camelCase(members)
		}
		fmt.Fprintf(&source, "({ \"%s\": 0 }) satisfies Record<%s, 0>;\n", members, union)
	}
	for typeName, job := range map[string]arguments.Job{"inlay.ConfigArgs": arguments.Config, "inlay.UserdataArgs": arguments.Userdata} {
		exactly("keyof "+typeName, arguments.Names(job.Arguments))
		for _, argument := range job.Arguments {
			sample, found := narrower[argument.Name]
			if !found {
				sample = samples[argument.Type]
			}
			field := fmt.Sprintf("%s[%q]", typeName, camelCase(argument.Name))
			fmt.Fprintf(&source, "pulumi.output(%s) satisfies %s;\n", sample, field)
			if argument.Type != arguments.Any {
				fmt.Fprintf(&source, "// @ts-expect-error\n[[]] satisfies %s;\n", field)
			}
			if argument.Required {
				source.WriteString("// @ts-expect-error\n")
			}
			fmt.Fprintf(&source, "undefined satisfies %s;\n", field)
		}
		exactly("keyof inlay.Result", arguments.Names(job.Outputs))
		for _, output := range job.Outputs {
			fmt.Fprintf(&source, "pulumi.output(%s) satisfies inlay.Result[%q];\n", samples[output.Type], output.Name)
		}
	}
	exactly("keyof inlay.FileArgs", offered(t, `{"files": {"/a": {"none of them": 1}}}`))
	exactly("keyof inlay.PartArgs", offered(t, `{"parts": [{"none of them": 1, "content": ""}]}`))
	exactly("keyof inlay.EditArgs", offered(t, `{"edits": {"/a": {"none of them": 1}}}`))
	exactly("keyof inlay.BinaryArgs", offered(t, `{"inlay_binary": {"amd64": {"none of them": 1}}}`))
	exactly("inlay.Architecture", offered(t, `{"inlay_binary": {"none of them": {}}}`))
	exactly("inlay.Cloud", offered(t, `{"cloud": "none of them"}`))
	var formats []string
	for _, format := range core.Formats() {
		formats = append(formats, string(format))
	}
	exactly("inlay.ConfigType", formats)
	return source.String()
}

func camelCase(text string) string {
	return regexp.MustCompile(`_[a-z]`).ReplaceAllStringFunc(text, func(s string) string { return strings.ToUpper(s[1:]) })
}

// offered returns the names that the core lists in its error for wrong userdata arguments.
func offered(t *testing.T, json string) []string {
	t.Helper()
	args, err := value.FromJSON([]byte(json))
	check(t, err)
	message := arguments.Userdata.Run(args).Errors[0].Text
	list := regexp.MustCompile(`(?:arguments are |architectures are |one of \[)([\w, ]+)`).FindStringSubmatch(message)
	if list == nil {
		t.Fatalf("no names in %q", message)
	}
	return slices.Compact(slices.Sorted(strings.FieldsSeq(strings.ReplaceAll(list[1], ",", ""))))
}
