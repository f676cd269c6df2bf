package main

import (
	"fmt"
	"slices"
	"strings"
)

// multipliers are small requests for a huge output.
func multipliers() (all []excess) {
	add := func(f format, name string, input func() (string, object)) {
		all = append(all, excess{f.name + ", " + name, "limit", f, 256, input})
	}
	long := strings.Repeat("x", 100_000)
	overrides := func(layer object) object { return object{"config_overrides": layer} }
	keys := func(n int, value any) object {
		entries := object{}
		for i := range n {
			entries[numbered("key_", i)] = value
		}
		return entries
	}
	for _, n := range []int{4000, 30_000} {
		add(yamlFormat, fmt.Sprintf("a layer with %d aliases of 100 KB", n), func() (string, object) {
			return "a: 1\n", object{"layers": []string{aliasesOf(long, n)}}
		})
	}
	add(yamlFormat, "100 KB set in 4,000 matched documents", func() (string, object) {
		return strings.Repeat("---\nkind: Item\n", 4000), overrides(object{"$match": object{"kind": "Item"}, "text": long})
	})
	add(yamlFormat, "100 layers that are each under the alias limit", func() (string, object) {
		layer := "row: &row [" + strings.Repeat("1, ", 900) + "]\nrows: [" + strings.Repeat("*row, ", 1000) + "]\n"
		return "a: 1\n", object{"layers": slices.Repeat([]string{layer}, 100)}
	})
	add(yamlFormat, "2 MB written into each of 200 strings with `$as`", func() (string, object) {
		inner := object{"$as": "yaml", "$merge": object{"a": keys(100, 1)}}
		text := "a:\n" + strings.Repeat(" ", 20_000) + "b: 1\n"
		file := strings.Repeat(fmt.Sprintf("---\ninner: %q\n", text), 200)
		return file, overrides(object{"$match": object{}, "inner": inner})
	})
	wide := strings.Repeat(" ", 100_000)
	for _, indented := range []struct {
		format format
		text   string
	}{
		{yamlFormat, "a:\n" + wide + "b: 1\n"},
		{tomlFormat, "[a]\n" + wide + "b = 1\n"},
		{iniFormat, "[a]\n" + wide + "b = 1\n"},
		{jsonFormat, "{\"a\": {\n" + wide + "\"b\": 1\n}}\n"},
	} {
		add(indented.format, "20,000 keys indented by 100 KB", func() (string, object) {
			return indented.text, overrides(object{"a": keys(20_000, 1)})
		})
		if indented.format.name != iniFormat.name {
			add(indented.format, "one map of 20,000 keys indented by 100 KB", func() (string, object) {
				return indented.text, overrides(object{"a": object{"new": keys(20_000, 1)}})
			})
		}
	}
	add(tomlFormat, "20,000 tables below a header of 100 KB", func() (string, object) {
		return "a = 1\n", overrides(object{long: keys(20_000, object{"a": 1})})
	})
	add(jsonFormat, "20,000 changes below a key of 100 KB", func() (string, object) {
		return fmt.Sprintf("{%q: {}}\n", long), overrides(object{long: keys(20_000, 1)})
	})
	return all
}
