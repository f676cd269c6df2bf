package userdata

import (
	"errors"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/internal/format/table"
	"github.com/inlay-config/inlay/core/value"
)

// buildDocument merges all cloud-config into one piece. Left to cloud-init, a
// later part would replace each top-level key of an earlier one.
func buildDocument(request Request, parts []source, warn *warnings) (document piece, hasKeys bool, err error) {
	merge := core.Request{Format: table.Userdata, Content: request.Content, Data: request.Data, Vars: request.Vars}
	merge.VariableStart, merge.VariableEnd = request.VariableStart, request.VariableEnd
	base, err := contentSource(merge)
	if err != nil {
		return piece{}, false, err
	}
	if isBlank(request.Content) && request.Data.Kind() == value.KindNull {
		if request.Vars.Kind() != value.KindNull {
			warn.add(place{"vars"}, "only content has placeholders, and there is no content")
		}
		merge = core.Request{Format: table.Userdata}
		if len(parts) > 0 { // as the base, the first part keeps its comments
			base, parts = parts[0], parts[1:]
			merge.Content = base.given.Text()
		}
	}
	inTemplate := kindOf(merge.Content) == jinja
	if inTemplate {
		if err := checkTemplateInputs(request.Vars, parts); err != nil {
			return piece{}, false, err
		}
	}
	layers, err := layerSources(request, inTemplate)
	if err != nil {
		return piece{}, false, err
	}
	sources := slices.Concat([]source{base}, parts, layers)
	text, data, err := mergeSources(merge, sources, request)
	if err != nil {
		return piece{}, false, err
	}
	for _, s := range sources {
		s.warnOfTypos(data, warn)
	}
	warnOfCommands(data, sources, warn)
	return documentPiece(text), len(data.Entries()) > 0, nil
}

// mergeSources merges the sources that follow the first, which merge already holds.
func mergeSources(merge core.Request, sources []source, request Request) (string, value.Value, error) {
	merge.YMLMultilines, merge.IgnoreNulls = request.YMLMultilines, request.IgnoreNulls
	merge.ListExtend, merge.MergeBy = true, identifyingField
	for _, s := range sources[1:] {
		merge.Layers = append(merge.Layers, s.given)
	}
	result, err := core.Render(merge)
	if err != nil {
		return "", value.Value{}, fromCore(err, sources)
	}
	merged, err := textSource(sources[0].at, result.Content)
	if err != nil {
		return "", value.Value{}, err
	}
	return result.Content, merged.data, checkNothingIsLost(sources, merged.data, request.IgnoreNulls)
}

// identifyingField says which items of cloud-config's lists are the same thing.
func identifyingField(list string, item value.Value) string {
	switch {
	case list == "write_files" && field(item, "path").Text() != "" && !appends(item):
		return "path"
	case list == "users" && (field(item, "name").Text() != "" || item.Kind() == value.KindString):
		return "name"
	}
	return ""
}

// appends reads a write_files entry's flag as leniently as cloud-init does.
func appends(file value.Value) bool {
	return slices.Contains([]string{"true", "1", "on", "yes"}, strings.ToLower(field(file, "append").Text()))
}

func documentPiece(text string) piece {
	switch line, rest := cutJinja(text); {
	case line != "":
		return piece{kind: jinja, body: line + withHeader(rest, cloudConfigHeader)}
	case isBlank(text):
		return piece{}
	default:
		return piece{kind: cloudConfig, body: withHeader(text, cloudConfigHeader)}
	}
}

// checkTemplateInputs refuses plain text that would turn into Jinja by joining a template.
func checkTemplateInputs(vars value.Value, parts []source) error {
	const fault = "it holds {{, {%% or {#, which cloud-init would render, since content is a Jinja template; "
	for _, variable := range vars.Entries() {
		if holdsJinja(variable.Value) {
			return place{"vars", variable.Key}.errorf(fault + "pass it through files or script_env")
		}
	}
	for _, part := range parts {
		if holdsJinja(part.data) {
			return part.at.errorf(fault + "give the part a merge_type to keep it apart")
		}
	}
	return nil
}

func holdsJinja(v value.Value) bool {
	return looksLikeJinja(v.Text()) || slices.ContainsFunc(v.Items(), holdsJinja) ||
		slices.ContainsFunc(v.Entries(), func(e value.Entry) bool { return looksLikeJinja(e.Key) || holdsJinja(e.Value) })
}

// fromCore restates an error of core.Render, whose content and layers are the sources.
func fromCore(err error, sources []source) error {
	fault, isCore := errors.AsType[*core.Error](err)
	if !isCore {
		return err
	}
	at := place{fault.Argument}
	switch fault.Argument {
	case "content":
		at = sources[0].at
	case "layers":
		at = sources[fault.Layer+1].at
	}
	fault.Name = at.String()
	fault.Message = strings.TrimSuffix(fault.Message, ", or check config_type") // there is none here
	return &Error{at.argument(), fault.Error()}
}
