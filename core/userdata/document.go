package userdata

import (
	"errors"
	"slices"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/engine"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/userdata/internal/cloudconfig"
	"github.com/inlay-config/inlay/core/value"
)

// buildDocument merges all cloud-config into one piece. Left to cloud-init, a
// later part would replace each top-level key of an earlier one.
func buildDocument(request Request, parts []source, b *budget.Budget, warn *warnings) (document piece, hasKeys bool, err error) {
	base, err := contentSource(request, b)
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
	layers, err := layerSources(request, tags, b)
	if err != nil {
		return piece{}, false, err
	}
	sources := slices.Concat([]source{base}, parts, layers)
	merged, err := mergeSources(sources, request, warn)
	if err != nil {
		return piece{}, false, err
	}
	text := merged.given.Text()
	if tags != nil {
		text = tags.restore(text, sources)
		if err := checkTemplate(text, func(offset int) place { return tags.origin(text[offset:], sources) }, warn); err != nil {
			return piece{}, false, err
		}
	}
	document = documentPiece(text)
	if err := confirm(document, merged.root); err != nil {
		return piece{}, false, err
	}
	warnOfConfig(merged.root, sources, request, warn)
	warnOfConfigFiles(request.Files, sources, warn)
	warnOfLostGrants(sources, merged.root, warn)
	return document, merged.root.Len() > 0, checkSchema(merged, request)
}

// mergeSources merges the later sources into the first.
func mergeSources(sources []source, request Request, warn *warnings) (source, error) {
	steps := withPositionalResets(sources)
	job := engine.Job{Content: steps[0].given.Text(), Options: engineOptions(request)}
	for _, s := range steps[1:] {
		job.Layers = append(job.Layers, s.given)
	}
	outcome, err := runJob(job)
	if err != nil {
		return source{}, fromEngine(err, steps...)
	}
	if !request.Partial { // or else the merge has seen what only stands in for a value
		for _, warning := range outcome.Warnings[:min(len(outcome.Warnings), maxPerKind)] {
			// A request that asks for strings to be split is told of each, and may be correct.
			warn.record(warning.Advisory || job.SplitLines, steps[warning.Layer+1].at, "%s", warning.Text)
		}
	}
	// Its sources are paid for, but a layer may have made an anchor longer.
	merged, err := textSource(sources[0].at, outcome.Content, new(budget.Budget))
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
func checkSchema(merged source, request Request) error {
	if request.Schema.Kind() == value.KindNull {
		return nil
	}
	text := documentPiece(merged.given.Text()).body // so that the lines are the result's
	if merged.root.Kind == tree.Null {
		text = "{}"
	}
	_, err := runJob(engine.Job{Content: text, Schema: request.Schema})
	located, isLocated := errors.AsType[*engine.Error](err)
	broken := isLocated && located.Violations != nil
	switch {
	case err == nil, broken && request.Partial:
		return nil
	case broken:
		return place{"schema"}.errorf("%s", err)
	}
	return &Error{"schema", fromEngine(err, source{at: place{"content"}}).Error()}
}

// identifyingField says which items of cloud-config's lists are the same thing.
func identifyingField(list string, item *tree.Node) string {
	text := func(key string) string { return field(item, key).Value().Text() }
	switch {
	case list == "write_files" && text("path") != "" && !cloudconfig.IsTrue(text("append")):
		return "path"
	case list == "users" && (text("name") != "" || item.IsScalar() && item.Value().Kind() == value.KindString):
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
