package core

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/inlay-config/inlay/core/value"
)

// listOfItems is one way to write a list whose items are told apart by a field.
type listOfItems struct {
	kind Format
	// item has a verb for the field's value.
	head, item, tail string
	path             []string
	field            string
	// others is what a new item needs besides.
	others value.Value
}

var listsOfItems = []listOfItems{
	{kind: YAML, head: "l:\n", item: "  - k: x\n    id: %s # why\n", tail: "z: 1\n", path: []string{"l"}},
	{kind: YAML, head: "l: # why\n", item: "# above\n- k: x\n  id: %s\n  t: |\n    text\n\n", path: []string{"l"}},
	{kind: YAML, item: "- {k: x, id: %s}\n"},
	{kind: YAML, head: "---\n", item: "- k: x\n  id: %s\n"},
	{kind: YAML, head: "d: &d {k: x}\nl:\n", item: "  - <<: *d\n    id: %s\n", path: []string{"l"}},
	{kind: YAML, head: "l: [\n", item: "  {k: x, id: %s}, # why\n", tail: "]\n", path: []string{"l"}},
	{kind: TOML, head: "z = 1\n", item: "\n[[l]] # why\nk = 'x'\nid = '%s'\n[l.sub]\na = 1\n", path: []string{"l"}},
	{kind: TOML, head: "l = [\n", item: "  { k = 'x', id = '%s' },\n", tail: "]\nz = 1\n", path: []string{"l"}},
	{kind: INI, item: "[l]\nk = x\n# why\nid = %s\n\n", tail: "[z]\n", path: []string{"l"}},
	{kind: XML, head: "<r>\n", item: "  <l><k>x</k><!-- why --><id>%s</id></l>\n", tail: "</r>\n", path: []string{"r", "l"}},
	{kind: XML, head: "<r><z/>", item: "<l>%s</l>", tail: "</r>", path: []string{"r", "l"}, field: "#text", others: value.Map()},
	{kind: "nginx", head: "http {\n", item: "\tserver {\n\t\tk x; # why\n\t\tid %s;\n\t}\n", tail: "}\n", path: []string{"http", "server"}},
	{kind: "apache", item: "<VirtualHost *>\n  k x\n  id %s\n</VirtualHost>\n", path: []string{"VirtualHost *"}},
	{kind: "fstab", item: "%s none swap sw 0 0 # why\n", field: "src", others: with(one("path", value.String("none")), one("fstype", value.String("swap")))},
}

func (l listOfItems) layer(directives value.Value) value.Value {
	for _, key := range slices.Backward(l.path) {
		directives = one(key, directives)
	}
	return directives
}

func TestCommentedItemsStayAsTextAndOthersGo(t *testing.T) {
	check(t, func(t *rapid.T) {
		a := &author{T: t}
		list := pick(a, listsOfItems...)
		if list.field == "" {
			list.field, list.others = "id", one("k", value.String("x"))
		}
		content, isInText := list.head, map[string]bool{}
		var commenting, deleting []value.Value
		for i := range 1 + a.below(4) {
			name := fmt.Sprint("item", i)
			content, isInText[name] = content+fmt.Sprintf(list.item, name), true
			match := one("$match", one(list.field, value.String(name)))
			if how := pick(a, "", "comment", "comment", "true"); how != "" {
				commenting = append(commenting, list.layer(one("$merge", value.List(with(match, one("$delete", value.String(how)))))))
				deleting = append(deleting, list.layer(one("$merge", value.List(with(match, one("$delete", value.Bool(true)))))))
				isInText[name] = how == "comment"
			}
		}
		content = strings.ReplaceAll(content+list.tail, "\n", pick(a, "\n", "\r\n"))
		if a.sometimes() {
			content = strings.TrimRight(content, "\r\n")
		}
		var added value.Value
		if a.sometimes() {
			added = list.layer(one(pick(a, "$append", "$prepend"), value.List(with(list.others, one(list.field, value.String("new"))))))
		}
		got := merged(t, Request{Format: list.kind, Content: content, Layers: commenting, Overrides: added})
		expectData(t, got.Data, merged(t, Request{Format: list.kind, Content: content, Layers: deleting, Overrides: added}).Data)
		for name, want := range isInText {
			if strings.Contains(got.Content, name) != want {
				t.Fatalf("%q became %q, where %s should stay: %v", content, got.Content, name, want)
			}
		}
	})
}
