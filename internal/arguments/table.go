package arguments

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core"
)

// Type is what an argument takes, or an output gives.
type Type int

// The types.
const (
	Any Type = iota
	Text
	Boolean
	Integer
	TextList
	TextMap
)

// Argument is an argument or an output of a job.
type Argument struct {
	Name string
	Type Type
	// Description is Markdown.
	Description string
	Required    bool
	// Sensitive marks an output that holds the text of the arguments.
	Sensitive bool
}

// Names returns the name of each argument.
func Names(arguments []Argument) []string {
	names := make([]string, len(arguments))
	for i, argument := range arguments {
		names[i] = argument.Name
	}
	return names
}

// merging holds the arguments that cloud-config shares with any other document.
var merging = []Argument{
	{Name: "layers", Description: "A list of overrides, merged in order. Each is data, or text in the document's format, which keeps the order of its keys and the spelling of its numbers. Nulls are skipped."},
	{Name: "config_overrides", Description: "Data to merge after `layers`."},
	{Name: "vars", Description: "An object of values for the `{{ placeholders }}` in `content`. Each is placed as data, never pasted as text. Unset, braces are ordinary text."},
	{Name: "variable_start_string", Type: Text, Description: "What opens a placeholder. Defaults to `{{`."},
	{Name: "variable_end_string", Type: Text, Description: "What closes a placeholder. Defaults to `}}`."},
	{Name: "yml_multilines", Type: Boolean, Description: "Keep an override's multi-line string whole; `false` splits it into a list of lines. Defaults to `true`."},
	{Name: "ignore_nulls", Type: Boolean, Description: "Skip null values in the overrides' maps, such as unset `optional()` attributes. Defaults to `false`."},
}

// Document holds the arguments that make a [core.Request].
var Document = slices.Concat(merging, []Argument{
	{Name: "config_type", Type: Text, Required: true, Description: "The format: " + formatList("`") + "."},
	{Name: "content", Description: "The document: text, or data to write in the format. Defaults to an empty document."},
	{Name: "schema", Description: "A JSON Schema, as data or as text, that the result must meet. Nothing is fetched."},
	{Name: "list_extend", Type: Boolean, Description: "Add a list's items to the existing list, duplicates included, instead of replacing it. Defaults to `false`."},
	{Name: "split_commas", Type: Boolean, Description: "Split an override's string that holds a comma into a list. Defaults to `false`."},
	{Name: "ignore_none_type", Type: Boolean, Description: "In INI, let null remove a key; `false` writes the key bare. Defaults to `false`."},
	{Name: "ini_multilines", Type: Boolean, Description: "In INI, allow multi-line values, written as indented lines. Defaults to `false`."},
	{Name: "default_section", Type: Text, Description: "In INI, the section for top-level values. Defaults to `DEFAULT`."},
	{Name: "compat", Type: Boolean, Description: "Follow OpenStack's `config_template`. This also flips the defaults of `yml_multilines`, `split_commas`, `ignore_none_type` and `ini_multilines`. Defaults to `false`."},
})

// delivery holds the arguments that say how a result reaches a machine.
var delivery = []Argument{
	{Name: "gzip", Type: Boolean, Description: "Compress what `base64` holds. Defaults to `false`."},
	{Name: "cloud", Type: Text, Description: "Make it an error to exceed the size limit of `aws`, `azure`, `digitalocean`, `gce`, `hetzner` or `openstack`."},
	{Name: "max_bytes", Type: Integer, Description: "Make it an error for `size` to exceed this."},
}

var outputs = []Argument{
	{Name: "rendered", Type: Text, Sensitive: true, Description: "The result as text, never compressed."},
	{Name: "base64", Type: Text, Sensitive: true, Description: "The result in base64, compressed first if `gzip` is set."},
	{Name: "size", Type: Integer, Description: "The number of bytes that `base64` decodes to."},
	{Name: "sha256", Type: Text, Description: "The SHA-256 of the bytes that `base64` decodes to, in hexadecimal."},
	warnings,
}

var warnings = Argument{Name: "warnings", Type: TextList, Description: "Likely mistakes. They name keys, never values."}

// Config sets values into one document.
var Config = Job{
	Name:        "config",
	Description: "Sets values into a config file. Every other byte stays as it is.",
	Arguments:   slices.Concat(Document, delivery),
	Outputs:     outputs,
	run:         runConfig,
}

// Parse reads one document.
var Parse = Job{
	Name:        "parse",
	Description: "Reads a config file as data. A key/value file gives strings, as its own program reads them.",
	Arguments:   Document,
	Outputs: []Argument{
		{Name: "data", Sensitive: true, Description: "What the document holds. Of several YAML documents, the first."},
		{Name: "documents", Sensitive: true, Description: "A list of what each document holds."},
		warnings,
	},
	run: runParse,
}

// Userdata builds what a machine does at its first boot.
var Userdata = Job{
	Name: "userdata",
	Description: "Builds cloud-init userdata that boots as written. " +
		"`content`, plain cloud-config `parts`, `layers`, `config_overrides` and `files` merge in that order into one document, " +
		"where lists add up, `write_files` merges by `path` and `users` by `name`. One piece alone is emitted bare; several become MIME multipart.",
	// files and parts take any value because Terraform's typed objects turn the
	// number 0644 into "644", and drop a mistyped key, without a word.
	Arguments: slices.Concat(merging, []Argument{
		{Name: "content", Description: "The cloud-config document: text, with or without its header, or an object. MIME multipart is taken apart into its pieces."},
		{Name: "files", Description: "A map from absolute path to an object with `content` or `content_base64`, and optionally `permissions` (a string, such as `\"0640\"`), `owner`, `append` and `defer`. It becomes `write_files`. " + asConfig + " Nulls are skipped."},
		{Name: "edits", Description: "A map from absolute path to the arguments of an edit in place, such as `config_overrides`, `validate` and `conflicts`. It changes the files that the image or a package ships, as one batch after `packages` and before `script`. Nulls are skipped."},
		{Name: "inlay_binary", Description: "A map from architecture, such as `amd64` or `arm64`, to the `url` and `sha256` of Inlay's bare binary. The machine installs it for `edits` and `script`. Without one, the image needs its own. Nulls are skipped."},
		{Name: "script", Type: TextList, Description: "Fragments that are joined in order into one boot script. Nulls are skipped, leading blank lines go, and `#!/bin/sh` is added where there is no `#!`."},
		{Name: "script_env", Type: TextMap, Description: "Variables to export at the top of `script`, quoted so that the shell interprets nothing in them. Nulls are skipped."},
		{Name: "parts", Description: "A list of objects with `content`, and optionally `content_type` (else detected from the first line), `filename` and `merge_type`. Cloud-config parts with no `merge_type` join the one document, and MIME multipart is taken apart. " + asConfig + " Nulls and blank parts are skipped."},
		{Name: "boundary", Type: Text, Description: "The MIME boundary. Setting it asks for MIME even where there is only one piece. Defaults to that of the first MIME given, or else `MIMEBOUNDARY`."},
		{Name: "schema", Description: "A JSON Schema, as data or as text, that the cloud-config document must meet. It replaces the built-in check of cloud-init's keys and types."},
		{Name: "strict", Type: Boolean, Description: "Make each likely mistake an error. Advice that holds only for some images stays a warning. Defaults to `false`."},
	}, delivery),
	Outputs: outputs,
	run:     runUserdata,
}

const asConfig = "An entry with `config_type` is built from `content`, `layers`, `vars` and the other arguments of a config file."

// Formats returns every config_type.
func Formats() (names []string) {
	for _, format := range core.Formats() {
		names = append(names, string(format))
	}
	return names
}

// formatList names the formats in a phrase, each between two quotes.
func formatList(quote string) string {
	names := Formats()
	last := len(names) - 1
	return quote + strings.Join(names[:last], quote+", "+quote) + quote + " or " + quote + names[last] + quote
}
