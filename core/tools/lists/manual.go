package main

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/table"
)

func code(names []string) string { return "`" + strings.Join(names, "`, `") + "`" }

// fileRows writes the name and the paths of each format. A row's other cells stay as they were typed.
func fileRows(old string) (rows string) {
	for _, name := range slices.Sorted(slices.Values(core.Formats())) {
		f, _ := table.Named(string(name))
		paths := slices.DeleteFunc(slices.Clone(f.Files), func(path string) bool { return cmp.Or(core.FormatOf(path), name) != name })
		typed := regexp.MustCompile("\\| `" + string(name) + "` \\| .*? \\|(.*)|$").FindStringSubmatch(old)[1]
		cell := strings.Replace(code(paths), "``", "none", 1)
		if f.NotFiles != nil {
			cell += ", but not " + code(f.NotFiles)
		}
		rows += fmt.Sprintf("| `%s` | %s |%s\n", name, cell, cmp.Or(typed, "  |  |"))
	}
	return rows
}

// keyTables writes a table for each dialect of keys, with a row for each fact and the keys that it holds for.
func keyTables(string) (page string) {
	for _, name := range slices.Sorted(slices.Values(core.Formats())) {
		f, _ := table.Named(string(name))
		empty, _ := f.Open("")
		if d := statement.DialectOf(empty.Document); d != nil && !f.Generic && d.Rules.Table == nil {
			page += fmt.Sprintf("\n## %s\n\n| Fact | Keys |\n|---|---|\n%s", name, keyRows(d))
		}
	}
	return page
}

func keyRows(d *statement.Dialect) (rows string) {
	usual, facts := factsOf(d.Rules.Keys.Usual), cmp.Or(d.Rules.Keys.Facts, &statement.Facts{})
	var names []string
	for _, fact := range facts.Traits {
		names = append(names, strings.Fields(fact.Keys)...)
	}
	keys := map[string][]string{"Is another name": strings.Fields(facts.Synonyms), "Is the opposite of another": strings.Fields(facts.Opposites)}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		for _, fact := range factsOf(d.Key("", name)) {
			keys[fact] = append(keys[fact], name)
		}
	}
	for _, fact := range usual {
		rows += fmt.Sprintf("| %s | Most |\n", fact)
	}
	for _, fact := range slices.Sorted(maps.Keys(keys)) {
		if len(keys[fact]) > 0 && !slices.Contains(usual, fact) {
			rows += fmt.Sprintf("| %s | %s |\n", fact, code(keys[fact]))
		}
	}
	return rows
}

var repeats = [...]string{
	statement.LastWins: "The last line counts", statement.RunsInOrder: "The last line counts", statement.FirstWins: "The first line counts",
	statement.AddsUp: "Its lines add up", statement.EachApplies: "Each line applies",
}

var separators = map[string]string{" ": "spaces", ",": "commas", ":": "colons", ";": "semicolons", "/": "slashes"}

func factsOf(key statement.Key) (facts []string) {
	add := func(holds bool, fact string) {
		if holds && fact != "" {
			facts = append(facts, fact)
		}
	}
	isLineAnItem := key.Separator == "" && key.Repeats == statement.AddsUp
	add(!key.Include && !isLineAnItem, repeats[key.Repeats])
	add(!key.Include && isLineAnItem, "Its lines add up, and a list is a line an item")
	add(key.Separator != "", "A list has "+cmp.Or(separators[strings.TrimSpace(key.Separator)], separators[key.Separator])+" between its items")
	add(key.Naming != nil, "Has a naming word")
	add(key.Include, "Includes other files")
	add(key.BuiltIn, "Has a built-in list")
	add(key.TrueIsBare, "`true` is the name alone")
	add(key.Octal, "Takes an octal mode")
	return facts
}
