package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// eachCrowd visits the shapes in which the request grows: many layers, items or parts of a schema.
func eachCrowd(visit func(format, []shape)) {
	visit(format{name: "userdata"}, []shape{
		{"10,000 layers with a file each", 10_000, userdataLayers("write_files", "path", "/file-§")},
		{"10,000 layers with a user each", 10_000, userdataLayers("users", "name", "user-§")},
	})
	visit(yamlFormat, []shape{
		{"5,000 `$separator` layers", 5000, separatorLayers},
		{"10,000 items with `$match`", 10_000, mergeItems(false)},
		{"10,000 items named by two fields", 10_000, mergeItems(true)},
		{"20,000 items put `$before` another", 20_000, placeItems},
	})
	visit(iniFormat, []shape{{"`$match` on 10,000 sections", 10_000, matchSections}})
	visit(dialectFormat("sshd"), []shape{
		{"20,000 `AllowUsers` lines and appends", 20_000, appendToLines},
		{"2,000 keys with a naming word", 2000, setEach("Subsystem name-§ ", `"Subsystem name-§": "/new"`)},
	})
	visit(dialectFormat("nginx"), []shape{{"5,000 servers with `$match`", 5000, matchServers}})
	visit(format{name: "apache"}, []shape{{"10,000 keys inside `IfModule`", 10_000, editEach("<IfModule a>\nKey§ ¤\n</IfModule>\n", `"Key§": "/new"`)}})
	visit(format{name: "logrotate"}, []shape{{"10,000 blocks edited", 10_000, editEach("/§.log {\n\tolddir ¤\n}\n", `"/§.log": {"olddir": "/new"}`)}})
	visit(format{name: "hosts"}, []shape{
		{"10,000 rows merged", 10_000, mergeRows},
		{"10,000 rows added to 100,000", 10_000, addRows},
	})
	visit(format{name: "modprobe"}, []shape{{"2,000 overrides", 2000, setEach("install name§ ", `"install name§": "/new"`)}})
	visit(format{name: "sudoers"}, []shape{{"10,000 overrides", 10_000, setEach("Defaults:name§ editor=", `"Defaults:name§": {"editor": "/new"}`)}})
	visit(jsonFormat, []shape{
		{"10,000 values of an `enum` as long", 10_000, judged(`{"additionalProperties": {"enum": [`, `"value-§"`, `]}}`)},
		{"a schema with 10,000 `properties`", 10_000, judged(`{"properties": {`, `"key-§": {"type": "string"}`, `}}`)},
		{"a schema with 10,000 `$ref`s", 10_000, judged(`{"$defs": {"a": {}}, "properties": {`, `"key-§": {"$ref": "#/$defs/a"}`, `}}`)},
		{"a schema with 3,000 patterns", 3000, judged(`{"patternProperties": {`, `"^key-§$": {"type": "string"}`, `}}`)},
	})
}

// each returns the pattern with each number below n in the place of §, and between them the gap.
func each(n int, pattern, gap string) string {
	all := make([]string, n)
	for i := range all {
		all[i] = strings.ReplaceAll(pattern, "§", strconv.Itoa(i))
	}
	return strings.Join(all, gap)
}

// eachInJSON is each for the members of a list or a map.
func eachInJSON(n int, opening, pattern, closing string) json.RawMessage {
	return json.RawMessage(opening + each(n, pattern, ", ") + closing)
}

func userdataLayers(list, field, name string) func(format, int) edit {
	return func(f format, n int) edit {
		layers := eachInJSON(n, "[", `{"`+list+`": [{"`+field+`": "`+name+`"}]}`, "]")
		after := "#cloud-config\n" + list + ":\n" + each(n, "  - "+field+": "+name+"\n", "")
		return edit{f, "", after, object{"userdata": object{"layers": layers}}}
	}
}

// userdataJob is for an edit whose result is in the reply.
func (e edit) userdataJob(inlay string) job {
	return requestJob(inlay, e.request, documentFile, "", func(stdout, _ string) error {
		var reply struct{ Rendered string }
		if json.Unmarshal([]byte(stdout), &reply) != nil || reply.Rendered != e.after {
			return errors.New("the userdata is not the expected one, byte for byte")
		}
		return nil
	})
}

func separatorLayers(f format, n int) edit {
	layers := eachInJSON(n, "[", `{"flags": {"$separator": " ", "$append": ["flag-§"]}}`, "]")
	return edit{f, "flags: first\n", "flags: first " + each(n, "flag-§", " ") + "\n", object{"layers": layers}}
}

func mergeItems(byFields bool) func(format, int) edit {
	return func(f format, n int) edit {
		const item = "- kind: Item\n  name: name-§\n  size: "
		items := eachInJSON(n, `{"$merge": [`, `{"$match": {"name": "name-§"}, "size": 2}`, "]}")
		if byFields {
			items = eachInJSON(n, `{"$by": ["kind", "name"], "$merge": [`, `{"kind": "Item", "name": "name-§", "size": 2}`, "]}")
		}
		return edit{f, each(n, item+"1\n", ""), each(n, item+"2\n", ""), object{"config_overrides": items}}
	}
}

func placeItems(f format, n int) edit {
	before, items := each(n, "- old-§\n", ""), eachInJSON(n, `{"$before": "old-0", "$append": [`, `"new-§"`, "]}")
	return edit{f, before, each(n, "- new-§\n", "") + before, object{"config_overrides": items}}
}

func matchSections(f format, n int) edit {
	const section = "[name-§]\nkind = item\nsize = "
	overrides := object{"$match": object{"kind": "item"}, "size": 2}
	return edit{f, each(n, section+"1\n", ""), each(n, section+"2\n", ""), object{"config_overrides": overrides}}
}

func appendToLines(f format, n int) edit {
	lines, users := each(n, "AllowUsers old-§", "\n"), eachInJSON(n, `{"AllowUsers": {"$append": [`, `"new-§"`, "]}}")
	return edit{f, lines + "\n", lines + each(n, " new-§", "") + "\n", object{"config_overrides": users}}
}

func matchServers(f format, n int) edit {
	const server = "server {\n  server_name name-§;\n  root "
	servers := eachInJSON(n, `{"server": {"$merge": [`, `{"$match": {"server_name": "name-§"}, "root": "/new"}`, "]}}")
	return edit{f, each(n, server+"/old;\n}\n", ""), each(n, server+"/new;\n}\n", ""), object{"config_overrides": servers}}
}

func mergeRows(f format, n int) edit {
	rows := eachInJSON(n, `{"$merge": [`, `{"address": "fd00::§", "names": {"$append": ["new-§"]}}`, "]}")
	return edit{f, each(n, "fd00::§ old-§\n", ""), each(n, "fd00::§ old-§ new-§\n", ""), object{"config_overrides": rows}}
}

// addRows has addresses of one width, so that lining up adds no blanks.
func addRows(f format, n int) edit {
	var text strings.Builder
	var rows []object
	var before string
	for i := range 11 * n {
		address, name := fmt.Sprintf("fd00::%x:%x", 0x1000+i/0x1000, 0x1000+i%0x1000), fmt.Sprint("name-", i)
		fmt.Fprintln(&text, address, name)
		if i < 10*n {
			before = text.String()
		} else {
			rows = append(rows, object{"address": address, "names": name})
		}
	}
	return edit{f, before, text.String(), object{"config_overrides": object{"$merge": rows}}}
}

// setEach sets n keys, each of whose lines is a start and then a value.
func setEach(start, key string) func(format, int) edit { return editEach(start+"¤\n", key) }

// editEach is setEach for any text, in which ¤ stands for the value.
func editEach(text, key string) func(format, int) edit {
	return func(f format, n int) edit {
		with := func(value string) string { return each(n, strings.ReplaceAll(text, "¤", value), "") }
		return edit{f, with("/old"), with("/new"), object{"config_overrides": eachInJSON(n, "{", key, "}")}}
	}
}

// judged has a schema with n such members judge a document with n keys.
func judged(opening, member, closing string) func(format, int) edit {
	return func(f format, n int) edit {
		document := "{" + each(n, `"key-§": "value-§"`, ", ") + "}\n"
		return edit{f, document, document, object{"schema": eachInJSON(n, opening, member, closing)}}
	}
}
