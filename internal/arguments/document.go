package arguments

import (
	"errors"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/userdata"
	"github.com/inlay-config/inlay/core/value"
)

// Request decodes the [Document] arguments of an object, and ignores its other
// keys. It is for a frontend that reads and writes files, so config_type may be missing.
func Request(arguments value.Value) (core.Request, error) {
	in := newInput(arguments, false)
	request := readDocument(in)
	return request, in.Err()
}

func runConfig(in input) []value.Entry {
	delivery, text := readDelivery(in), renderDocument(in)
	if !in.knows("gzip") {
		text = ""
	}
	result, err := delivery.Pack(text)
	in.addFromUserdata(result.Warnings, err)
	return outputsFor(result.Content, result.Bytes)
}

func runParse(in input) []value.Entry {
	reading := runDocument(in, core.Read)
	if reading.Documents == nil {
		reading.Documents = []value.Value{reading.Data}
	}
	return []value.Entry{{Key: "data", Value: reading.Data}, {Key: "documents", Value: value.List(reading.Documents...)}}
}

// renderDocument returns the text that an object of [Document] arguments gives,
// or "" while that is unknown.
func renderDocument(in input) string {
	return runDocument(in, func(request core.Request) (core.Reading, error) {
		result, err := core.Render(request)
		return core.Reading{Result: result}, err
	}).Content
}

func runDocument(in input, run func(core.Request) (core.Reading, error)) core.Reading {
	errorsBefore, known := len(in.Errors), in.knows(Names(Document)...)
	request := readDocument(in)
	if len(in.Errors) > errorsBefore || request.Format == "" {
		return core.Reading{}
	}
	if len(in.path) > 0 && in.path[0] == "files" {
		request.Filename = in.key()
	}
	request.KeepFloats = true // neither HCL nor JavaScript can spell 1.0
	reading, err := run(request)
	if fault, ok := errors.AsType[*core.Error](err); ok {
		if fault.Violations == nil || known {
			in.addError(in.message(fault.Argument, fault.Error()))
		} else if text := certainViolations(in, request, fault.Violations); text != "" {
			in.addError(in.message("schema", text))
		}
	}
	for _, warning := range reading.Warnings {
		in.Warnings = append(in.Warnings, in.message("", warning))
		if slices.Contains(reading.Advisory, warning) {
			in.advisory = append(in.advisory, in.message("", warning))
		}
	}
	if !known {
		return core.Reading{}
	}
	return reading
}

func readDocument(in input) core.Request {
	format := readFormat(in.field("config_type"))
	optionsKnown := in.knows("list_extend", "split_commas", "ignore_none_type", "ini_multilines", "default_section", "compat")
	request := readMerging(in, format, optionsKnown, true)
	readOptions(in, &request.Options)
	request.Schema = readSchema(in.field("schema"))
	return request
}

func readFormat(in input) core.Format {
	format := core.Format(in.name())
	if format != "" && !slices.Contains(core.Formats(), format) {
		in.fail("this must be " + formatList(""))
	}
	return format
}

// readOptions reads those that cloud-config does not share.
func readOptions(in input, options *core.Options) {
	options.ListExtend = in.field("list_extend").flag()
	options.SplitCommas = in.field("split_commas").option()
	options.IgnoreNoneType = in.field("ignore_none_type").option()
	options.INIMultilines = in.field("ini_multilines").option()
	options.DefaultSection = in.field("default_section").name()
	options.Compat = in.field("compat").flag()
}

// readSchema gives a schema that allows anything for one that is not known yet.
func readSchema(in input) value.Value {
	if !in.isKnown() {
		return value.Map()
	}
	return in.data(noChange)
}

// readMerging reads content and the merging arguments. While some are unknown it
// leaves out whatever might fail only for that reason. optionsKnown says that
// the job's other options are known, and baseKnown that all it merges before the layers is.
func readMerging(in input, format core.Format, optionsKnown, baseKnown bool) core.Request {
	request := core.Request{Format: format}
	start, end := in.field("variable_start_string").name(), in.field("variable_end_string").name()
	request.YMLMultilines, request.IgnoreNulls = in.field("yml_multilines").option(), in.field("ignore_nulls").flag()
	optionsKnown = optionsKnown && in.knows("variable_start_string", "variable_end_string", "yml_multilines", "ignore_nulls")
	if optionsKnown {
		request.VariableStart, request.VariableEnd = start, end
		readContent(in, &request)
	}

	baseKnown = baseKnown && in.knows("content", "vars")
	readLayer := func(layer input) value.Value {
		data := layer.data(noChange)
		baseKnown = baseKnown && layer.isKnown()
		// Without its base, a layer can be judged only if it is plain data in a free-form format.
		if optionsKnown && (baseKnown || (!isUnknown(layer.raw) && format.IsFreeForm() && !hasDirective(data))) {
			return data
		}
		// Under a Jinja header, a layer with braces need not be YAML yet.
		if data.Kind() == value.KindString && !strings.Contains(data.Text(), "{{") {
			checkSyntax(layer, format)
		}
		return value.Value{}
	}
	for _, layer := range in.field("layers").items() {
		request.Layers = append(request.Layers, readLayer(layer))
	}
	baseKnown = baseKnown && in.knows("layers")
	request.Overrides = readLayer(in.field("config_overrides"))
	return request
}

func readContent(in input, request *core.Request) {
	content, vars := in.field("content"), in.field("vars")
	content.expect("text, a map or a list", value.KindString, value.KindMap, value.KindList)
	switch {
	case isUnknown(content.raw), !content.isKnown() && !request.Format.IsFreeForm():
		return
	case content.holds(value.KindString):
		request.Content = content.text()
	default:
		request.Data = content.data(value.String(userdata.Unknown))
	}
	if vars.isKnown() {
		request.Vars = vars.data(noChange)
		return
	}
	standInForVars(request, vars.raw)
}

// noChange stands in for an unknown in a layer: an empty map changes no value.
var noChange = value.Map()

func hasDirective(layer value.Value) bool {
	var hasDollarKey func(value.Value) bool
	hasDollarKey = func(v value.Value) bool {
		return slices.ContainsFunc(v.Items(), hasDollarKey) ||
			slices.ContainsFunc(v.Entries(), func(e value.Entry) bool { return strings.HasPrefix(e.Key, "$") || hasDollarKey(e.Value) })
	}
	return strings.Contains(layer.Text(), "$") || hasDollarKey(layer)
}

// checkSyntax reports a text layer that does not parse.
func checkSyntax(layer input, format core.Format) {
	_, err := core.Render(core.Request{Format: format, Content: layer.text(), Name: layer.path.String()})
	if fault, ok := errors.AsType[*core.Error](err); ok && fault.Syntax {
		layer.addError(Message{layer.message("", "").Argument, fault.Error()})
	}
}
