package arguments

import (
	"encoding/base64"
	"fmt"
	"slices"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/userdata"
	"github.com/inlay-config/inlay/core/value"
)

func readFiles(in input) map[string]userdata.File {
	files := map[string]userdata.File{}
	for _, file := range in.fields() {
		if file.isSet() && file.isEmpty() {
			file.fail("this must be an object with content or content_base64")
		}
		if file.expect("an object with content or content_base64", value.KindMap) {
			files[file.key()] = readFile(file)
		}
	}
	return files
}

func readFile(in input) userdata.File {
	content := entryText(in, "content_base64", "permissions", "owner", "append", "defer")
	encoded := in.field("content_base64")
	// An unknown one may yet turn out null.
	if (isConfig(in) || in.field("content").isSet()) == encoded.isSet() && in.knows("content", "content_base64", "config_type") {
		in.fail("a file has either content or content_base64")
	}
	file := userdata.File{
		Content:     content,
		Permissions: readMode(in.field("permissions")),
		Owner:       in.field("owner").text(),
		Append:      in.field("append").flag(),
		Defer:       in.field("defer").option(),
	}
	if isConfig(in) && in.knows(Names(Document)...) {
		file.Format = core.Format(in.field("config_type").text())
	}
	file.FromOverrides = isConfig(in) && in.knows("config_type", "append") && !in.field("content").isSet()
	if !in.knows("defer") {
		file.Defer = new(true) // the answer that gives no warning
	}
	if encoded.isSet() {
		decoded, err := base64.StdEncoding.DecodeString(encoded.text())
		if err != nil {
			encoded.fail("this is not base64; encode it, or give the text as content")
		}
		file.Content, file.Binary = string(decoded), true
	}
	return file
}

func readMode(in input) string {
	if kindOf(in.raw) == value.KindNumber {
		in.fail(`HCL reads the number 0644 as 644, and YAML as 420; write the mode as a string, such as "0644"`)
	}
	return in.name()
}

// readParts leaves blank a part that is null or not wholly known.
func readParts(in input) []userdata.Part {
	items := in.items()
	parts := make([]userdata.Part, len(items))
	for i, item := range items {
		if !item.expect("an object with content", value.KindMap) {
			continue
		}
		if _, found := item.raw.Get("content"); !found && !isConfig(item) {
			item.fail("a part needs content")
		}
		part := userdata.Part{
			Content:     entryText(item, "content_type", "filename", "merge_type"),
			ContentType: item.field("content_type").text(),
			Filename:    item.field("filename").text(),
			MergeType:   item.field("merge_type").text(),
		}
		if item.isKnown() {
			parts[i] = part
		}
	}
	return parts
}

// entryText returns the content of an entry of files or parts, or "" while that is
// unknown. own names the keys that the entry may have beside those of a document.
func entryText(in input, own ...string) string {
	in.allowOnly(slices.Concat(own, Names(Document))...)
	if isConfig(in) {
		return renderEntry(in)
	}
	for _, field := range in.fields() {
		if field.key() != "content" && !field.isEmpty() && field.isKnown() && slices.Contains(Names(Document), field.key()) {
			field.fail("this is for a config file; set config_type beside it")
		}
	}
	content := in.field("content")
	if !content.expect("a string; to write data, set config_type beside it", value.KindString, value.KindNumber, value.KindBool) {
		return ""
	}
	return content.text()
}

// renderEntry renders a config file, and none once they are too large together: each may be small to ask for.
func renderEntry(in input) string {
	argument, limit := in.path[0], 3*core.MaxSize
	if argument == "files" { // they go into one document
		limit = core.MaxSize
	}
	if in.rendered[argument] > limit {
		return ""
	}
	text := renderDocument(in)
	if in.rendered[argument] += len(text); in.rendered[argument] > limit {
		in.fail(fmt.Sprintf("with this one, the config files are larger than the limit of %d MiB; have the machine download what is large", limit>>20))
	}
	return text
}

func isConfig(entry input) bool { return !entry.field("config_type").isEmpty() }
