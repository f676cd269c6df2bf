package main

import (
	"fmt"
	"strings"
)

// denseList is the most values that a format can hold in a given size.
type denseList struct {
	format              format
	name                string
	opening, item, last string
	// appended is what last becomes when a word is added to the list.
	appended string
}

var denseLists = []denseList{
	{yamlFormat, "in brackets", "list: [", "1,", "1]\n", "1," + newWord + "]\n"},
	{yamlFormat, "in brackets, over lines", "list: [\n ", "1,", "1]\n", "1," + newWord + "]\n"},
	{yamlFormat, "with dashes", "list:\n", "- 1\n", "- 1\n", "- 1\n- " + newWord + "\n"},
	{tomlFormat, "in brackets", "list = [", "1,", "1]\n", `1,"` + newWord + "\"]\n"},
	{jsonFormat, "in brackets", `{"list": [`, "1,", "1]}\n", `1,"` + newWord + "\"]}\n"},
}

func (d denseList) text(size int) string {
	return d.opening + strings.Repeat(d.item, size/len(d.item)) + d.last
}

func (d denseList) edit(size int) edit {
	before := d.text(size)
	overrides := object{"list": object{"$append": []string{newWord}}}
	return edit{d.format, before, strings.TrimSuffix(before, d.last) + d.appended, object{"config_overrides": overrides}}
}

func (b *bench) dense() {
	const target = 300
	table(fmt.Sprintf("Adding to a list of 3 MiB of digits; median of %d runs.", b.runs), "List", "Inlay", fmt.Sprintf("Under %d MiB", target))
	for _, dense := range denseLists {
		b.row(dense.format.name+", "+dense.name, func(t *trial) []string {
			t.addEdits(b.inlay, dense.edit(3*mebibyte))
			cost := t.costs(b.runs)[0]
			return []string{cost.String(), verdict(cost.Peak < target*mebibyte)}
		})
	}
}
