package core

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/inlay-config/inlay/core/value"
)

// author makes up data, and writes it down in the many ways that people do.
type author struct {
	*rapid.T
	kind  Format
	lines []line
	notes int
	// keys, if set, are those to pick from.
	keys []string
}

// line is one line of a document, and the keys that lead to what it holds.
type line struct {
	text string
	path []string
}

// inList stands in a path for an index.
const inList = ""

func pick[T any](a *author, choices ...T) T { return choices[a.below(len(choices))] }

func (a *author) below(n int) int { return rapid.IntRange(0, n-1).Draw(a.T, "") }

func (a *author) sometimes() bool { return a.below(4) == 3 }

func (a *author) write(path []string, format string, args ...any) {
	for text := range strings.SplitSeq(fmt.Sprintf(format, args...), "\n") {
		a.lines = append(a.lines, line{text, path})
	}
}

// note returns a comment for the end of a line, or nothing.
func (a *author) note(mark string) string {
	if !a.sometimes() {
		return ""
	}
	a.notes++
	return fmt.Sprintf("  %s note %d: [x]", mark, a.notes)
}

// between writes the blank lines and comments that stand between entries.
func (a *author) between(path []string, indent, mark string) {
	if a.sometimes() {
		a.write(path, "")
	}
	if note := a.note(mark); note != "" {
		a.write(path, "%s%s", pick(a, indent, ""), note[2:])
	}
}

func (a *author) key() string {
	if a.keys != nil {
		return pick(a, a.keys...)
	}
	return pick(a, "a", "b", "c", "d", "e-f", "g.h", "i j")
}

func (a *author) scalar(awkward bool) value.Value {
	switch {
	case a.kind == INI:
		return value.String(pick(a, "word", "two words", "", "a=b", "http://x/#y", "p, q", "é"))
	case awkward && a.sometimes():
		return value.String(awkwardString().Draw(a.T, "string"))
	case a.kind != TOML && a.below(10) == 9:
		return value.Value{}
	}
	return pick(a, parseJSON(`["word", "two words", "it's", "", "x\ny\n", "x\ny", "x\n\n", 1, -20, 2.5, true]`).Items()...)
}

func (a *author) data(depth int, awkward bool) value.Value {
	switch choice := a.below(5); {
	case depth == 0 || choice < 2 || a.kind == INI:
		return a.scalar(awkward)
	case choice < 4:
		return a.table(func() value.Value { return a.data(depth-1, awkward) })
	}
	items, tables := make([]value.Value, a.below(4)), a.sometimes()
	for i := range items {
		if items[i] = a.data(depth-1, awkward); tables {
			items[i] = a.table(func() value.Value { return a.data(depth-1, awkward) })
		}
	}
	return value.List(items...)
}

func (a *author) table(member func() value.Value) value.Value {
	entries := make([]value.Entry, a.below(5))
	for i := range entries {
		entries[i] = value.Entry{Key: a.key(), Value: member()}
	}
	return value.Map(entries...)
}

// layer returns overrides that tend to name what old has.
func (a *author) layer(old value.Value, depth int) value.Value {
	entries := make([]value.Entry, 1+a.below(3))
	for i := range entries {
		key := a.key()
		if existing := old.Entries(); len(existing) > 0 && !a.sometimes() {
			key = pick(a, existing...).Key
		}
		current, _ := old.Get(key)
		entries[i] = value.Entry{Key: key, Value: a.override(current, depth)}
	}
	return value.Map(entries...)
}

func (a *author) override(old value.Value, depth int) value.Value {
	fresh := func() value.Value { return a.data(2, true) }
	if a.kind == INI && depth == 0 {
		fresh = func() value.Value { return a.table(func() value.Value { return a.scalar(true) }) }
	}
	switch choice, items := a.below(8), old.Items(); {
	case choice == 0:
		return parseJSON(`{"$delete": true}`)
	case choice == 1:
		return one(pick(a, "$replace", "$default"), fresh())
	case choice < 6 && old.Kind() == value.KindMap:
		return a.layer(old, depth+1)
	case choice < 4 && old.Kind() == value.KindList:
		return one(pick(a, "$append", "$prepend"), value.List(fresh(), fresh()))
	case choice < 7 && len(items) > 0:
		items = rapid.Permutation(items).Draw(a.T, "order")
		return value.List(append(items[a.below(len(items)):], fresh())...)
	}
	return fresh()
}

func quoted(s string) string {
	text, _ := json.Marshal(s)
	return string(text)
}

// flow returns a value in brackets, with sign between keys and values.
func (a *author) flow(v value.Value, sign string) string {
	var members []string
	for _, item := range v.Items() {
		members = append(members, a.flow(item, sign))
	}
	for _, entry := range v.Entries() {
		if inner := entry.Value.Entries(); a.kind == TOML && len(inner) == 1 && a.sometimes() {
			members = append(members, quoted(entry.Key)+"."+quoted(inner[0].Key)+sign+a.flow(inner[0].Value, sign))
		} else {
			members = append(members, quoted(entry.Key)+sign+a.flow(entry.Value, sign))
		}
	}
	switch pad := pick(a, "", " "); v.Kind() {
	case value.KindMap:
		return "{" + pad + strings.Join(members, ", ") + pad + "}"
	case value.KindList:
		if mark := map[Format]string{JSON: "//"}[a.kind]; len(members) > 0 && a.sometimes() {
			for i := range members[1:] {
				members[i] += "," + a.note(max(mark, "#"))
			}
			return "[\n" + deep + strings.Join(members, "\n"+deep) + pick(a, "", ",") + "\n" + deep + "]"
		}
		return "[" + pad + strings.Join(members, ","+pick(a, " ", "")) + pad + "]"
	default:
		return show(v)
	}
}

// deep is enough indentation for any place in a generated YAML document.
var deep = strings.Repeat(" ", 24)

func (a *author) yamlMap(path []string, v value.Value, lead, indent string) {
	for _, entry := range v.Entries() {
		if strings.TrimSpace(lead) == "" {
			a.between(path, indent, "#")
		}
		key := pick(a, entry.Key, entry.Key, "'"+entry.Key+"'")
		a.yamlValue(append(slices.Clip(path), entry.Key), entry.Value, lead+key+":", indent, false)
		lead = indent
	}
}

func (a *author) yamlValue(path []string, v value.Value, lead, indent string, isItem bool) {
	inner := indent + pick(a, "  ", "    ", " ")
	switch text := v.Text(); {
	case a.sometimes() || v.Kind() >= value.KindList && len(v.Items())+len(v.Entries()) == 0:
		a.write(path, "%s %s%s", lead, a.flow(v, ": "), a.note("#"))
	case v.Kind() == value.KindMap && isItem && !strings.Contains(lead, "&"):
		a.yamlMap(path, v, lead+" ", indent+"  ")
	case v.Kind() == value.KindMap:
		a.write(path, "%s%s", lead, a.note("#"))
		a.yamlMap(path, v, inner, inner)
	case v.Kind() == value.KindList:
		if !isItem && a.sometimes() {
			inner = indent
		}
		a.write(path, "%s%s", lead, a.note("#"))
		for _, item := range v.Items() {
			a.yamlValue(append(slices.Clip(path), inList), item, inner+"-", inner, true)
		}
	case strings.HasSuffix(text, "\n\n"):
		a.write(path, "%s |+\n%s%s\n\n%s# kept", lead, inner, strings.TrimSpace(text), indent)
	case strings.Contains(text, "\n"):
		body, ended := strings.CutSuffix(text, "\n")
		a.write(path, "%s %s%s\n%s%s", lead, map[bool]string{true: "|", false: "|-"}[ended], a.note("#"), inner, strings.ReplaceAll(body, "\n", "\n"+inner))
	case v.Kind() == value.KindString && text == "":
		a.write(path, "%s ''", lead)
	default:
		a.write(path, "%s %s%s", lead, strings.Replace(text, " ", pick(a, " ", "\n"+inner), 1), a.note("#"))
	}
}

func (a *author) tomlKey(path ...string) string {
	parts := slices.Clone(path)
	for i, part := range parts {
		if strings.ContainsAny(part, ". ") {
			parts[i] = "'" + part + "'"
		}
	}
	return strings.Join(parts, ".")
}

// tomlTable writes a table's pairs, then its subtables.
func (a *author) tomlTable(name, owner []string, v value.Value) {
	var later []value.Entry
	indent, pathTo := pick(a, "", "  ", "\t"), func(key string) []string { return append(slices.Clip(owner), key) }
	for _, entry := range v.Entries() {
		items := entry.Value.Items()
		allTables := len(items) > 0 && !slices.ContainsFunc(items, func(v value.Value) bool { return v.Kind() != value.KindMap })
		if (allTables || entry.Value.Kind() == value.KindMap) && a.below(2) == 0 {
			later = append(later, entry)
			continue
		}
		a.between(owner, indent, "#")
		a.tomlPair(pathTo(entry.Key), indent, []string{entry.Key}, entry.Value)
	}
	for _, entry := range later {
		inner, path := append(slices.Clip(name), entry.Key), pathTo(entry.Key)
		a.between(owner, "", "#")
		if entry.Value.Kind() == value.KindMap {
			a.write(path, "[%s]%s", a.tomlKey(inner...), a.note("#"))
			a.tomlTable(inner, path, entry.Value)
		}
		for _, item := range entry.Value.Items() {
			a.write(path, "[[%s]]", a.tomlKey(inner...))
			a.tomlTable(inner, append(slices.Clip(path), inList), item)
		}
	}
}

func (a *author) tomlPair(path []string, indent string, key []string, v value.Value) {
	switch entries := v.Entries(); {
	case len(entries) > 0 && a.below(2) == 0:
		for _, entry := range entries {
			a.tomlPair(path, indent, append(slices.Clip(key), entry.Key), entry.Value)
		}
	case strings.Contains(v.Text(), "\n"):
		a.write(path, "%s%s = '''\n%s'''", indent, a.tomlKey(key...), v.Text())
	default:
		a.write(path, "%s%s%s%s%s", indent, a.tomlKey(key...), pick(a, " = ", "="), a.flow(v, " = "), a.note("#"))
	}
}

func (a *author) jsonValue(path []string, v value.Value, lead, indent, comma string) {
	entries, inner := v.Entries(), indent+pick(a, "  ", "\t")
	if len(entries) == 0 || a.sometimes() {
		a.write(path, "%s%s%s%s", lead, a.flow(v, pick(a, ": ", ":")), comma, a.note("//"))
		return
	}
	a.write(path, "%s{", lead)
	for i, entry := range entries {
		a.between(path, inner, "//")
		last := ","
		if i == len(entries)-1 && !a.sometimes() {
			last = ""
		}
		a.jsonValue(append(slices.Clip(path), entry.Key), entry.Value, inner+quoted(entry.Key)+": ", inner, last)
	}
	a.write(path, "%s}%s", indent, comma)
}

func (a *author) iniSections(v value.Value) {
	indent, sign := pick(a, "", "  ", "\t"), pick(a, " = ", "=")
	for _, section := range v.Entries() {
		a.between(nil, "", ";")
		a.write([]string{section.Key}, "[%s]", section.Key)
		for _, entry := range section.Value.Entries() {
			a.between([]string{section.Key}, indent, pick(a, "#", ";"))
			a.write([]string{section.Key, entry.Key}, "%s%s%s%s", indent, entry.Key, sign, entry.Value.Text())
		}
	}
}
