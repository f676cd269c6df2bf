package arguments

import (
	"errors"
	"slices"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/userdata"
	"github.com/inlay-config/inlay/core/value"
)

func runUserdata(in input) []value.Entry {
	document, delivery := readMerging(in, core.YAML, true, in.knows("parts")), readDelivery(in)
	request := userdata.Request{
		Content: document.Content, Data: document.Data,
		Vars: document.Vars, VariableStart: document.VariableStart, VariableEnd: document.VariableEnd,
		Layers: document.Layers, Overrides: document.Overrides,
		YMLMultilines: document.YMLMultilines, IgnoreNulls: document.IgnoreNulls,
		Gzip: delivery.Gzip, Cloud: delivery.Cloud, MaxBytes: delivery.MaxBytes,

		Files:       readFiles(in.field("files")),
		Edits:       readEdits(in.field("edits")),
		InlayBinary: readBinaries(in.field("inlay_binary")),
		Script:      readScript(in.field("script")),
		ScriptEnv:   readScriptEnv(in.field("script_env")),
		Parts:       readParts(in.field("parts")),
		Boundary:    in.field("boundary").text(),
		Schema:      readSchema(in.field("schema")),
		Partial:     in.partial,
	}
	strict := in.field("strict").flag()
	_, err := delivery.Pack("")
	in.addFromUserdata(nil, err)
	if in.failed() {
		return nil
	}
	result, err := renderKnown(in, request)
	in.addFromUserdata(result.Warnings, err)
	if strict {
		in.refuseMistakes()
	}
	return outputsFor(result.Content, result.Bytes)
}

// refuseMistakes turns the warnings into errors. The advisory ones stay.
func (r *report) refuseMistakes() {
	given := r.Warnings
	r.Warnings = nil
	for _, warning := range given {
		if slices.Contains(r.advisory, warning) {
			r.Warnings = append(r.Warnings, warning)
		} else {
			r.addError(warning)
		}
	}
}

func readDelivery(in input) userdata.Delivery {
	return userdata.Delivery{
		Gzip:     in.field("gzip").flag(),
		Cloud:    userdata.Cloud(in.field("cloud").text()),
		MaxBytes: in.field("max_bytes").positive(),
	}
}

// addFromUserdata reports what package userdata said.
func (r *report) addFromUserdata(warnings []userdata.Warning, err error) {
	for _, warning := range warnings {
		message := Message{warning.Argument, warning.Message}
		r.Warnings = append(r.Warnings, message)
		if warning.Advisory {
			r.advisory = append(r.advisory, message)
		}
	}
	if fault, ok := errors.AsType[*userdata.Error](err); ok {
		r.addError(Message{fault.Argument, fault.Message})
	}
}

// renderKnown renders the request. If that lacks unknown values, it returns only
// the errors that those cannot mend.
func renderKnown(in input, request userdata.Request) (userdata.Result, error) {
	if !in.partial {
		return userdata.Render(request)
	}
	// More script can only make userdata larger. Any other unknown may make it smaller.
	if slices.ContainsFunc(in.fields(), func(f input) bool { return !f.isKnown() && f.key() != "script" && f.key() != "script_env" }) {
		request.Cloud, request.MaxBytes = "", 0
	}
	result, err := userdata.Render(request)
	if fault, ok := errors.AsType[*userdata.Error](err); ok {
		switch {
		case fault.Argument == "boundary" && !in.knows("boundary"): // the default stood in
			return result, nil
		case fault.Argument == "cloud" || fault.Argument == "max_bytes":
			fault.Message += " These sizes leave out what is not yet known."
		}
	}
	return result, err
}

func readScript(in input) []string {
	if isUnknown(in.raw) {
		return []string{userdata.Unknown}
	}
	var fragments []string
	for _, item := range in.items() {
		if isUnknown(item.raw) {
			fragments = append(fragments, userdata.Unknown)
		} else {
			fragments = append(fragments, item.text())
		}
	}
	return fragments
}

func readScriptEnv(in input) map[string]string {
	env := map[string]string{}
	for _, variable := range in.fields() {
		if variable.isSet() {
			env[variable.key()] = variable.text()
		}
	}
	return env
}
