package pulumi_test

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// example is a ts block of the manual, and the text block that shows its first constant.
type example struct{ source, shows string }

var (
	block    = regexp.MustCompile("(?s)```ts\n(.*?)```\n(?:\n```text\n(.*?)```\n)?")
	constant = regexp.MustCompile(`(?m)^const (\w+)`)
)

// around is the program that the manual's examples are taken to be part of.
const around = `
import * as pulumi from "@pulumi/pulumi";
const region = "eu-west-1";
const key = { key: pulumi.secret("it's $ecret") };
const installAgent = () => "apt-get install -y agent";
const aws = { ec2: { Instance: class { constructor(_name: string, _args: { userDataBase64: pulumi.Input<string> }) {} } } };
`

func readManual(t *testing.T) map[string]example {
	t.Helper()
	page, err := os.ReadFile("../docs/pulumi.md")
	check(t, err)
	examples := map[string]example{}
	shown := 0
	for i, found := range block.FindAllStringSubmatch(string(page), -1) {
		const imports = "import * as inlay from \"@inlay/pulumi\";\n"
		source := imports + around + strings.TrimPrefix(found[1], imports) + "export default " + constant.FindStringSubmatch(found[1])[1] + ";\n"
		examples[fmt.Sprint("manual", i)] = example{source, found[2]}
		shown += min(len(found[2]), 1)
	}
	if shown == 0 || shown != strings.Count(string(page), "```text") {
		t.Fatalf("found %d results in the manual", shown)
	}
	return examples
}

func (p project) testManual(t *testing.T, examples map[string]example) {
	var script strings.Builder
	script.WriteString("const results = {};\n")
	for name := range examples {
		fmt.Fprintf(&script, "results.%s = await textOf(await import('./out/%[1]s.js'));\n", name)
	}
	script.WriteString(`console.log(JSON.stringify(results));
		function textOf({ default: { default: result } }) { return (result.apply ? result : result.rendered).promise(); }`)
	p.write(t, "manual.mjs", script.String())

	// A warning would be printed too, and so fail this.
	var results map[string]string
	check(t, json.Unmarshal([]byte(p.run(t, "node manual.mjs 2>&1")), &results))
	for name, example := range examples {
		if diff := cmp.Diff(example.shows, results[name]); results[name] == "" || example.shows != "" && diff != "" {
			t.Errorf("%s\n%s", example.source, diff)
		}
	}
}
