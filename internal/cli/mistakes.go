package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/internal/arguments"
	"github.com/inlay-config/inlay/internal/suggest"
)

// Hint returns a message for a first argument that is nearly a command or a flag, and "" for any other.
func Hint(word string) string {
	if slices.Contains([]string{"version", "-v", "-V"}, word) {
		return "did you mean --version?"
	}
	if strings.HasPrefix(word, "-") {
		if meant, found := suggest.Nearest("--"+strings.TrimLeft(word, "-"), []string{"--help", "--version"}, 2); found {
			return fmt.Sprintf("there is no flag %s; did you mean %s?", word, meant)
		}
		return ""
	}
	if slices.ContainsFunc(Topics(), func(topic Topic) bool { return topic.Name == word }) {
		return fmt.Sprintf("there is no command %q; did you mean help %[1]s?", word)
	}
	if meant, found := nearestCommand(Root(""), word); found && meant != word {
		return fmt.Sprintf("there is no command %q; did you mean %s?", word, meant)
	}
	return ""
}

func nearestCommand(root *cobra.Command, word string) (meant string, found bool) {
	var names []string
	for _, c := range root.Commands() {
		if slices.Contains(c.SuggestFor, word) {
			return c.Name(), true
		}
		names = append(names, c.Name())
	}
	return suggest.Meant(word, names)
}

// explainFlag words the library's errors anew, since those quote the whole argument, which may be a value.
func explainFlag(c *cobra.Command, err error) error {
	const ifValue = "put -- before a value that starts with a dash"
	if unknown, is := errors.AsType[*pflag.NotExistError](err); is {
		name := unknown.GetSpecifiedName()
		if unknown.GetSpecifiedShortnames() != "" {
			name, _, _ = strings.Cut(unknown.GetSpecifiedShortnames(), "=")
		}
		if slices.Contains([]string{"i", "in-place", "inplace"}, name) && c.Flags().Lookup("dest") != nil {
			return fmt.Errorf("%s edits the file in place without a flag; leave it out, or %s", c.Name(), ifValue)
		}
		if meant, found := nearestFlag(c, name); found {
			return fmt.Errorf("%s has no such flag; did you mean --%s? If not, %s", c.Name(), meant, ifValue)
		}
	}
	if invalid, is := errors.AsType[*pflag.InvalidValueError](err); is {
		return fmt.Errorf("--%s stands alone, or takes true or false", invalid.GetFlag().Name)
	}
	if missing, is := errors.AsType[*pflag.ValueRequiredError](err); is {
		return fmt.Errorf("--%s needs a value", missing.GetFlag().Name)
	}
	return fmt.Errorf("%s has no such flag; see inlay help %s, or %s", c.Name(), c.Name(), ifValue)
}

func nearestFlag(c *cobra.Command, name string) (meant string, found bool) {
	var names []string
	c.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	// These are what other tools, or a request, call them.
	meant = map[string]string{"dry-run": "check", "n": "check", "config-type": "type", "format": "type", "output": "dest"}[strings.ReplaceAll(name, "_", "-")]
	if slices.Contains(names, meant) {
		return meant, true
	}
	return suggest.Meant(name, names)
}

func checkType(flag, name string) error {
	if name == "" || slices.Contains(arguments.Formats(), name) {
		return nil
	}
	hint := suggest.Hint(name, arguments.Formats(), "inlay help types lists them")
	if implied := cmp.Or(core.FormatOf("."+name), core.DialectOf("etc/"+name)); implied != "" { // a file's name was given
		hint = "did you mean " + string(implied) + "?"
	}
	return fmt.Errorf("--%s names no format; %s", flag, hint)
}

// fileFirst refuses the order of sed and yq, where it is plain that the last argument is the file.
func fileFirst(c *cobra.Command, args []string) error {
	if len(args) < 2 || args[0] == standard || slices.ContainsFunc([]string{"root", "glob", "create", "skip-missing"}, c.Flags().Changed) {
		return nil
	}
	_, errFirst := os.Lstat(args[0])
	if last, err := os.Stat(args[len(args)-1]); errors.Is(errFirst, fs.ErrNotExist) && err == nil && last.Mode().IsRegular() {
		return fmt.Errorf("the first argument names no file, and the last one does; usage: inlay %s", c.Use)
	}
	return nil
}

// operands checks the number of a command's arguments. A most of 0 is no limit.
func operands(least, most int) cobra.PositionalArgs {
	return func(c *cobra.Command, args []string) error {
		if len(args) < least || most > 0 && len(args) > most {
			return fmt.Errorf("usage: inlay %s; see inlay help %s", c.Use, c.Name())
		}
		return nil
	}
}
