package userdata

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/userdata/internal/jinja"
	"github.com/inlay-config/inlay/core/value"
)

// typedHeader is what cloud-init's renderer takes. Only under the MIME type
// text/jinja2 may it differ from jinjaHeader by its spaces.
var typedHeader = text.Lazily(`(?i)^##\s*template:\s*jinja\s*$`)

// checkTemplateHeader refuses a first line that makes text a template, of a kind
// that cloud-init then cannot render.
func checkTemplateHeader(at place, text string) error {
	if line, _ := cutJinja(text); line != "" && !typedHeader().MatchString(line) {
		return at.errorf("cloud-init would drop this template; its first line must be %q and nothing more", jinjaHeader)
	}
	return nil
}

// templateBody returns a part that is a template, with its two headers at its start.
func templateBody(at place, text string) (string, error) {
	if err := checkTemplateHeader(at, text); err != nil {
		return "", err
	}
	line, rest, _ := strings.Cut(fromHeader(text), "\n")
	if !typedHeader().MatchString(line) {
		return "", at.errorf("a template must start with the line %q", jinjaHeader)
	}
	if kindOf(line) != template {
		line = jinjaHeader
	}
	switch inner := kindOf(rest); {
	case inner == "" && !strings.HasPrefix(fromHeader(rest), "{"):
		return "", at.errorf("a template's second line must say what it is, as #cloud-config and #! do")
	case !slices.Contains([]kind{"", cloudConfig, jsonPatch, shellScript, boothook}, inner):
		return "", at.errorf("cloud-init drops a template of %s; remove the line %q, and fill it beforehand", inner, jinjaHeader)
	}
	return line + "\n" + fromHeader(rest), nil
}

// checkTemplate refuses Jinja that would not render. where finds an offset among the arguments.
func checkTemplate(text string, where func(offset int) place, warn *warnings) error {
	const escape = `if they are text for another program, write {{ "{{" }} for {{, and likewise for {% and {#`
	tags, fault := jinja.Tags(text)
	if fault == nil {
		fault = jinja.Check(tags)
	}
	if fault != nil {
		return where(fault.Offset).errorf("%s, so under %s cloud-init would drop the whole template; mend the braces or, %s", fault.Message, jinjaHeader, escape)
	}
	undefined := jinja.Undefined(tags)
	for _, tag := range undefined[:min(len(undefined), maxPerKind)] {
		warn.add(where(tag.Start), "cloud-init's Jinja has no such name, and would write CI_MISSING_JINJA_VAR for these braces; "+
			"start from v1 or ds, fill them in content through vars or, %s", escape)
	}
	return nil
}

// As one pattern, these would take quadratic time on a line of braces.
var (
	jinjaExpression = text.Lazily(`\{\{.*?\}\}`)
	jinjaStatement  = text.Lazily(`\{%.*?%\}`)
)

// maskJinja returns a template with a plain word in the place of each tag.
func maskJinja(text string) string {
	return jinjaStatement().ReplaceAllString(jinjaExpression().ReplaceAllString(text, Unknown), Unknown)
}

// checkTemplateInputs refuses plain text that would turn into Jinja by joining a template.
func checkTemplateInputs(vars value.Value, parts []source) error {
	const fault = "it holds {{, {%% or {#, which cloud-init would render, since content is a Jinja template; "
	for _, variable := range vars.Entries() {
		if holdsJinja(tree.FromValue(variable.Value)) {
			return place{"vars", variable.Key}.errorf(fault + "pass it through files or script_env")
		}
	}
	for _, part := range parts {
		if holdsJinja(part.root) {
			return part.at.errorf(fault + "give the part a merge_type to keep it apart")
		}
	}
	return nil
}

func holdsJinja(root *tree.Node) (found bool) {
	eachText(root, nil, func(text string, _ tree.Path) { found = found || looksLikeJinja(text) })
	return found
}

// eachText visits the keys and scalars. The path is valid only during the visit.
func eachText(n *tree.Node, path tree.Path, visit func(text string, path tree.Path)) {
	if n.IsScalar() {
		visit(n.Text, path)
	}
	for i, item := range n.Items {
		eachText(item, append(path, i), visit)
	}
	for entry := range n.Entries() {
		visit(entry.Key, path)
		eachText(entry.Value, append(path, entry.Key), visit)
	}
}
