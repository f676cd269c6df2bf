package userdata

import (
	"strings"
	"unicode"
)

// kind is the MIME type by which cloud-init chooses what to do with a piece.
type kind string

const (
	cloudConfig kind = "text/cloud-config"
	shellScript kind = "text/x-shellscript"
	boothook    kind = "text/cloud-boothook"
	template    kind = "text/jinja2"
	plainText   kind = "text/plain"
	jsonPatch   kind = "text/cloud-config-jsonp"
	// bareWindows is a script in tags, which EC2's agents for Windows read without MIME.
	bareWindows kind = "windows"
)

const (
	cloudConfigHeader = "#cloud-config"
	jinjaHeader       = "## template: jinja"
)

// headers are the first lines that cloud-init knows, each ahead of its prefixes.
var headers = []struct {
	prefix string
	kind   kind
}{
	{"#cloud-config-archive", "text/cloud-config-archive"},
	{"#cloud-config-jsonp", jsonPatch},
	{cloudConfigHeader, cloudConfig},
	{"#cloud-boothook", boothook},
	{"#include-once", "text/x-include-once-url"},
	{"#include", "text/x-include-url"},
	{"#part-handler", "text/part-handler"},
	{jinjaHeader, template},
	{"#!", shellScript},
}

// knownKinds lists the types that cloud-init handles by itself.
func knownKinds() []string {
	known := []string{"text/x-shellscript-per-boot", "text/x-shellscript-per-instance", "text/x-shellscript-per-once"}
	for _, header := range headers {
		known = append(known, string(header.kind))
	}
	return known
}

// kindOf returns what cloud-init takes text for, or "" if it has no header.
func kindOf(text string) kind {
	text = fromHeader(text)
	for _, header := range headers {
		if len(text) >= len(header.prefix) && strings.EqualFold(text[:len(header.prefix)], header.prefix) {
			return header.kind
		}
	}
	return ""
}

func (k kind) isScript() bool { return strings.HasPrefix(string(k), string(shellScript)) }

const byteOrderMark = "\uFEFF"

// fromHeader drops what may stand before a header and stop it from working.
func fromHeader(text string) string {
	return strings.TrimLeftFunc(strings.TrimPrefix(text, byteOrderMark), unicode.IsSpace)
}

func isBlank(text string) bool { return fromHeader(text) == "" }

// fromFirstLine drops a byte order mark and leading blank lines, and keeps the
// indentation of the line that follows.
func fromFirstLine(text string) string {
	text = strings.TrimPrefix(text, byteOrderMark)
	space := text[:len(text)-len(strings.TrimLeft(text, " \t\r\n"))]
	return text[strings.LastIndexByte(space, '\n')+1:]
}

// withHeader returns text with a header at its very start: its own, or else this one.
func withHeader(text, header string) string {
	if kindOf(text) != "" {
		return fromHeader(text)
	}
	text = fromFirstLine(text)
	return header + lineEnd(text) + text
}

// lineEnd returns how the first line of text ends.
func lineEnd(text string) string {
	if line, _, _ := strings.Cut(text, "\n"); strings.HasSuffix(line, "\r") {
		return "\r\n"
	}
	return "\n"
}

// cutJinja splits text into its "## template: jinja" line, if it has one, and the rest.
func cutJinja(text string) (line, rest string) {
	if kindOf(text) != template {
		return "", text
	}
	line, rest, _ = strings.Cut(fromHeader(text), "\n")
	return line + "\n", rest
}

// looksLikeJinja reports whether a template that held text would alter it.
func looksLikeJinja(text string) bool {
	return strings.Contains(text, "{{") || strings.Contains(text, "{%") || strings.Contains(text, "{#")
}
