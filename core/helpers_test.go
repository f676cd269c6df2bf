package core

import (
	"strconv"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/table"
	"github.com/inlay-config/inlay/core/value"
)

func parseJSON(text string) value.Value {
	v, err := value.FromJSON([]byte(text))
	if err != nil {
		panic(text + ": " + err.Error())
	}
	return v
}

func one(key string, v value.Value) value.Value { return value.Map(value.Entry{Key: key, Value: v}) }

// show returns a value for a failure's message.
func show(v value.Value) string {
	var members []string
	for _, item := range v.Items() {
		members = append(members, show(item))
	}
	for _, entry := range v.Entries() {
		members = append(members, strconv.Quote(entry.Key)+": "+show(entry.Value))
	}
	switch v.Kind() {
	case value.KindNull:
		return "null"
	case value.KindString:
		return strconv.Quote(v.Text())
	case value.KindList:
		return "[" + strings.Join(members, ", ") + "]"
	case value.KindMap:
		return "{" + strings.Join(members, ", ") + "}"
	default:
		return v.Text()
	}
}

const byteOrderMark = "\uFEFF"

// formats holds the four that the sweeps and the property tests have generators for.
var formats = map[Format]format.Format{YAML: named(YAML), INI: named(INI), TOML: named(TOML), JSON: named(JSON)}

func named(kind Format) format.Format {
	f, _ := table.Named(string(kind))
	return f
}
