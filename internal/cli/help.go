package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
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
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
			for i := 0; i < len(root.Commands()) && len(args) == 0; i++ {
				if c := root.Commands()[i]; !c.Hidden {
					names = append(names, c.Name())
				}
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return emit(help(root))
			}
			meant, found := nearestCommand(root, args[0])
			if !found {
				return errors.New("there is no such topic; see inlay --help")
			}
			if meant != args[0] {
				return fmt.Errorf("there is no such topic; did you mean %s?", meant)
			}
			c, _, _ := root.Find(args[:1])
			return emit(help(c))
		},
	}
}

// help returns the page of a command or a topic.
func help(c *cobra.Command) string {
	if !c.Runnable() {
		return TopicText(c)
	}
	page := c.Short + ".\n\nExamples:\n" + indented(c.Example) + "\n"
	if !c.HasParent() {
		page += "Commands:\n"
		for _, command := range c.Commands() {
			if command.Runnable() && !command.Hidden {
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
