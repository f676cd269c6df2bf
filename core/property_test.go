package core

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/inlay-config/inlay/core/value"
)

func TestLawsOnGeneratedDocuments(t *testing.T) {
	for kind := range formats {
		t.Run(string(kind), func(t *testing.T) {
			var results readings
			check(t, func(t *rapid.T) {
				a := &author{T: t, kind: kind}
				data, layer, want := a.document()
				content := a.text()
				results.expect(t, kind, content, data)

				request := Request{Format: kind, Content: content}
				if result, err := Render(request); err != nil || result.Content != content {
					t.Fatalf("with no overrides, %q became %q, %v", content, result.Content, err)
				}
				request.Overrides = layer
				result, err := Render(request)
				if err != nil {
					t.Fatalf("%s onto %q: %v", show(layer), content, err)
				}
				t.Logf("%s onto %q", show(layer), content)
				results.expect(t, kind, result.Content, want)
				a.checkSurvivors(result.Content, layer)
				a.checkReadingMergesBack(content)
				a.checkReadingMergesBack(result.Content)

				request.Content = result.Content
				if again, err := Render(request); err != nil || again.Content != result.Content || len(again.Changes) > 0 {
					t.Fatalf("a second run turned %q into %q, %v, %v", result.Content, again.Content, again.Changes, err)
				}
			})
			results.confirm(t)
		})
	}
}

func (a *author) checkReadingMergesBack(content string) {
	request := Request{Format: a.kind, Content: content}
	reading, err := Read(request)
	if err != nil {
		a.Fatalf("%q: %v", content, err)
	}
	request.Overrides = reading.Data
	if result, err := Render(request); err != nil || result.Content != content || len(result.Changes) > 0 {
		a.Fatalf("%s turned %q into %q, %v, %v", show(reading.Data), content, result.Content, result.Changes, err)
	}
}

// document writes a document, and returns its data, a layer and the merged data.
func (a *author) document() (data, layer, merged value.Value) {
	data = a.table(func() value.Value { return a.data(3, false) })
	switch a.kind {
	case INI:
		data = a.table(func() value.Value { return a.table(func() value.Value { return a.scalar(false) }) })
		a.iniSections(data)
	case TOML:
		a.tomlTable(nil, nil, data)
	case JSON:
		a.jsonValue(nil, data, "", "", "")
	case YAML:
		a.yamlMap(nil, data, "", "")
		return a.addAliases(data)
	}
	layer = a.layer(data, 0)
	merged, _ = referenceMerge(data, true, layer)
	return data, layer, merged
}

// addAliases ends a YAML document with an anchored map, an alias of it and a map that inherits from it.
func (a *author) addAliases(rest value.Value) (data, layer, merged value.Value) {
	base := a.table(func() value.Value { return a.data(1, false) })
	a.yamlValue([]string{"base"}, base, "base: &base", "", false)
	a.write([]string{"copy"}, "copy: *base")
	a.write([]string{"heir"}, "heir:\n  <<: *base\n  own: 1")
	sharing := func(base value.Value) value.Value {
		heir := value.Map(append(base.Entries(), value.Entry{Key: "own", Value: value.Int(1)})...)
		return value.Map(slices.Concat(rest.Entries(), one("base", base).Entries(), one("copy", base).Entries(), one("heir", heir).Entries())...)
	}
	data = sharing(base)
	entries := slices.DeleteFunc(a.layer(data, 0).Entries(), func(entry value.Entry) bool { return entry.Key == "base" })
	if a.sometimes() {
		edit := a.layer(base, 1)
		base, _ = referenceMerge(base, true, edit)
		// The layer was made for what the aliases held before.
		entries = slices.DeleteFunc(entries, func(entry value.Entry) bool { return entry.Key == "copy" || entry.Key == "heir" })
		entries = append(entries, value.Entry{Key: "base", Value: edit})
	}
	layer = value.Map(entries...)
	merged, _ = referenceMerge(sharing(base), true, layer)
	return data, layer, merged
}

func (a *author) text() string {
	var text strings.Builder
	for _, line := range a.lines {
		text.WriteString(line.text + "\n")
	}
	if a.below(2) == 0 {
		return text.String()
	}
	return savedAs(text.String(), a.below(3))
}

// checkSurvivors checks that the lines that the layer does not reach are in the result, in order.
func (a *author) checkSurvivors(result string, layer value.Value) {
	lines := strings.Split(strings.ReplaceAll(strings.TrimPrefix(result, byteOrderMark), "\r\n", "\n"), "\n")
	for _, line := range a.lines {
		if line.text == "" || reaches(layer, line.path) {
			continue
		}
		// A neighbour may cost a JSON line its comma.
		at := slices.IndexFunc(lines, func(got string) bool {
			return got == line.text || a.kind == JSON && strings.ReplaceAll(got, ",", "") == strings.ReplaceAll(line.text, ",", "")
		})
		if at < 0 {
			a.Fatalf("the line %q is not in %q", line.text, result)
		}
		lines = lines[at+1:]
	}
}

func reaches(layer value.Value, path []string) bool {
	for _, key := range path {
		entries := layer.Entries()
		if key == inList || layer.Kind() != value.KindMap || len(entries) > 0 && entries[0].Key[0] == '$' {
			return true
		}
		var named bool
		if layer, named = layer.Get(key); !named {
			return false
		}
	}
	return true
}

// referenceMerge is the merge at its plainest, on data alone.
func referenceMerge(old value.Value, exists bool, layer value.Value) (merged value.Value, stays bool) {
	entries := layer.Entries()
	switch {
	case layer.Kind() != value.KindMap:
		return layer, true
	case len(entries) == 0 && exists:
		return old, true
	case len(entries) == 0:
		return layer, true
	}
	switch argument := entries[0].Value; entries[0].Key {
	case "$delete":
		return value.Value{}, false
	case "$replace":
		return argument, true
	case "$default":
		if exists {
			return old, true
		}
		return argument, true
	case "$append":
		return value.List(append(old.Items(), missing(old, argument)...)...), true
	case "$prepend":
		return value.List(append(missing(old, argument), old.Items()...)...), true
	}
	result := old.Entries()
	for _, entry := range entries {
		current, found := old.Get(entry.Key)
		result = slices.DeleteFunc(result, func(held value.Entry) bool { return held.Key == entry.Key })
		if entry.Value, found = referenceMerge(current, found, entry.Value); found {
			result = append(result, entry)
		}
	}
	return value.Map(result...), true
}

func missing(list, wanted value.Value) (items []value.Value) {
	for _, item := range wanted.Items() {
		if !slices.ContainsFunc(append(list.Items(), items...), func(held value.Value) bool { return reflect.DeepEqual(plain(held), plain(item)) }) {
			items = append(items, item)
		}
	}
	return items
}
