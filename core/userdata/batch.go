package userdata

import (
	"slices"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
)

// item returns the edit as an item of the binary's batch. It has only the keys that are
// set, so an older binary takes it too. Their order is part of the userdata's bytes.
func (e Edit) item(key string) value.Value {
	var item fields
	if e.Glob == nil {
		item.text("path", key)
	} else {
		var patterns []value.Value
		for _, pattern := range e.Glob {
			patterns = append(patterns, value.String(pattern))
		}
		item.data("glob", value.List(patterns...))
	}
	item.text("root", e.Root)
	item.text("config_type", string(e.Format))
	// The nulls stay, so that an error at boot has the layer's own index.
	if len(e.Layers) > 0 {
		item.data("layers", value.List(e.Layers...))
	}
	item.data("config_overrides", e.Overrides)
	item.data("vars", e.Vars)
	item.data("schema", e.Schema)

	item.text("variable_start_string", e.VariableStart)
	item.text("variable_end_string", e.VariableEnd)
	item.flag("compat", e.Compat)
	item.option("yml_multilines", e.YMLMultilines)
	item.option("split_commas", e.SplitCommas)
	item.flag("ignore_nulls", e.IgnoreNulls)
	item.option("ignore_none_type", e.IgnoreNoneType)
	item.option("ini_multilines", e.INIMultilines)
	item.text("default_section", e.DefaultSection)
	item.flag("keep_floats", e.KeepFloats && e.mayMeetFloats(key))

	item.flag("create", e.Create)
	item.flag("skip_missing", e.SkipMissing)
	item.text("conflicts", e.Conflicts)
	item.text("validate", e.Validate)
	item.flag("backup", e.Backup)
	item.text("mode", e.Mode)
	item.text("directory_mode", e.DirectoryMode)
	item.text("owner", e.Owner)
	item.text("group", e.Group)
	item.text("seuser", e.SEUser)
	item.text("serole", e.SERole)
	item.text("setype", e.SEType)
	item.text("selevel", e.SELevel)
	item.text("attributes", e.Attributes)
	item.option("follow", e.Follow)
	item.flag("unsafe_writes", e.UnsafeWrites)
	return value.Map(item...)
}

// mayMeetFloats reports whether KeepFloats can matter: the file is TOML, or $as may find some in it.
func (e Edit) mayMeetFloats(key string) bool {
	return slices.ContainsFunc(e.names(key), func(name string) bool { return e.formatOf(name) == core.TOML }) ||
		holds(value.List(e.Overrides, value.List(e.Layers...)), func(text string) bool { return text == string(core.TOML) })
}

// fields gathers the entries of a map, and skips those that are not set.
type fields []value.Entry

func (f *fields) data(key string, v value.Value) {
	if v.Kind() != value.KindNull {
		*f = append(*f, value.Entry{Key: key, Value: v})
	}
}

func (f *fields) text(key, text string) {
	if text != "" {
		f.data(key, value.String(text))
	}
}

func (f *fields) flag(key string, on bool) {
	if on {
		f.data(key, value.Bool(true))
	}
}

func (f *fields) option(key string, given *bool) {
	if given != nil {
		f.data(key, value.Bool(*given))
	}
}
