package userdata

import (
	"encoding/base64"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/value"
)

// filesLayer returns the files as a layer of write_files. In a Jinja template,
// content that Jinja would alter is hidden from it in base64.
func filesLayer(files map[string]File, inTemplate bool) (value.Value, error) {
	if len(files) == 0 {
		return value.Value{}, nil
	}
	var entries []value.Value
	for _, path := range slices.Sorted(maps.Keys(files)) {
		file := files[path]
		if err := checkFile(path, file); err != nil {
			return value.Value{}, err
		}
		file.Binary = file.Binary || !utf8.ValidString(file.Content) || (inTemplate && looksLikeJinja(file.Content))
		entries = append(entries, fileEntry(path, file))
	}
	return value.Map(value.Entry{Key: "write_files", Value: value.List(entries...)}), nil
}

var octalMode = text.Lazily(`^0?[0-7]{3,4}$`)

func checkFile(path string, file File) error {
	at := place{"files", path}
	if !isFilePath(path) {
		return at.errorf("a key is the absolute path of a file, such as /etc/motd")
	}
	if file.Permissions != "" && !octalMode().MatchString(file.Permissions) {
		return at.with("permissions").errorf(`a mode is three or four octal digits, such as "0640"`)
	}
	return nil
}

func fileEntry(path string, file File) value.Value {
	var entry fields
	entry.text("path", path)
	entry.text("permissions", file.Permissions)
	entry.text("owner", file.Owner)
	entry.option("defer", file.Defer)
	entry.flag("append", file.Append)
	if !file.Append {
		// These describe the content of an earlier entry, which this one replaces.
		remove := value.Map(value.Entry{Key: "$delete", Value: value.Bool(true)})
		entry.data("source", remove)
		entry.data("encoding", remove)
	}
	if file.Binary {
		entry.text("encoding", "b64")
		file.Content = base64.StdEncoding.EncodeToString([]byte(file.Content))
	}
	entry.data("content", value.String(file.Content))
	return value.Map(entry...)
}
