package main

import "fmt"

// shape is a way for input to be large. It is measured at size and at a tenth of it.
type shape struct {
	name string
	size int
	edit func(f format, n int) edit
}

var shapes = []shape{
	{"20,000 sections", 20_000, func(f format, n int) edit { return oneEdit(f, services(n)) }},
	{"one map of 100,000 keys", 100_000, func(f format, n int) edit { return oneEdit(f, wide(n, word)) }},
	{"one list of 100,000 items", 100_000, appendToList},
	{"10,000 overrides in one map", 10_000, overrideKeys},
	{"10,000 overrides across sections", 10_000, overrideSections},
	{"10,000 placeholders", 10_000, fillPlaceholders},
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
	for _, f := range formats {
		for _, shape := range shapes {
			b.row(f.name+", "+shape.name, func(dir string) ([]string, error) {
				tenth, err := shape.edit(f, shape.size/10).job(b.inlay, dir, "tenth")
				if err != nil {
					return nil, err
				}
				all, err := shape.edit(f, shape.size).job(b.inlay, dir, "all")
				if err != nil {
					return nil, err
				}
				costs, err := medians(b.runs, tenth, all)
				if err != nil {
					return nil, err
				}
				slower, larger := ratio(costs[1].Wall, costs[0].Wall), ratio(costs[1].Peak, costs[0].Peak)
				return []string{
					costs[0].String(), costs[1].String(), fmt.Sprintf("%.1f", slower), fmt.Sprintf("%.1f", larger),
					verdict(slower <= target && larger <= target),
				}, nil
			})
		}
	}
}
