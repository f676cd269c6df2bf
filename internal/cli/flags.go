package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
)

// keyFlag is a flag that stands for a key of the request.
type keyFlag struct {
	key string
	// usage names the flag's value in backquotes. With none, the flag is a switch.
	usage string
	// reads lets get take it too, and isCommon puts it into each command's help.
	reads, isCommon bool
}

// keyFlags holds each key of a request that no argument stands for.
var keyFlags = []keyFlag{
	{key: "config_type", usage: "the `FORMAT`, where the file's name does not tell it", reads: true, isCommon: true},
	{key: "create", usage: "start a missing file, and its folder", isCommon: true},
	{key: "backup", usage: "keep the old content beside the file", isCommon: true},
	{key: "validate", usage: "a `COMMAND` that must accept the new file, named %s", isCommon: true},
	{key: "conflicts", usage: "the `POLICY` where a line in another file wins: warn, error, resolve or ignore", isCommon: true},
	{key: "root", usage: "a `FOLDER` that stands for /", reads: true, isCommon: true},
	{key: "glob", usage: "take FILE for a pattern, and edit all its files or none"},
	{key: "skip_missing", usage: "do nothing if the file is missing"},
	{key: "dest", usage: "write to this `PATH` and leave FILE alone; - is stdout"},
	{key: "unsafe_writes", usage: "rewrite in place a file that cannot be replaced"},
	{key: "schema", usage: "the `PATH` of a JSON Schema that the result must meet", reads: true},
	{key: "default_section", usage: "the `SECTION` for a key that names none", reads: true},
	{key: "mode", usage: "the file's `MODE`, such as 0640 or u=rw,go="},
	{key: "owner", usage: "the file's `USER`"},
	{key: "group", usage: "the file's `GROUP`"},
	{key: "directory_mode", usage: "the `MODE` of the folders that are created"},
	{key: "attributes", usage: "the file's `FLAGS`, as for chattr"},
	{key: "seuser", usage: "the `USER` of the SELinux label"},
	{key: "serole", usage: "the `ROLE` of the SELinux label"},
	{key: "setype", usage: "the `TYPE` of the SELinux label"},
	{key: "selevel", usage: "the `LEVEL` of the SELinux label"},
	{key: "follow", usage: "write where a link points; the default without --dest"},
	{key: "force", usage: "with =false, leave a --dest that exists alone"},
	{key: "compare", usage: "`WHAT` makes a --dest the same: text or data"},
	{key: "vars", usage: "the `PATH` of YAML or JSON for {{ placeholders }}"},
	{key: "variable_start_string", usage: "the `TEXT` that opens a placeholder"},
	{key: "variable_end_string", usage: "the `TEXT` that closes a placeholder"},
	{key: "ini_multilines", usage: "in INI, allow a value of several lines"},
	{key: "ignore_none_type", usage: "in INI, let null remove a key"},
	{key: "ignore_nulls", usage: "skip the nulls in a layer's maps"},
	{key: "list_extend", usage: "add a list's items to the old list; needs --dest"},
	{key: "split_commas", usage: "make a list of a string with commas"},
	{key: "yml_multilines", usage: "with =false, make a list of a string's lines"},
	{key: "compat", usage: "follow OpenStack's config_template"},
}

func flagName(key string) string {
	return strings.ReplaceAll(strings.TrimPrefix(key, "config_"), "_", "-")
}

// isRare is the annotation of a flag that only "inlay help flags" lists.
const isRare = "rare"

func addKeyFlags(c *cobra.Command, writes bool) {
	flags := c.Flags()
	flags.SortFlags = false
	for _, f := range keyFlags {
		name := flagName(f.key)
		switch {
		case !writes && !f.reads:
			continue
		case name == "type":
			flags.StringP(name, "t", "", f.usage)
		case strings.Contains(f.usage, "`"):
			flags.String(name, "", f.usage)
		default:
			flags.Bool(name, false, f.usage)
		}
		if writes && !f.isCommon {
			_ = flags.SetAnnotation(name, isRare, nil) // the flag exists
		}
	}
}

func isOn(c *cobra.Command, name string) bool { return textOf(c, name) == "true" }

// textOf is "" for a flag that the command does not have.
func textOf(c *cobra.Command, name string) string {
	if flag := c.Flags().Lookup(name); flag != nil {
		return flag.Value.String()
	}
	return ""
}

// keysOfFlags returns the keys of a request that the given flags stand for, less those that say where the file is.
func (in *invocation) keysOfFlags() (entries []value.Entry, err error) {
	for _, f := range keyFlags {
		name := flagName(f.key)
		if !in.Flags().Changed(name) {
			continue
		}
		given := value.String(textOf(in.Command, name))
		if given.Text() == "" {
			return nil, errEmpty(name)
		}
		switch f.key {
		case "glob", "dest":
			continue
		case "config_type":
			err = checkType(name, given.Text())
		case "schema":
			var text string
			text, err = in.readFile(given.Text())
			given = value.String(text)
		case "vars":
			given, err = in.readData(given.Text())
		}
		if err != nil {
			return nil, err
		}
		entries = append(entries, value.Entry{Key: f.key, Value: given})
	}
	return entries, nil
}

// errEmpty keeps a variable that came out empty from turning a safeguard off.
func errEmpty(flag string) error {
	return fmt.Errorf("--%s is empty; give it a value, or leave it out", flag)
}

func (in *invocation) readData(path string) (value.Value, error) {
	text, err := in.readFile(path)
	if err != nil {
		return value.Value{}, err
	}
	reading, err := core.Read(core.Request{Format: cmp.Or(core.FormatOf(path), core.YAML), Content: text, Name: path})
	return reading.Data, err
}
