package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/internal/arguments"
	"github.com/inlay-config/inlay/internal/testtool"
)

type option struct {
	Choices     []core.Format
	Description any
}

// options returns what ansible-doc says of each plugin of a kind.
func (l *lab) options(kind string, names ...string) map[string]map[string]option {
	command := []string{"--type", kind}
	for _, name := range names {
		command = append(command, "inlay.config."+name)
	}
	l.passes(l.Command("ansible-doc", command...), "EXAMPLES")
	var pages map[string]struct {
		Doc    struct{ Options map[string]option }
		Return map[string]any
	}
	must(l, json.Unmarshal([]byte(l.passes(l.Command("ansible-doc", append(command, "--json")...))), &pages))
	options := map[string]map[string]option{}
	for _, name := range names {
		options[kind+" "+name] = pages["inlay.config."+name].Doc.Options
		if len(pages["inlay.config."+name].Return) == 0 {
			l.Errorf("%s %s does not say what it returns", kind, name)
		}
	}
	return options
}

// directives returns those that the manual's tables describe.
func (l *lab) directives() (names []string) {
	page, err := os.ReadFile(filepath.Join(testtool.Root(l), "docs", "merging.md"))
	must(l, err)
	for _, row := range regexp.MustCompile("(?m)^\\| `[^`$]*(\\$[a-z]+)").FindAllStringSubmatch(string(page), -1) {
		names = append(names, row[1])
	}
	if len(names) == 0 {
		l.Fatal("merging.md has no table of directives")
	}
	return names
}

// What a plugin takes is read from its refusal of an unknown argument. That is held
// to its documentation, and to the tables of arguments and formats.
func TestDocumentationListsEveryArgument(t *testing.T) {
	document := arguments.Names(arguments.Document)
	placeholders := []string{"content", "vars", "variable_start_string", "variable_end_string"}
	merging := slices.DeleteFunc(slices.Clone(document), func(name string) bool { return slices.Contains(placeholders, name) })
	plugins := []struct {
		name, task, undocumented string
		takes                    []string
	}{
		{"module template", "inlay.config.template: {zzz: 1}", "attr", document},
		{"module config_template", "inlay.config.config_template: {zzz: 1}", "attr", slices.DeleteFunc(slices.Clone(document), func(name string) bool { return name == "compat" })},
		{"module edit", "inlay.config.edit: {zzz: 1}", "attr list_extend", merging},
		{"module files", "inlay.config.files: {zzz: 1}", "attr", document},
		{"module read", "inlay.config.read: {zzz: 1}", "", []string{"schema"}},
		{"filter merge", `debug: {msg: "{{ '' | inlay.config.merge(zzz=1) }}"}`, "content", document},
		{"filter parse", `debug: {msg: "{{ '' | inlay.config.parse(zzz=1) }}"}`, "content", []string{"schema"}},
		{"filter userdata", `debug: {msg: "{{ {} | inlay.config.userdata(zzz=1) }}"}`, "", arguments.Names(arguments.Userdata.Arguments)},
		{"lookup template", `debug: {msg: "{{ lookup('inlay.config.template', 'a', zzz=1) }}"}`, "", []string{"schema"}},
	}
	onEachVersion(t, func(l *lab) {
		if listing := l.passes(l.Command("ansible-doc", "--list", "inlay.config")); strings.Count(listing, "\n") != 5 {
			l.Errorf("want five modules and no warning:\n%s", listing)
		}
		options := l.options("module", "template", "config_template", "edit", "files", "read")
		maps.Copy(options, l.options("filter", "merge", "parse", "userdata"))
		maps.Copy(options, l.options("lookup", "template"))
		var tasks []string
		for _, plugin := range plugins {
			tasks = append(tasks, plugin.task+"\n    ignore_errors: true")
		}
		refusals := regexp.MustCompile(`(?m)^fatal: .*the arguments are ([a-z_, 0-9]+)`).FindAllStringSubmatch(l.passes(l.command(play(tasks...))), -1)
		if len(refusals) != len(plugins) {
			l.Fatalf("%d refusals for %d plugins", len(refusals), len(plugins))
		}
		for i, plugin := range plugins {
			taken := slices.Sorted(strings.SplitSeq(refusals[i][1], ", "))
			documented := slices.AppendSeq(strings.Fields(plugin.undocumented), maps.Keys(options[plugin.name]))
			documented = slices.DeleteFunc(documented, func(name string) bool { return name[0] == '_' })
			slices.Sort(documented)
			if diff := cmp.Diff(documented, taken); diff != "" {
				l.Errorf("%s: -documented +taken:\n%s", plugin.name, diff)
			}
			for _, name := range plugin.takes {
				if !slices.Contains(taken, name) {
					l.Errorf("%s does not take %s", plugin.name, name)
				}
			}
		}
		for _, directive := range l.directives() {
			says(l, fmt.Sprint(options["module edit"]["config_overrides"].Description), directive+": ")
		}
		if diff := cmp.Diff(slices.Sorted(slices.Values(core.Formats())), slices.Sorted(slices.Values(options["module edit"]["config_type"].Choices))); diff != "" {
			l.Errorf("config_type: -formats +documented:\n%s", diff)
		}
	})
}
