package main

import (
	"encoding/json"
	"fmt"
	"strings"
)

const xmlRoot = "config"

var xmlFormat = format{"XML", writeXML, func(section, key string) []string { return []string{xmlRoot, section, key} }}

func writeXML(sections []section) string {
	var text strings.Builder
	text.WriteString("<?xml version=\"1.0\"?>\n<" + xmlRoot + ">\n")
	comment := func(indent, words string) {
		if words != "" {
			fmt.Fprintf(&text, "%s<!-- %s -->\n", indent, words)
		}
	}
	for _, section := range sections {
		comment("  ", section.comment)
		fmt.Fprintf(&text, "  <%s>\n", section.name)
		for _, entry := range section.entries {
			comment("    ", entry.comment)
			values, isList := entry.value.([]string)
			if !isList {
				values = []string{fmt.Sprint(entry.value)}
			}
			for _, value := range values {
				fmt.Fprintf(&text, "    <%s>%s</%[1]s>\n", entry.key, value)
			}
		}
		fmt.Fprintf(&text, "  </%s>\n", section.name)
	}
	return text.String() + "</" + xmlRoot + ">\n"
}

var xmlShapes = []shape{
	{"20,000 sections", 20_000, func(f format, n int) edit { return oneEdit(f, services(n)) }},
	{"one list of 100,000 items", 100_000, inRoot(appendToList)},
	{"10,000 overrides in one map", 10_000, inRoot(overrideKeys)},
	{"10,000 overrides across sections", 10_000, inRoot(overrideSections)},
	{"10,000 placeholders", 10_000, fillPlaceholders},
	{"10,000 elements on one line, named by two fields", 10_000, mergeElements},
	{"10,000 attributes of one element", 10_000, setAttributes},
}

// inRoot puts the overrides of an edit below the root element.
func inRoot(plain func(format, int) edit) func(format, int) edit {
	return func(f format, n int) edit {
		e := plain(f, n)
		e.request["config_overrides"] = object{xmlRoot: e.request["config_overrides"]}
		return e
	}
}

func mergeElements(f format, n int) edit {
	document := func(size string) string {
		return "<a>" + each(n, `<b><kind>item</kind><name>name-§</name><size>`+size+`</size></b>`, "") + "</a>"
	}
	items := eachInJSON(n, `{"a": {"b": {"$by": ["kind", "name"], "$merge": [`, `{"kind": "item", "name": "name-§", "size": 2}`, "]}}}")
	return edit{f, document("1"), document("2"), object{"config_overrides": items}}
}

func setAttributes(f format, n int) edit {
	document := func(value string) string { return "<a" + each(n, ` key-§="`+value+`"`, "") + "/>\n" }
	return edit{f, document("1"), document("2"), object{"config_overrides": json.RawMessage(`{"a": {` + each(n, `"@key-§": 2`, ", ") + "}}")}}
}
