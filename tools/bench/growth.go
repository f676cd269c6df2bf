package main

import (
	"fmt"
	"strings"
)

// shape is a way for input to be large. It is measured at size and at a tenth of it.
type shape struct {
	name string
	size int
	edit func(f format, n int) edit
}

// eachShape visits every format and dialect with each shape that it can take.
func eachShape(visit func(format, shape)) {
	visitAll := func(f format, shapes []shape) {
		for _, shape := range shapes {
			visit(f, shape)
		}
	}
	for _, f := range formats {
		visitAll(f, shapes)
	}
	visitAll(yamlFormat, yamlShapes)
	visitAll(xmlFormat, xmlShapes)
	eachCrowd(visitAll)
	for _, f := range dialects() {
		visitAll(f, dialectShapes)
	}
}

var shapes = []shape{
	{"20,000 sections", 20_000, func(f format, n int) edit { return oneEdit(f, services(n)) }},
	{"one map of 100,000 keys", 100_000, func(f format, n int) edit { return oneEdit(f, wide(n, word)) }},
	{"one list of 100,000 items", 100_000, appendToList},
	{"10,000 overrides in one map", 10_000, overrideKeys},
	{"10,000 overrides across sections", 10_000, overrideSections},
	{"10,000 placeholders", 10_000, fillPlaceholders},
}

var yamlShapes = []shape{
	{"one `$match` layer for each of 6,000 documents", 6000, matchEachDocument},
	{"`$append` to 20,000 aliases of a string of 400 KB", 20_000, appendToAliases},
	{"an anchor changed below 20,000 aliases", 20_000, changeAnchor},
}

var dialectShapes = []shape{
	{"120,000 keys", 20_000, func(f format, n int) edit { return oneEdit(f, services(n)) }},
	{"10,000 overrides", 10_000, func(f format, n int) edit { return editSections(f, services(n), 0, n) }},
}

func matchEachDocument(f format, n int) edit {
	var before, after strings.Builder
	layers := make([]object, n)
	for i := range layers {
		name := numbered("name-", i)
		fmt.Fprintf(&before, "---\nkind: Item\nname: %s\nsize: 1\n", name)
		fmt.Fprintf(&after, "---\nkind: Item\nname: %s\nsize: 2\n", name)
		layers[i] = object{"$match": object{"kind": "Item", "name": name}, "size": 2}
	}
	return edit{f, before.String(), after.String(), object{"layers": layers}}
}

func aliasesOf(text string, n int) string {
	return "text: &text " + text + "\nuses:\n" + strings.Repeat("  - *text\n", n)
}

func appendToAliases(f format, n int) edit {
	before := aliasesOf(strings.Repeat("x", 20*n), n)
	overrides := object{"uses": object{"$append": []string{newWord}}}
	return edit{f, before, before + "  - " + newWord + "\n", object{"config_overrides": overrides}}
}

func changeAnchor(f format, n int) edit {
	long := strings.Repeat("x", 20*n)
	return edit{f, aliasesOf(long+"a", n), aliasesOf(long+"b", n), object{"config_overrides": object{"text": long + "b"}}}
}

func appendToList(f format, n int) edit {
	items := make([]string, n, n+1)
	for i := range items {
		items[i] = numbered("item-", i)
	}
	document := func(items []string) string {
		return f.write([]section{{name: "settings", entries: []entry{{key: "members", value: items}}}})
	}
	overrides := object{"settings": object{"members": object{"$append": []string{newWord}}}}
	return edit{f, document(items), document(append(items, newWord)), object{"config_overrides": overrides}}
}

// overrideKeys sets, deletes and adds a third of n keys each.
func overrideKeys(f format, n int) edit {
	all := wide(n, word)[0].entries
	existing := n * 2 / 3
	var kept []entry
	overrides := object{}
	for i, entry := range all {
		if i < existing && i%2 == 1 {
			overrides[entry.key] = object{"$delete": true}
			continue
		}
		entry.value, overrides[entry.key] = newWord, newWord
		kept = append(kept, entry)
	}
	return edit{
		f, f.write(wide(existing, word)), f.write([]section{{name: "settings", entries: kept}}),
		object{"config_overrides": object{"settings": overrides}},
	}
}

// overrideSections adds a key to each of n sections.
func overrideSections(f format, n int) edit {
	sections := services(n)
	before := f.write(sections)
	overrides := object{}
	for i := range sections {
		sections[i].entries = append(sections[i].entries, entry{key: "note", value: newWord})
		overrides[sections[i].name] = object{"note": newWord}
	}
	return edit{f, before, f.write(sections), object{"config_overrides": overrides}}
}

func fillPlaceholders(f format, n int) edit {
	vars := object{}
	template := wide(n, func(i int) any {
		name := numbered("var_", i)
		vars[name] = word(i)
		return literal("{{ " + name + " }}")
	})
	return edit{f, f.write(template), f.write(wide(n, word)), object{"vars": vars}}
}

func (b *bench) growth() {
	const target = 12
	table(fmt.Sprintf("Ten times the input; median of %d interleaved runs.", b.runs),
		"Input", "A tenth of it", "All of it", "Time grows", "Memory grows", fmt.Sprintf("At most %d times", target))
	eachShape(func(f format, shape shape) {
		b.row(f.name+", "+shape.name, func(dir string) ([]string, error) {
			costs, err := medians(dir, b.runs, shape.edit(f, shape.size/10).job(b.inlay), shape.edit(f, shape.size).job(b.inlay))
			if err != nil {
				return nil, err
			}
			slower, larger := ratio(costs[1].Wall, costs[0].Wall), ratio(costs[1].Peak, costs[0].Peak)
			return []string{
				costs[0].String(), costs[1].String(), fmt.Sprintf("%.1f", slower), fmt.Sprintf("%.1f", larger),
				verdict(slower <= target && larger <= target),
			}, nil
		})
	})
}
