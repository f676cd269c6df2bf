package arguments

import (
	"errors"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core"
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
	result, err := readDelivery(in).Pack(renderDocument(in))
	in.passOn(result.Warnings, err)
	return describe(result.Content, result.Bytes)
}

// renderDocument returns the text that an object of [Document] arguments gives,
// or "" while that is unknown.
func renderDocument(in input) string {
	errorsBefore := len(in.Errors)
	request := readDocument(in)
	if len(in.Errors) > errorsBefore || request.Format == "" {
		return ""
	}
	request.KeepFloats = true // neither HCL nor JavaScript can spell 1.0
	result, err := core.Render(request)
	if fault, ok := errors.AsType[*core.Error](err); ok && (fault.Violations == nil || in.knows(Names(Document)...)) {
		in.addError(in.message(fault.Argument, fault.Error()))
	}
	for _, warning := range result.Warnings {
		in.Warnings = append(in.Warnings, in.message("", warning))
	}
	if !in.knows(Names(Document)...) {
		return ""
	}
	return result.Content
}

func readDocument(in input) core.Request {
	format := core.Format(in.field("config_type").name())
	if format != "" && !slices.Contains(core.Formats(), format) {
		in.field("config_type").fail("this must be " + formatList(""))
	}
	optionsKnown := in.knows("list_extend", "split_commas", "ignore_none_type", "ini_multilines", "default_section", "compat")
	request := readMerging(in, format, optionsKnown, true)
	request.ListExtend = in.field("list_extend").flag()
	request.SplitCommas = in.field("split_commas").option()
	request.IgnoreNoneType = in.field("ignore_none_type").option()
	request.INIMultilines = in.field("ini_multilines").option()
	request.DefaultSection = in.field("default_section").name()
	request.Compat = in.field("compat").flag()
	if schema := in.field("schema"); schema.isKnown() {
		request.Schema = schema.data(noChange)
	}
	return request
}

// readMerging reads content and the merging arguments. While some are unknown it
// leaves out whatever might fail only for that reason. optionsKnown and
// baseKnown speak of the job's own arguments that steer or precede the layers.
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
		// Directives, and the values of key/value files, are valid or not by what they meet.
		if optionsKnown && (baseKnown || (!isUnknown(layer.raw) && isNested(format) && !hasDirective(data))) {
			return data
		}
		if data.Kind() == value.KindString {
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
	if !content.isKnown() || !vars.isKnown() && !onlyTextIsUnknown(vars.raw) {
		return
	}
	request.Vars = vars.data(value.String("unknown"))
	if content.holds(value.KindString) {
		request.Content = content.text()
	} else {
		request.Data = content.data(noChange)
	}
}

func onlyTextIsUnknown(v value.Value) bool {
	other := func(v value.Value) bool { return !onlyTextIsUnknown(v) }
	return (!isUnknown(v) || kindOf(v) == value.KindString) && !slices.ContainsFunc(v.Items(), other) &&
		!slices.ContainsFunc(v.Entries(), func(e value.Entry) bool { return other(e.Value) })
}

// noChange stands in for an unknown in a layer: an empty map changes no value.
var noChange = value.Map()

func isNested(format core.Format) bool {
	return format == core.YAML || format == core.TOML || format == core.JSON
}

func hasDirective(layer value.Value) bool {
	var hasDollarKey func(value.Value) bool
	hasDollarKey = func(v value.Value) bool {
		return slices.ContainsFunc(v.Items(), hasDollarKey) ||
			slices.ContainsFunc(v.Entries(), func(e value.Entry) bool { return strings.HasPrefix(e.Key, "$") || hasDollarKey(e.Value) })
	}
	return strings.Contains(layer.Text(), "$") || hasDollarKey(layer)
}

// checkSyntax reports a text layer that would be wrong whatever it met.
func checkSyntax(layer input, format core.Format) {
	_, err := core.Render(core.Request{Format: format, Content: layer.text(), Name: layer.path.String()})
	if fault, ok := errors.AsType[*core.Error](err); ok && fault.Syntax {
		layer.addError(Message{layer.message("", "").Argument, fault.Error()})
	}
}
