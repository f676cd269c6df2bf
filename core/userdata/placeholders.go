package userdata

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/value"
)

// passage is a text of the request: a whole argument, or a string within data.
type passage struct {
	at   place
	text string
	// whole says that a message can give its line.
	whole bool
	// rendered says that cloud-init's Jinja will see it.
	rendered bool
}

func (p passage) where(offset int) place {
	if !p.whole {
		return p.at
	}
	return p.at.onLine(lineAt(p.text, offset))
}

func passagesOf(request Request, parts []givenPart) []passage {
	var all []passage
	inTemplate := kindOf(request.Content) == template || request.mayBeTemplate()
	add := func(at place, given value.Value, rendered bool) {
		if given.Kind() == value.KindString {
			all = append(all, passage{at, given.Text(), true, rendered})
			return
		}
		eachText(tree.FromValue(given), nil, func(text string, path tree.Path) {
			all = append(all, passage{at.with(path...), text, false, rendered})
		})
	}
	add(place{"content"}, value.String(request.Content), inTemplate)
	add(place{"content"}, request.Data, false)
	for i, layer := range request.Layers {
		add(place{"layers", i}, layer, inTemplate)
	}
	add(place{"config_overrides"}, request.Overrides, inTemplate)
	for _, path := range slices.Sorted(maps.Keys(request.Files)) {
		if file := request.Files[path]; !file.Binary {
			add(place{"files", path}, value.String(file.Content), false)
		}
	}
	for i, fragment := range request.Script {
		add(place{"script", i}, value.String(fragment), false)
	}
	for _, name := range slices.Sorted(maps.Keys(request.ScriptEnv)) {
		add(place{"script_env", name}, value.String(request.ScriptEnv[name]), false)
	}
	for _, key := range slices.Sorted(maps.Keys(request.Edits)) {
		edit := request.Edits[key]
		for i, layer := range edit.Layers {
			add(place{"edits", key, "layers", i}, layer, false)
		}
		add(place{"edits", key, "config_overrides"}, edit.Overrides, false)
	}
	for _, part := range parts {
		add(part.at, value.String(part.Content), kindOf(part.Content) == template || strings.HasPrefix(part.ContentType, string(template)))
	}
	return all
}

// reference is a name with the steps that may follow it.
const reference = `([\pL_][\pL\d_-]*)(?:\.[\pL\d_]+|\[[^][\n]*\])*`

// In these two, the first group is a dollar sign that makes the rest plain text.
var dollarForm = text.Lazily(`(\$?)\$\{` + reference + `\}`)

func braceForm(request Request) *regexp.Regexp {
	quote := func(text string) string { return regexp.QuoteMeta(strings.ToValidUTF8(text, "")) }
	return regexp.MustCompile(`(\$?)` + quote(cmp.Or(request.VariableStart, "{{")) + `\s*` + reference + `\s*` + quote(cmp.Or(request.VariableEnd, "}}")))
}

// firstNamed returns the first placeholder of this form whose name passes the test.
func firstNamed(form *regexp.Regexp, text string, test func(name string) bool) (offset int, name string) {
	for _, found := range form.FindAllStringSubmatchIndex(text, -1) {
		name := text[found[4]:found[5]]
		if found[2] == found[3] && test(name) {
			return found[0], name
		}
	}
	return 0, ""
}

// warnOfPlaceholders points at the placeholders that vars or Jinja was meant to fill, and will not.
func warnOfPlaceholders(request Request, parts []givenPart, warn *warnings) {
	passages := passagesOf(request, parts)
	var found warnings
	if request.Vars.Kind() == value.KindMap {
		warnOfVars(passages, request, &found)
	}
	for _, p := range passages {
		warnOfStrayJinja(p, &found)
	}
	*warn = append(*warn, found[:min(len(found), maxPerKind)]...)
}

func warnOfVars(passages []passage, request Request, warn *warnings) {
	vars, braces, shell := tree.FromValue(request.Vars), braceForm(request), shellVariables(passages, request.ScriptEnv)
	isVar := func(name string) bool { return vars.Get(name) != nil }
	for _, p := range passages {
		if offset, name := firstNamed(dollarForm(), p.text, func(name string) bool { return isVar(name) && !shell[name] }); name != "" {
			warn.add(p.where(offset), "${%s} is templatefile's form, and stays as it is; %s", name, placeholderRemedy(p.at, name))
		}
		// Under Jinja, braces with a name that it lacks get a message of their own.
		if p.at.argument() == "content" || p.rendered {
			continue
		}
		if offset, name := firstNamed(braces, p.text, isVar); name != "" {
			warn.add(p.where(offset), "the placeholder for %s stays as it is, since vars fills only content; %s", name, placeholderRemedy(p.at, name))
		}
	}
}

func placeholderRemedy(at place, name string) string {
	switch at.argument() {
	case "content":
		return "write {{ " + name + " }}"
	case "script":
		return "pass the value through script_env"
	case "edits":
		return "put the value itself here"
	case "files", "parts":
		return "give the entry a config_type and vars of its own, with {{ " + name + " }}, or put the value itself here"
	}
	return "put the value itself here, or move this to content as {{ " + name + " }}"
}

var assignment = text.Lazily(`(?:^|[\s;"'])(?:(\w+)=(?:["']?\$\{(\w+))?|(?:for|read)(?: -\w+)* (\w+))`)

// shellVariables returns the names that a script may set, and so read as ${name}.
func shellVariables(passages []passage, exported map[string]string) map[string]bool {
	names := map[string]bool{}
	for name := range exported {
		names[name] = true
	}
	for _, p := range passages {
		for _, found := range assignment().FindAllStringSubmatch(p.text, -1) {
			name := found[1] + found[3]
			names[name] = names[name] || name != found[2]
		}
	}
	return names
}

var (
	// strayHeader finds a template's header among the first comments.
	strayHeader  = text.Lazily(`(?i)^\x{FEFF}?\s*(?:#.*\s+){0,3}?(#+ *template *: *jinja)`)
	anyHeader    = text.Lazily(`(?i)## *template: *jinja`)
	instanceData = text.Lazily(`\{\{-? *(v1\.\w|ds\.meta_data\b)`)
)

// warnOfStrayJinja points at Jinja for cloud-init in what is no template. A file may
// be a template for later.
func warnOfStrayJinja(p passage, warn *warnings) {
	if p.rendered || p.at.argument() == "files" || slices.Contains(p.at, "write_files") {
		return
	}
	header, braces := strayHeader().FindStringSubmatchIndex(p.text), instanceData().FindStringIndex(p.text)
	switch {
	case braces != nil && p.at.argument() == "edits":
		warn.advise(p.where(braces[0]), "these braces stay as they are, since edits are no template; to set a value that is known only at boot, call inlay set in script")
	case header != nil && p.whole:
		warn.add(p.where(header[2]), "cloud-init takes this for a comment, and renders no Jinja; "+templateRemedy)
	case braces != nil && !anyHeader().MatchString(p.text):
		warn.add(p.where(braces[0]), "these braces stay as they are, since this is no template; "+templateRemedy)
	}
}

const templateRemedy = `make "` + jinjaHeader + `" the very first line of content or of a part, spelt exactly so`

// literalKeys hold names and keys, where braces or a dollar sign can be for no other program.
var literalKeys = strings.Fields("hostname fqdn timezone locale packages mounts servers pools name path owner ssh_authorized_keys ssh_import_id")

// warnOfUnfilled points at what can only be a placeholder, though vars lacks its name.
func warnOfUnfilled(document *tree.Node, sources []source, request Request, warn *warnings) {
	vars, braces, room := tree.FromValue(request.Vars), braceForm(request), maxPerKind
	lacks := func(name string) bool { return vars.Get(name) == nil && name != "v1" && name != "ds" }
	eachText(document, nil, func(text string, path tree.Path) {
		// A repository's name may hold the package manager's own variables.
		if room == 0 || len(path) == 0 || path[0] == "yum_repos" || path[0] == "zypper" || !slices.Contains(literalKeys, lastKey(path)) {
			return
		}
		_, braced := firstNamed(braces, text, lacks)
		_, dollar := firstNamed(dollarForm(), text, lacks)
		if braced+dollar != "" {
			warn.add(blame(path, document, sources), "this holds a placeholder that nothing fills; write it as {{ name }} in content and set vars, or put the value itself here")
			room--
		}
	})
}

func lastKey(path tree.Path) string {
	for _, step := range slices.Backward(path) {
		if key, isKey := step.(string); isKey {
			return key
		}
	}
	return ""
}
