package arguments

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/userdata"
	"github.com/inlay-config/inlay/core/value"
)

// standInForVars gives the request vars in which each unknown has whatever keys
// the placeholders look up in it, so that the rest of the content can be checked.
func standInForVars(request *core.Request, vars value.Value) {
	// In a template, only vars can tell its own placeholders from cloud-init's.
	if isUnknown(vars) && strings.HasPrefix(strings.ToLower(strings.TrimSpace(request.Content)), "## template:") {
		request.Content = ""
		return
	}
	wanted := lookupsOf(*request)
	request.Vars = value.Map()
	if !isUnknown(vars) || len(wanted) > 0 {
		request.Vars = wanted.standIn(vars, new(int))
	}
	// A placeholder that is the whole document may turn out a map or a list.
	alone := core.Request{Format: request.Format, Content: request.Content, Vars: request.Vars, Options: request.Options}
	if reading, err := core.Read(alone); err == nil && strings.HasPrefix(reading.Data.Text(), userdata.Unknown) {
		request.Content = ""
	}
}

// lookups holds the keys that placeholders look up in a value, each with those below it.
type lookups map[string]lookups

func lookupsOf(request core.Request) lookups {
	const name = `[\pL\d_-]+`
	step := regexp.MustCompile(`(` + name + `)|'([^']*)'|"([^"]*)"`)
	placeholder, err := regexp.Compile(regexp.QuoteMeta(cmp.Or(request.VariableStart, "{{")) +
		`\s*(` + name + `(?:\s*(?:\.` + name + `|\[\s*(?:\d+|'[^']*'|"[^"]*")\s*\]))*)\s*` + regexp.QuoteMeta(cmp.Or(request.VariableEnd, "}}")))
	all := lookups{}
	if err != nil {
		return all
	}
	for _, found := range placeholder.FindAllStringSubmatch(request.Content+textIn(request.Data), -1) {
		below := all
		for _, key := range step.FindAllStringSubmatch(found[1], -1) {
			key := key[1] + key[2] + key[3]
			if below[key] == nil {
				below[key] = lookups{}
			}
			below = below[key]
		}
	}
	return all
}

// textIn returns the keys and scalars of data, a line for each.
func textIn(data value.Value) string {
	lines := []string{data.Text()}
	for _, item := range data.Items() {
		lines = append(lines, textIn(item))
	}
	for _, entry := range data.Entries() {
		lines = append(lines, entry.Key, textIn(entry.Value))
	}
	return strings.Join(lines, "\n")
}

// standIn returns v without unknowns. count numbers them, since they may become keys.
func (l lookups) standIn(v value.Value, count *int) value.Value {
	if isUnknown(v) && (len(l) == 0 || kindOf(v) == value.KindString) {
		*count++
		return value.String(fmt.Sprint(userdata.Unknown, "-", *count))
	}
	if isUnknown(v) { // a map serves for a list too, since an index is found as a key
		var entries []value.Entry
		for _, key := range slices.Sorted(maps.Keys(l)) {
			entries = append(entries, value.Entry{Key: key, Value: Unknown(value.KindNull)})
		}
		v = value.Map(entries...)
	}
	return MapChildren(v, func(step any, child value.Value) value.Value { return l[fmt.Sprint(step)].standIn(child, count) })
}
