package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/inlay-config/inlay/internal/suggest"
)

// width is that of a small terminal.
const width = 80

const rootExamples = `inlay set /etc/ssh/sshd_config PasswordAuthentication=no --diff
inlay get app.yaml server.port`

const rootNotes = `With no command, inlay reads a JSON request from stdin or from one file.
An error exits 1, and changes no file. --version prints the release.`

func helpCommand(root *cobra.Command) *cobra.Command {
	return &cobra.Command{
		Use:     "help [TOPIC]",
		Short:   "Explain a command, or: types, keys, flags, request",
		Example: "inlay help set\ninlay help types",
		Args:    operands(0, 1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return slices.Sorted(maps.Keys(pages(root))), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return emit(help(root))
			}
			all := pages(root)
			if page, found := all[args[0]]; found {
				return emit(page)
			}
			return errors.New("there is no such topic; " + suggest.Hint(args[0], slices.Sorted(maps.Keys(all)), "see inlay --help"))
		},
	}
}

// pages returns the help of each command and topic, by its name.
func pages(root *cobra.Command) map[string]string {
	all := map[string]string{}
	for _, c := range root.Commands() {
		if !c.Hidden {
			all[c.Name()] = help(c)
		}
	}
	for _, topic := range Topics() {
		all[topic.Name] = topic.Page()
	}
	return all
}

// help returns the page of a command.
func help(c *cobra.Command) string {
	page := c.Short + ".\n\nExamples:\n" + indented(c.Example) + "\n"
	if !c.HasParent() {
		page += "Commands:\n"
		for _, command := range c.Commands() {
			if !command.Hidden {
				page += fmt.Sprintf("  %-26s%s\n", command.Use, command.Short)
			}
		}
		return page + "\n" + c.Long + "\n"
	}
	page += "Usage:\n  inlay " + c.Use + "\n"
	if c.Long != "" {
		page += "\n" + c.Long + "\n"
	}
	if flags := flagLines(c, false); flags != "" {
		page += "\nFlags:\n" + flags + "\nSee also: inlay help keys, inlay help types, inlay help flags\n"
	}
	return page
}

// flagLines lists the rare flags of a command, or the others.
func flagLines(c *cobra.Command, rare bool) (lines string) {
	c.Flags().VisitAll(func(flag *pflag.Flag) {
		if _, is := flag.Annotations[isRare]; is != rare || flag.Name == "help" {
			return
		}
		name, usage := DescribeFlag(flag)
		lines += columns("  "+name, 24, strings.Fields(usage))
	})
	return lines
}

// DescribeFlag returns how a flag is typed, as in "-t, --type FORMAT", and what it does.
func DescribeFlag(flag *pflag.Flag) (spelling, usage string) {
	operand, usage := pflag.UnquoteUsage(flag)
	spelling = strings.TrimSpace("--" + flag.Name + " " + operand)
	if flag.Shorthand != "" {
		spelling = "-" + flag.Shorthand + ", " + spelling
	}
	return spelling, usage
}

// columns returns a name with words beside it, which start at a margin and wrap.
func columns(name string, margin int, words []string) (lines string) {
	line := name
	for i, word := range words {
		if len(line)+1+len(word) > width || i == 0 && len(line) >= margin-1 {
			lines, line = lines+line+"\n", ""
		}
		line = fmt.Sprintf("%-*s %s", margin-1, line, word)
	}
	return lines + line + "\n"
}

func indented(text string) string { return "  " + strings.ReplaceAll(text, "\n", "\n  ") + "\n" }
