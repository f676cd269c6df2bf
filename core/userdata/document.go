package userdata

import (
	"errors"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/internal/format/table"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/userdata/internal/cloudconfig"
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
		if request.Vars.Kind() != value.KindNull && !request.Partial {
			warn.add(place{"vars"}, "only content has placeholders, and there is no content")
		}
		base.given = value.String("")
		if len(parts) > 0 { // as the base, the first part keeps its comments
			base, parts = parts[0], parts[1:]
		}
	}
	var tags *typedTags
	if kindOf(request.Content) == template {
		tags = &typedTags{}
		if err := checkTemplateInputs(request.Vars, parts); err != nil {
			return piece{}, false, err
		}
	}
	layers, err := layerSources(request, tags)
	if err != nil {
		return piece{}, false, err
	}
	sources := slices.Concat([]source{base}, parts, layers)
	merged, err := mergeSources(sources, request)
	if err != nil {
		return piece{}, false, err
	}
	text := merged.given.Text()
	if tags != nil {
		text = tags.restore(text, sources)
		if err := checkTemplate(text, func(offset int) string { return tags.origin(text[offset:], sources) }, warn); err != nil {
			return piece{}, false, err
		}
	}
	warnOfConfig(merged.root, sources, request, warn)
	judged := documentPiece(merged.given.Text()).body // so that the lines are the result's
	if merged.root.Kind == tree.Null {
		judged = "{}"
	}
	return documentPiece(text), merged.root.Len() > 0, checkSchema(judged, request)
}

// mergeSources merges the later sources into the first.
func mergeSources(sources []source, request Request) (source, error) {
	steps := withPositionalResets(sources)
	merge := core.Request{Format: table.Userdata, Content: steps[0].given.Text()}
	merge.YMLMultilines, merge.IgnoreNulls = request.YMLMultilines, request.IgnoreNulls
	merge.ListExtend, merge.MergeBy = true, identifyingField
	for _, s := range steps[1:] {
		merge.Layers = append(merge.Layers, s.given)
	}
	result, err := core.Render(merge)
	if err != nil {
		return source{}, fromCore(err, steps)
	}
	merged, err := textSource(sources[0].at, result.Content)
	if err != nil {
		return source{}, err
	}
	return merged, checkNothingIsLost(sources, merged.root, request.IgnoreNulls)
}

// positional are the lists that adding up would turn into nonsense.
var positional = [][]string{{"mount_default_fields"}, {"power_state", "condition"}}

// withPositionalResets puts a step that empties a positional list before each source
// that gives it again.
func withPositionalResets(sources []source) []source {
	var steps []source
	given := make([]bool, len(positional))
	for _, s := range sources {
		for i, path := range positional {
			list, reset := s.root, value.Map(value.Entry{Key: "$replace", Value: value.List()})
			for depth, key := range path {
				list = field(list, key)
				reset = value.Map(value.Entry{Key: path[len(path)-1-depth], Value: reset})
			}
			if given[i] && len(list.Items) > 0 {
				steps = append(steps, dataSource(s.at, reset))
			}
			given[i] = given[i] || len(itemsAdded(list)) > 0
		}
		steps = append(steps, s)
	}
	return steps
}

// checkSchema judges the document by the request's schema, if it has one.
func checkSchema(text string, request Request) error {
	if request.Schema.Kind() == value.KindNull {
		return nil
	}
	_, err := core.Render(core.Request{Format: table.Userdata, Content: text, Schema: request.Schema})
	located, failed := errors.AsType[*core.Error](err)
	if !failed || (located.Violations != nil && request.Partial) {
		return nil
	}
	if located.Violations != nil {
		return place{"schema"}.errorf("%s", located.Message)
	}
	return &Error{"schema", located.Error()}
}

// identifyingField says which items of cloud-config's lists are the same thing.
func identifyingField(list string, item value.Value) string {
	text := func(key string) string {
		found, _ := item.Get(key)
		return found.Text()
	}
	switch {
	case list == "write_files" && text("path") != "" && !cloudconfig.IsTrue(text("append")):
		return "path"
	case list == "users" && (text("name") != "" || item.Kind() == value.KindString):
		return "name"
	}
	return ""
}

func documentPiece(text string) piece {
	switch line, rest := cutJinja(text); {
	case line != "":
		return piece{kind: template, body: line + withHeader(rest, cloudConfigHeader)}
	case isBlank(text):
		return piece{}
	default:
		return piece{kind: cloudConfig, body: withHeader(text, cloudConfigHeader)}
	}
}

// fromCore restates an error of core.Render, whose content and layers are the sources.
func fromCore(err error, sources []source) error {
	located, isCore := errors.AsType[*core.Error](err)
	if !isCore {
		return err
	}
	at := place{located.Argument}
	switch located.Argument {
	case "content":
		at = sources[0].at
	case "layers":
		at = sources[located.Layer+1].at
	}
	located.Name = at.String()
	// Userdata has no config_type, so a last clause about it would mislead.
	if clause := strings.LastIndexAny(located.Message, ",;"); clause > 0 && strings.HasSuffix(located.Message, "config_type") {
		located.Message = located.Message[:clause]
	}
	return &Error{at.argument(), located.Error()}
}
