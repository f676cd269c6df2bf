package arguments

import (
	"regexp"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
)

// certainViolations describes those of a partly known result that no unknown value
// could mend. It returns "" if there are none, or if that cannot be told.
func certainViolations(in input, request core.Request, violations []core.Violation) string {
	others := slices.DeleteFunc(Names(Document), func(name string) bool { return name == "layers" || name == "config_overrides" })
	layers := value.List(append(in.field("layers").raw.Items(), in.field("config_overrides").raw)...)
	// Under these keywords, one value decides the rule for another.
	conditional := regexp.MustCompile(`\b(if|not|anyOf|oneOf|dependen|unevaluated)(cies|t[A-Z]\w+|[A-Z]\w+)?["']?\s*(:|\n)`)
	if !in.knows(others...) || isUnknown(in.field("layers").raw) || !request.Format.IsFreeForm() || hasDirective(layers) ||
		conditional.MatchString(textIn(request.Schema)) {
		return ""
	}
	var certain []string
	for _, violation := range violations {
		if !slices.ContainsFunc(layers.Items(), func(layer value.Value) bool { return mayChange(layer, violation.Path) }) {
			certain = append(certain, strings.TrimSpace(violation.Path.String()+" "+violation.Rule))
		}
	}
	if len(certain) == 0 {
		return ""
	}
	return "schema: whatever is not known yet, the result breaks it: " + strings.Join(certain, "; ")
}

// mayChange reports whether a layer has an unknown at the path, above it or below it.
func mayChange(layer value.Value, path core.Path) bool {
	for _, step := range path {
		key, isKey := step.(string)
		if !isKey || layer.Kind() != value.KindMap {
			break
		}
		layer, _ = layer.Get(key)
	}
	return holdsUnknown(layer)
}
