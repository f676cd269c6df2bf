package userdata

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/safefile/chattr"
	"github.com/inlay-config/inlay/internal/safefile/command"
	"github.com/inlay-config/inlay/internal/safefile/mode"
)

// encodeEdits checks each edit, and returns them as the items of a batch, in the order of their keys.
func encodeEdits(request Request, warn *warnings) ([]string, error) {
	var items []string
	for _, key := range slices.Sorted(maps.Keys(request.Edits)) {
		at, edit := place{"edits", key}, request.Edits[key]
		if err := cmp.Or(edit.checkTarget(at, key, warn), edit.checkOptions(at)); err != nil {
			return nil, err
		}
		if err := edit.vet(at, key, request.Partial, warn); err != nil {
			return nil, err
		}
		item, err := edit.item(key).MarshalJSON()
		if err != nil {
			return nil, at.errorf("%s", err)
		}
		items = append(items, string(item))
	}
	return items, nil
}

func isFilePath(name string) bool {
	return strings.HasPrefix(name, "/") && !strings.HasSuffix(name, "/") && !strings.ContainsRune(name, 0)
}

// checkTarget judges how the edit names its files.
func (e Edit) checkTarget(at place, key string, warn *warnings) error {
	for _, pattern := range e.Glob {
		if _, err := path.Match(pattern, ""); pattern != Unknown && (err != nil || !isFilePath(pattern)) {
			return at.with("glob").errorf("a pattern is an absolute path, such as /etc/php/*/fpm/php.ini, in which each [ is closed")
		}
	}
	switch {
	case e.Root != "" && !strings.HasPrefix(e.Root, "/"):
		return at.with("root").errorf("give the absolute path of a folder")
	case e.Create && e.SkipMissing:
		return at.errorf("create and skip_missing exclude each other; set one of them to false")
	case slices.Contains(e.Glob, Unknown):
	case e.Glob != nil && e.Create:
		return at.errorf("glob finds only the files that exist; leave out create")
	case e.Glob != nil && strings.HasPrefix(key, "/") && !slices.Contains(e.Glob, key):
		return at.errorf("glob names the files, so this path would not be edited; make the key a name with no leading slash")
	case e.Glob != nil:
	case !isFilePath(key):
		return at.errorf("a key is the absolute path of a file, such as /etc/ssh/sshd_config, unless the entry has glob")
	case strings.Contains(key, "*"):
		warn.add(at, "a * in this path is no pattern; for every file that matches, give it as glob")
	}
	return nil
}

// checkOptions refuses what the binary would, in its own words.
func (e Edit) checkOptions(at place) error {
	switch {
	case e.ListExtend || e.MergeBy != nil:
		return at.errorf("list_extend would grow the file's lists at every run; use $append, which adds only what is missing")
	case !slices.Contains([]string{"", "warn", "error", "resolve", "ignore"}, e.Conflicts):
		return at.with("conflicts").errorf("this must be warn, error, resolve or ignore")
	case strings.Contains(e.Owner, ":"):
		return at.with("owner").errorf("this is the user alone; give the group as group")
	}
	if e.Mode == "preserve" {
		e.Mode = ""
	}
	return cmp.Or(
		checkSpelling(at.with("mode"), e.Mode, mode.Parse),
		checkSpelling(at.with("directory_mode"), e.DirectoryMode, mode.Parse),
		checkSpelling(at.with("attributes"), e.Attributes, chattr.Parse),
		checkSpelling(at.with("validate"), e.Validate, command.Parse),
	)
}

func checkSpelling[T any](at place, text string, parse func(string) (T, error)) error {
	if _, err := parse(text); text != "" && err != nil {
		return at.errorf("this %s", err)
	}
	return nil
}

// names returns the path, or the patterns.
func (e Edit) names(key string) []string {
	if e.Glob != nil {
		return e.Glob
	}
	return []string{key}
}

// formatOf returns the format that the binary will choose for a file, or "".
func (e Edit) formatOf(name string) core.Format {
	return cmp.Or(e.Format, core.FormatOf(name), core.DialectOf(name))
}

// vet has the core judge what is to be set, in each format that the edit's files have.
func (e Edit) vet(at place, key string, partial bool, warn *warnings) error {
	request := core.Request{Layers: e.Layers, Overrides: e.Overrides, Vars: e.Vars, Schema: e.Schema, Options: e.Options}
	if partial {
		request.Layers, request.Overrides = nil, knownPart(e.Overrides)
		for _, layer := range e.Layers {
			request.Layers = append(request.Layers, knownPart(layer))
		}
	}
	judged := map[core.Format]bool{Unknown: true}
	for _, name := range e.names(key) {
		request.Format, request.Filename = e.formatOf(name), name
		if name == Unknown && e.Format == "" || judged[request.Format] {
			continue
		}
		if request.Format == "" {
			return at.errorf("the file's name does not tell its kind; set config_type to yaml, ini, toml, json, or a dialect such as sshd")
		}
		judged[request.Format] = true
		result, err := core.Vet(request)
		if fault, failed := errors.AsType[*core.Error](err); failed {
			return at.errorf("%s", fault)
		}
		for _, warning := range result.Warnings {
			warn.record(slices.Contains(result.Advisory, warning), at, "%s", warning)
		}
	}
	return nil
}

// knownPart returns a layer less the places that an unknown value has a say in. It is null if that is all.
func knownPart(layer value.Value) value.Value {
	if !holds(layer, func(text string) bool { return text == Unknown }) {
		return layer
	}
	var known []value.Entry
	for _, entry := range layer.Entries() {
		if strings.HasPrefix(entry.Key, "$") {
			return value.Value{}
		}
		if part := knownPart(entry.Value); part.Kind() == entry.Value.Kind() {
			known = append(known, value.Entry{Key: entry.Key, Value: part})
		}
	}
	if known == nil {
		return value.Value{}
	}
	return value.Map(known...)
}

// holds reports whether any scalar of the data passes the test.
func holds(data value.Value, test func(text string) bool) bool {
	return test(data.Text()) ||
		slices.ContainsFunc(data.Items(), func(item value.Value) bool { return holds(item, test) }) ||
		slices.ContainsFunc(data.Entries(), func(entry value.Entry) bool { return holds(entry.Value, test) })
}
