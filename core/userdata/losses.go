package userdata

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/userdata/internal/cloudconfig"
)

// checkNothingIsLost refuses the merges that are legal, and wrong at boot.
func checkNothingIsLost(sources []source, merged *tree.Node, ignoreNulls bool) error {
	type collection struct {
		from place
		kind tree.Kind
	}
	held := map[string]collection{}
	for _, s := range sources {
		if err := s.checkFiles(); err != nil {
			return err
		}
		for entry := range s.root.Entries() {
			switch earlier, found := held[entry.Key]; {
			case has(entry.Value, "$delete") || has(entry.Value, "$replace"):
				delete(held, entry.Key)
			case found && replaces(entry.Value, earlier.kind, ignoreNulls):
				return s.at.with(entry.Key).errorf("this is of another type, and would wipe out what %s has here; "+
					"use the same type, set ignore_nulls if it is null, or use $replace or $delete", earlier.from)
			case len(entry.Value.Items) > 0 || hasPlainKey(entry.Value):
				held[entry.Key] = collection{s.at, entry.Value.Kind}
			}
		}
	}
	return checkEncodings(sources, merged)
}

// replaces reports whether v would replace a list or a map, and not merge with it.
func replaces(v *tree.Node, earlier tree.Kind, ignoreNulls bool) bool {
	switch v.Kind {
	case earlier:
		return false
	case tree.Null:
		return !ignoreNulls
	case tree.Map:
		return hasPlainKey(v)
	default:
		return !strings.Contains(v.Text, Unknown)
	}
}

func hasPlainKey(v *tree.Node) bool {
	return slices.ContainsFunc(slices.Collect(v.Entries()), func(e tree.Entry) bool { return !strings.HasPrefix(e.Key, "$") })
}

// itemsAdded returns the items of a list, or those that its directives bring.
func itemsAdded(list *tree.Node) []*tree.Node {
	items := slices.Clip(list.Items)
	for directive := range list.Entries() {
		if directive.Key != "$remove" {
			items = append(items, directive.Value.Items...)
		}
	}
	return items
}

func (s source) checkFiles() error {
	if replaces(field(s.root, "write_files"), tree.List, true) {
		return s.at.with("write_files").errorf("this is a list of entries, each with a path")
	}
	for i, file := range itemsAdded(field(s.root, "write_files")) {
		if kind := field(file, "permissions").Kind; kind == tree.Int || kind == tree.Float {
			return s.at.with("write_files", i, "permissions").errorf(`this is a decimal number, and a mode is octal; write it as a string, such as "0640"`)
		}
	}
	return nil
}

// checkEncodings refuses content that would be decoded by the encoding of the
// entry that it replaced.
func checkEncodings(sources []source, merged *tree.Node) error {
	unstated := map[string]place{}
	for _, s := range sources {
		for i, file := range itemsAdded(field(s.root, "write_files")) {
			switch path := field(file, "path").Text; {
			case cloudconfig.IsTrue(field(file, "append").Text):
			case has(file, "encoding"):
				delete(unstated, path)
			case has(file, "content"):
				unstated[path] = s.at.with("write_files", i)
			}
		}
	}
	for _, file := range field(merged, "write_files").Items {
		encoding := field(file, "encoding").Text
		encoded := encoding != "" && encoding != "text/plain" && !strings.Contains(encoding, Unknown)
		at, inherits := unstated[field(file, "path").Text]
		if encoded && inherits && !cloudconfig.IsTrue(field(file, "append").Text) {
			return at.errorf("its content would be decoded with the encoding of an earlier entry for this path; state its own, such as encoding: text/plain")
		}
	}
	return nil
}
