// Package cli is the command line. It turns arguments into a request, and the result into text for a person.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/inlay-config/inlay/internal/safefile"
)

// errNo ends a command whose answer is no: the key is absent, or the file would change.
var errNo = errors.New("the answer is no")

// Takes reports whether the arguments are a command. If not, they are at most the name of a request's file.
func Takes(args []string) bool {
	switch {
	case len(args) != 1:
		return len(args) > 1
	case slices.Contains([]string{"--help", "-h", "--version"}, args[0]):
		return true
	}
	if info, err := os.Stat(args[0]); err == nil && !info.IsDir() { // a request's file may have a command's name
		return false
	}
	return slices.ContainsFunc(Root("").Commands(), func(c *cobra.Command) bool { return c.Name() == args[0] })
}

// Run carries out a command, and returns the exit status.
func Run(version string, args []string) (status int) {
	// With this, a write to a closed pipe is an error like any other, and no longer ends the process.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	defer func() {
		// What was recovered may hold a secret, so only its type is shown.
		if cause := recover(); cause != nil {
			status = fail(fmt.Errorf("internal error (%T): this is a bug in Inlay %s, please report it", cause, version))
		}
	}()
	root := Root(version)
	root.SetArgs(commandFirst(root, args))
	switch err := root.Execute(); {
	case err == nil || errors.Is(err, syscall.EPIPE):
		return 0
	case errors.Is(err, errNo):
		return 2
	default:
		return fail(err)
	}
}

// commandFirst moves the command before any flags. The library would take it for the value of a switch.
func commandFirst(root *cobra.Command, args []string) []string {
	takesValue := func(arg string) bool {
		return slices.ContainsFunc(root.Commands(), func(c *cobra.Command) bool {
			flag := c.Flags().Lookup(strings.TrimPrefix(arg, "--"))
			if len(arg) == 2 {
				flag = c.Flags().ShorthandLookup(arg[1:])
			}
			return flag != nil && flag.NoOptDefVal == ""
		})
	}
	for i := 0; i < len(args) && args[i] != "--" && args[i] != "--version"; i++ {
		if !strings.HasPrefix(args[i], "-") {
			return slices.Concat(args[i:i+1], args[:i], args[i+1:])
		}
		if takesValue(args[i]) {
			i++
		}
	}
	return append([]string{}, args...) // for nil the library would take the process's own
}

func fail(err error) (status int) {
	say(err.Error())
	if rejection, rejected := errors.AsType[*safefile.RejectedError](err); rejected {
		for line := range strings.Lines(rejection.Stdout + rejection.Stderr) {
			fmt.Fprintln(os.Stderr, "  "+strings.TrimSuffix(line, "\n"))
		}
	}
	return 1
}

func say(message string) {
	for line := range strings.SplitSeq(message, "\n") {
		fmt.Fprintln(os.Stderr, "inlay:", line)
	}
}

// emit prints a command's output. A reader that has gone away has had all that it wanted.
func emit(text string) error {
	if _, err := io.WriteString(os.Stdout, text); text != "" && err != nil && !errors.Is(err, syscall.EPIPE) {
		return fmt.Errorf("cannot print the output: %w", errors.Unwrap(err))
	}
	return nil
}

// Root returns the command "inlay", with all the others below it.
func Root(version string) *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:     "inlay",
		Short:   "Set values into a config file, and leave every other byte alone",
		Long:    rootNotes,
		Example: rootExamples,
		Args:    cobra.ArbitraryArgs,
		// With no command, a flag may be a command's, so the mistyped command is the fault to name.
		DisableFlagParsing: true,
		RunE:               func(root *cobra.Command, args []string) error { return withoutCommand(root, version, args) },
		SilenceErrors:      true,
		SilenceUsage:       true,
	}
	root.AddCommand(setCommand(), getCommand(), deleteCommand(), appendCommand(), removeCommand(), mergeCommand())
	root.SetFlagErrorFunc(explainFlag)
	root.SetHelpFunc(func(c *cobra.Command, _ []string) { fmt.Print(help(c)) })
	root.SetHelpCommand(helpCommand(root))
	root.InitDefaultHelpCmd()
	root.AddCommand(completionCommand(root))
	return root
}

func withoutCommand(root *cobra.Command, version string, args []string) error {
	switch {
	case len(args) == 0 || args[0] == "--help" || args[0] == "-h":
		return emit(help(root))
	case args[0] == "--version":
		return emit("inlay " + version + "\n")
	}
	if hint := Hint(args[0]); hint != "" {
		return errors.New(hint)
	}
	return errors.New("give a command, such as set or get, or else only the name of a file that holds a request; see inlay --help")
}
