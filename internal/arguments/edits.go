package arguments

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/userdata"
	"github.com/inlay-config/inlay/core/value"
)

// EditNames are the keys of an entry of edits.
var EditNames = slices.Concat(
	slices.DeleteFunc(Names(Document), func(name string) bool { return notForEdits[name] != "" }),
	strings.Fields(`glob root create skip_missing conflicts validate backup mode directory_mode owner group
		seuser serole setype selevel attributes follow unsafe_writes`),
)

// notForEdits has the remedy for the keys that users bring from elsewhere.
var notForEdits = map[string]string{
	"content":     "an edit takes the file's own content; to write a whole file, use files",
	"permissions": "in an edit it is mode",
	"path":        "the entry's key is its path",
	"list_extend": "it would grow the file's lists at every run; use $append, which adds only what is missing",
}

func readEdits(in input) map[string]userdata.Edit {
	edits := map[string]userdata.Edit{}
	for _, edit := range in.fields() {
		if edit.expect("an object with config_overrides or layers", value.KindMap) {
			edits[edit.key()] = readEdit(edit)
		}
	}
	return edits
}

func readEdit(in input) userdata.Edit {
	for _, field := range in.fields() {
		if remedy := notForEdits[field.key()]; remedy != "" {
			field.fail("there is no such argument; " + remedy)
			return userdata.Edit{}
		}
	}
	in.allowOnly(EditNames...)
	text := func(name string) string { return in.field(name).name() }
	flag := func(name string) bool { return in.field(name).flag() }
	unknown := value.String(userdata.Unknown)
	edit := userdata.Edit{
		Glob: readPatterns(in.field("glob")), Root: text("root"),
		Format:    readFormat(in.field("config_type")),
		Overrides: in.field("config_overrides").data(unknown),
		Schema:    readSchema(in.field("schema")),

		Create: flag("create"), SkipMissing: flag("skip_missing"),
		Conflicts: text("conflicts"), Validate: text("validate"), Backup: flag("backup"),
		Mode: readMode(in.field("mode")), DirectoryMode: readMode(in.field("directory_mode")),
		Owner: text("owner"), Group: text("group"), Attributes: text("attributes"),
		SEUser: text("seuser"), SERole: text("serole"), SEType: text("setype"), SELevel: text("selevel"),
		Follow: in.field("follow").option(), UnsafeWrites: flag("unsafe_writes"),
	}
	for _, layer := range in.field("layers").items() {
		edit.Layers = append(edit.Layers, layer.data(unknown))
	}
	edit.Vars = in.field("vars").data(noChange)
	edit.VariableStart, edit.VariableEnd = text("variable_start_string"), text("variable_end_string")
	edit.YMLMultilines, edit.IgnoreNulls = in.field("yml_multilines").option(), flag("ignore_nulls")
	edit.KeepFloats = true // neither HCL nor JavaScript can spell 1.0
	readOptions(in, &edit.Options)
	if !in.knows("config_type", "yml_multilines", "ignore_nulls", "split_commas", "ignore_none_type", "ini_multilines", "default_section", "compat") {
		edit.Format = userdata.Unknown // they decide what a layer may hold
	}
	return edit
}

// readPatterns takes one, or a list of them. It gives nil only if there is no such argument.
func readPatterns(in input) []string {
	if in.isEmpty() {
		return nil
	}
	items, patterns := []input{in}, []string{}
	if in.holds(value.KindList) {
		items = in.items()
	}
	for _, item := range items {
		patterns = append(patterns, item.nameOrUnknown())
	}
	return patterns
}

func readBinaries(in input) map[string]userdata.Binary {
	binaries := map[string]userdata.Binary{}
	for _, binary := range in.fields() {
		if binary.expect("an object with url and sha256, under an architecture such as amd64", value.KindMap) {
			binary.allowOnly("url", "sha256")
			binaries[binary.key()] = userdata.Binary{URL: binary.field("url").nameOrUnknown(), SHA256: binary.field("sha256").nameOrUnknown()}
		}
	}
	return binaries
}

func (in input) nameOrUnknown() string {
	if isUnknown(in.raw) {
		return userdata.Unknown
	}
	return in.name()
}
