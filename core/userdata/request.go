// Package userdata builds cloud-init userdata that boots as written.
//
// [Render] merges every piece of cloud-config into one document, joins script
// fragments into one script, and packs them with any other parts. What
// cloud-init would drop or garble at boot is mended, or refused with an error.
// Any other likely mistake is a warning.
//
// The same request gives the same bytes in every release, since changed
// userdata replaces machines. Compressed bytes also depend on the version of
// github.com/klauspost/compress that the program is built with.
package userdata

import (
	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/userdata/internal/cloudconfig"
	"github.com/inlay-config/inlay/core/value"
)

// Request is what a machine should do at boot. Every field is optional.
//
// The cloud-config document is Content, then the plain cloud-config Parts, then
// Layers, Overrides and Files, merged in that order. Lists add up, write_files
// merges by path and users by name; the other rules are those of package core.
// A list whose positions have meaning, such as power_state.condition, replaces.
type Request struct {
	// Content is the text of a cloud-config document. The header is optional.
	// MIME multipart is taken apart, and its parts come before Script and Parts.
	Content string
	// Data is a map to write as the document, in place of Content.
	Data value.Value
	// Vars is a map of values for the {{ placeholders }} in Content. While it is
	// null, braces are ordinary text.
	Vars value.Value
	// VariableStart and VariableEnd replace the braces of placeholders.
	VariableStart, VariableEnd string

	// Layers are maps, or strings of YAML. Nulls are skipped.
	Layers []value.Value
	// Overrides is a map that follows the layers.
	Overrides value.Value
	// YMLMultilines keeps a layer's multi-line strings whole; false splits them
	// into lists of lines. The default is true.
	YMLMultilines *bool
	// IgnoreNulls skips the null values in the layers' maps.
	IgnoreNulls bool

	// Files become write_files, in the order of their absolute paths.
	Files map[string]File

	// Edits change the files that the image or a package ships, by their absolute paths.
	// They run as one batch, after packages are installed and before Script.
	Edits map[string]Edit
	// InlayBinary says where a machine gets the binary for Edits and Script, by its
	// architecture: amd64, arm64, arm, ppc64le or s390x. Without one, it needs its own.
	InlayBinary map[string]Binary

	// Script holds fragments that are joined, in order, into one boot script.
	// Blank ones are skipped. Without a #! line it is a script for /bin/sh.
	Script []string
	// ScriptEnv is exported at the top of the script, quoted so that the shell
	// interprets none of it.
	ScriptEnv map[string]string

	// Parts follow the document and the script. Blank ones are skipped, and
	// MIME multipart is taken apart.
	Parts []Part
	// Boundary separates MIME parts; the default is that of the first MIME given, or
	// else "MIMEBOUNDARY". Setting it asks for MIME even where there is only one piece.
	Boundary string

	// Gzip compresses [Result.Bytes].
	Gzip bool
	// Cloud makes it an error to exceed that cloud's size limit.
	Cloud Cloud
	// MaxBytes, unless 0, makes it an error for [Result.Bytes] to be longer.
	MaxBytes int

	// Schema is a JSON Schema, as data or text, that the document must meet. It
	// takes the place of the built-in knowledge of cloud-init's keys and types.
	Schema value.Value
	// Partial says that some values are not known yet, as in a plan, so the result
	// serves only for its errors and warnings. Such a value is an empty map in a
	// layer of the document, and elsewhere it is [Unknown].
	Partial bool
}

// Unknown stands for text, or a fragment of the script, in a partial [Request].
const Unknown = cloudconfig.Unknown

// mayBeTemplate reports whether the content, if it is not known yet, may turn out one.
func (r Request) mayBeTemplate() bool {
	return r.Partial && isBlank(r.Content) && r.Data.Kind() == value.KindNull
}

// File is an entry of write_files. What it leaves unset comes from an earlier
// entry with its path, or else from cloud-init's defaults.
type File struct {
	Content string
	// Binary writes Content in base64, as is done anyway where it is not UTF-8.
	Binary bool
	// Permissions is an octal mode, such as "0644".
	Permissions string
	// Owner is "user" or "user:group".
	Owner string
	// Append adds Content to the file. Such an entry merges with no other.
	Append bool
	// Defer writes the file after users are made and packages are installed.
	Defer *bool

	// These two only serve the warnings. Format is that of a config file, and
	// FromOverrides says that it was made from overrides, with no document below them.
	Format        core.Format
	FromOverrides bool
}

// Edit is an edit in place. Its fields mean what the keys of the binary's JSON request do.
type Edit struct {
	// Glob, unless nil, holds the patterns of the files. The edit's key is then only its name.
	Glob []string
	// Root is a folder that stands for /.
	Root string

	// These are those of a [core.Request]. Format follows from the file's name by default,
	// and ListExtend and MergeBy are errors.
	Format                  core.Format
	Layers                  []value.Value
	Overrides, Vars, Schema value.Value
	core.Options

	// Create starts a missing file, and SkipMissing leaves it missing.
	Create, SkipMissing bool
	// Conflicts is "warn", "error", "resolve" or "ignore".
	Conflicts string
	// Validate is a command that must accept the result, with %s for its file.
	Validate string
	Backup   bool

	// The file keeps whichever of these is empty.
	Mode, DirectoryMode, Owner, Group string
	SEUser, SERole, SEType, SELevel   string
	Attributes                        string

	// Follow edits the file that a link points to. The default is true.
	Follow       *bool
	UnsafeWrites bool
}

// Binary is a bare binary of Inlay. It is installed as /usr/local/bin/inlay if its checksum is right.
type Binary struct {
	// URL starts with https://, http:// or file:///.
	URL string
	// SHA256 is in hexadecimal.
	SHA256 string
}

// Part is one piece of userdata in any form that cloud-init reads.
type Part struct {
	Content string
	// ContentType is a MIME type. The default follows from Content's first line.
	ContentType string
	// Filename is what cloud-init stores a script as. Scripts run in the order of
	// these names; the default is part-001, part-002 and so on.
	Filename string
	// MergeType, such as "list(append)+dict(no_replace)+str()", keeps a
	// cloud-config part out of the one document, for cloud-init to merge at boot.
	MergeType string
}
