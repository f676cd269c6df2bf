package request

import (
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/arguments"
	"github.com/inlay-config/inlay/internal/safefile"
	"github.com/inlay-config/inlay/internal/safefile/chattr"
	"github.com/inlay-config/inlay/internal/safefile/command"
)

// Job is one document to render, and where to put it.
type Job struct {
	// Merge holds the document, unless Src does, and what to set in it.
	Merge core.Request
	// Src is the file to read, and Dest the file to write. The key "path" sets both.
	Src, Dest string
	// InPlace reports that the job came with "path" or "glob".
	InPlace bool
	// Glob holds the patterns of the files to edit, in place of Src and Dest. It is nil for any other job.
	Glob []string
	// Root is the folder that stands for / in those paths, or "".
	Root string
	// Conflicts is one of the policies, or "" where the request names none.
	Conflicts string
	// Effective makes Read give the data of the file's whole family.
	Effective bool
	// Create lets a missing Src count as empty, and SkipMissing leaves it missing.
	Create, SkipMissing bool
	// Read asks for the result's data.
	Read bool
	// Compare is "data" to leave the content of Dest alone if it holds the same data.
	Compare string
	// PreserveMode gives Dest the mode of Src.
	PreserveMode bool
	// File says how to write Dest.
	File safefile.Options
	// Warnings are about arguments that are valid but probably not meant.
	Warnings []string

	Collection
	Prompt
}

// The policies for a line in another file that keeps a program from using a value.
const (
	Warn    = "warn"
	Refuse  = "error"
	Resolve = "resolve"
	Ignore  = "ignore"
)

// Collection holds the keys that start with _inlay_. They are private to the
// Ansible collection, which ships with the binary, and may change at any time.
type Collection struct {
	// Template is the path of the template that the document came from.
	Template string
	// LayerFiles are the paths of the templates that the first layers came from.
	LayerFiles []value.Value
	// ResultName is the name of the file that a result is for, where there is no Dest.
	ResultName string
	// AnyText lets a document of no known format through, if nothing is set in it.
	AnyText bool
	// Verbatim says that the content is bytes to be written as they are.
	Verbatim bool
	// DefaultCompare stands in for Compare, and does nothing to plain text.
	DefaultCompare string
	// Advice is added to the error for a document that does not parse.
	Advice string
	// Fetch asks for Src as it is, to be rendered on the controller.
	Fetch bool
	// Inspect asks only whether Src exists, and for its data, or for that of each file that Glob finds.
	Inspect bool
}

// Prompt holds what only the command line asks for. No key of a request sets it.
type Prompt struct {
	// IsTyped says that the names of the files came through a shell. They are not expanded again,
	// and one such as php.ini implies its dialect.
	IsTyped bool
	// Key, if set, asks for the values at this key in place of all the data.
	Key string
}

// maxLayers keeps a request from getting round the core's limits by being wide.
const maxLayers = 100_000

// decoder is a Job with the keys that only matter while it is decoded.
type decoder struct {
	Job
	path                        string
	follow, force, unsafeWrites *bool
	hasContent                  bool
}

// keys says where the keys about files and templates go. The rest are [arguments.Document].
func (d *decoder) keys() map[string]setter {
	return map[string]setter{
		"src":          filename(&d.Src),
		"dest":         filename(&d.Dest),
		"path":         filename(&d.path),
		"create":       boolean(&d.Create),
		"skip_missing": boolean(&d.SkipMissing),
		"read":         boolean(&d.Read),
		"effective":    boolean(&d.Effective),
		"conflicts":    choice(&d.Conflicts, Warn, Refuse, Resolve, Ignore),
		"glob":         patterns(&d.Glob),
		"root":         filename(&d.Root),
		"keep_floats":  boolean(&d.Merge.KeepFloats),

		"_inlay_source":      filename(&d.Template),
		"_inlay_layer_files": list(&d.LayerFiles),
		"_inlay_format_of":   filename(&d.ResultName),
		"_inlay_any_text":    boolean(&d.AnyText),
		"_inlay_bytes":       d.setBytes,
		"_inlay_compare":     text(&d.DefaultCompare),
		"_inlay_advice":      text(&d.Advice),
		"_inlay_fetch":       boolean(&d.Fetch),
		"_inlay_inspect":     boolean(&d.Inspect),
	}
}

// fileKeys are the keys that only bear on a file that is written.
func (d *decoder) fileKeys() map[string]setter {
	return map[string]setter{
		"compare":        choice(&d.Compare, "text", "data"),
		"mode":           d.setMode,
		"directory_mode": d.permissions("directory_mode", &d.File.DirectoryMode),
		"owner":          text(&d.File.Owner),
		"group":          text(&d.File.Group),
		"seuser":         text(&d.File.Label.User),
		"serole":         text(&d.File.Label.Role),
		"setype":         text(&d.File.Label.Type),
		"selevel":        text(&d.File.Label.Level),
		"attributes":     parsed(&d.File.Flags, chattr.Parse),
		"validate":       parsed(&d.File.Validate, command.Parse),
		"backup":         boolean(&d.File.Backup),
		"force":          optional(&d.force),
		"follow":         optional(&d.follow),
		"unsafe_writes":  optional(&d.unsafeWrites),
	}
}

func readJob(entries []value.Entry) (Job, error) {
	var d decoder
	object := value.Map(entries...)
	if layers, _ := object.Get("layers"); len(layers.Items()) > maxLayers {
		return Job{}, fmt.Errorf("layers has more than the limit of %d items: combine them", maxLayers)
	}
	content, _ := object.Get("content")
	d.hasContent = isSet(content)
	merge, err := arguments.Request(object)
	if err != nil {
		return Job{}, err
	}
	d.Merge = merge
	fileKeys := d.fileKeys()
	for _, keys := range []map[string]setter{d.keys(), fileKeys} {
		if _, err := assign(entries, keys); err != nil {
			return Job{}, err
		}
	}
	var unused []string
	for _, entry := range entries {
		if fileKeys[entry.Key] != nil && isSet(entry.Value) && d.Dest == "" && !d.isInPlace() {
			unused = append(unused, entry.Key)
		}
	}
	if len(unused) > 0 {
		d.Warnings = append(d.Warnings, "no file is written without dest or path, so this has no effect: "+strings.Join(unused, ", "))
	}
	return d.finish()
}

// setBytes takes the content of a file, in an encoding that JSON cannot carry.
func (d *decoder) setBytes(v value.Value) error {
	content, err := base64.StdEncoding.DecodeString(v.Text())
	d.Merge.Content, d.hasContent, d.Verbatim = string(content), true, true
	return err
}

// finish checks the keys against each other and fills in the defaults.
func (d *decoder) finish() (Job, error) {
	if err := d.checkCombination(); err != nil {
		return Job{}, err
	}
	if d.isInPlace() {
		d.Src, d.Dest, d.InPlace = d.path, d.path, true
	}
	d.Read = d.Read || d.Inspect
	d.File.KeepExisting = d.force != nil && !*d.force
	d.File.Follow = d.InPlace || d.Merge.Compat
	if d.follow != nil {
		d.File.Follow = *d.follow
	}
	if d.unsafeWrites == nil && d.Writes() {
		var err error
		if d.unsafeWrites, err = arguments.ParseBool(value.String(os.Getenv("ANSIBLE_UNSAFE_WRITES"))); err != nil {
			return Job{}, fmt.Errorf("the environment variable ANSIBLE_UNSAFE_WRITES %w", err)
		}
	}
	d.File.UnsafeWrites = d.unsafeWrites != nil && *d.unsafeWrites
	d.File.MakeParents, d.File.Optional = d.Create, d.SkipMissing
	return d.Job, nil
}

func (d *decoder) isInPlace() bool { return d.path != "" || d.Glob != nil }

// Writes reports whether the job is for a file to write, or for several.
func (j Job) Writes() bool { return j.Dest != "" || j.Glob != nil && !j.Inspect }

// IsStrict reports that the job fails unless its values are known to be in force.
func (j Job) IsStrict() bool { return j.Conflicts == Refuse || j.Conflicts == Resolve }

func (d *decoder) checkCombination() error {
	switch {
	case d.Glob != nil && (d.hasContent || d.Src != "" || d.Dest != "" || d.path != ""):
		return errors.New("glob names the files to edit, so it excludes path, content, src and dest")
	case d.Glob != nil && d.Create:
		return errors.New("create needs path; glob finds only the files that exist")
	case d.Effective && !d.Read && !d.Inspect:
		return errors.New("effective says which data to read, so it needs read: true")
	case d.Effective && d.Conflicts == Ignore:
		return errors.New("effective reads the other files, and conflicts: ignore opens none: leave one of them out")
	case d.Conflicts == Resolve && d.Dest == "" && !d.isInPlace():
		return errors.New("conflicts: resolve changes files, so it needs path or dest")
	case d.hasContent && d.Src != "":
		return errors.New("content and src exclude each other: give one of them")
	case d.path != "" && (d.hasContent || d.Src != "" || d.Dest != ""):
		return errors.New("path is both read and written, so it excludes content, src and dest")
	case d.isInPlace() && d.Merge.ListExtend:
		return errors.New("list_extend would grow the lists in path at every run: use $append, which adds only what is missing")
	case d.Create && d.path == "":
		return errors.New("create needs path; a missing dest is always created")
	case d.SkipMissing && !d.isInPlace():
		return errors.New("skip_missing needs path, the file to edit if it is there")
	case d.SkipMissing && d.Create:
		return errors.New("create and skip_missing exclude each other: set one of them to false")
	case d.PreserveMode && d.Src == "" && !d.isInPlace():
		return errors.New("mode: preserve needs src, whose mode it copies")
	}
	return nil
}
