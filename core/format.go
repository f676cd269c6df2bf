package core

import (
	"io/fs"

	"github.com/inlay-config/inlay/core/internal/format/table"
)

// Format names a file format. The frontends call it config_type.
type Format string

// The formats that a file's extension can name. [Formats] has the dialects too.
const (
	YAML Format = "yaml"
	INI  Format = "ini"
	TOML Format = "toml"
	JSON Format = "json"
	XML  Format = "xml"
)

// Formats returns every format: YAML, INI, TOML, JSON and XML, then the dialects, such as "sshd".
func Formats() []Format {
	var names []Format
	for _, f := range table.All() {
		names = append(names, Format(f.Name))
	}
	return names
}

// IsFreeForm reports whether any key may hold any value, nested to any depth, as in
// YAML, TOML and JSON. In the other formats, what a key takes depends on the key and the file.
func (f Format) IsFreeForm() bool {
	named, known := table.Named(string(f))
	return known && !named.Untyped
}

// IsFallback reports whether the format's extension, as XML's, counts only where no other name
// implies a format or a dialect. A template with nothing to merge is not parsed for it.
func (f Format) IsFallback() bool {
	named, _ := table.Named(string(f))
	return named.Fallback
}

// NewFileMode returns the permissions that the format's program wants of a new file, or 0 if any will do.
func (f Format) NewFileMode() fs.FileMode {
	named, _ := table.Named(string(f))
	return named.NewMode
}

// FormatOf returns the format that a file's extension names, ignoring a last
// ".j2". It is empty for extensions such as ".conf", which several formats use.
func FormatOf(filename string) Format {
	f, _ := table.FormatFor(filename)
	return Format(f.Name)
}

// DialectOf returns the dialect that a file's path implies, ignoring a last
// ".j2", as /etc/ssh/sshd_config implies "sshd". It is empty if there is none,
// or if [FormatOf] knows the file as a format that is no fallback.
func DialectOf(filename string) Format {
	if named := FormatOf(filename); named != "" && !named.IsFallback() {
		return ""
	}
	f, _ := table.DialectFor(filename)
	return Format(f.Name)
}

// Narrow returns the dialect that claims a file, if f knows no program: "php" for INI and php.ini. Otherwise it returns f.
func (f Format) Narrow(filename string) Format {
	named, _ := table.Named(string(f))
	if dialect, claimed := table.DialectFor(filename); claimed && named.Generic {
		return Format(dialect.Name)
	}
	return f
}

// Files returns the patterns for the ends of the paths that the format is for.
func (f Format) Files() []string {
	named, _ := table.Named(string(f))
	return append([]string(nil), named.Files...)
}
