package cli

import (
	"context"
	_ "embed"
	"errors"
	"io"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/internal/arguments"
	"github.com/inlay-config/inlay/internal/request"
	"github.com/inlay-config/inlay/internal/run"
	"github.com/inlay-config/inlay/internal/safefile"
)

// fishScript stands in for the library's, which offers nothing once a word holds an escaped bracket.
//
//go:embed inlay.fish
var fishScript string

func completionCommand(root *cobra.Command) *cobra.Command {
	return &cobra.Command{
		Use:   "completion SHELL",
		Short: "Print the completion for bash, zsh or fish",
		Example: `source <(inlay completion bash)
inlay completion zsh > ~/.zfunc/_inlay
inlay completion fish > ~/.config/fish/completions/inlay.fish`,
		Long:      "It offers the keys of the file that was named. The packages install it.",
		Args:      operands(1, 1),
		ValidArgs: []string{"bash", "zsh", "fish"},
		RunE: func(c *cobra.Command, args []string) error {
			switch args[0] {
			case "bash":
				return root.GenBashCompletionV2(c.OutOrStdout(), true)
			case "zsh":
				return root.GenZshCompletion(c.OutOrStdout())
			case "fish":
				_, err := io.WriteString(c.OutOrStdout(), fishScript)
				return err
			}
			return errors.New("there is completion for bash, zsh and fish")
		},
	}
}

func completeFlags(c *cobra.Command) {
	for name, choices := range map[string]func() []string{
		"type":       arguments.Formats,
		"layer-type": func() []string { return []string{string(core.YAML), string(core.JSON), string(core.TOML)} },
		"conflicts":  func() []string { return []string{request.Warn, request.Refuse, request.Resolve, request.Ignore} },
		"compare":    func() []string { return []string{"text", "data"} },
	} {
		// It fails for a flag that this command lacks.
		_ = c.RegisterFlagCompletionFunc(name, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return choices(), cobra.ShellCompDirectiveNoFileComp
		})
	}
}

// completeKeys offers files, and after one its keys, each with a suffix. A most of 0 is no limit on the keys.
func completeKeys(suffix string, most int) cobra.CompletionFunc {
	return func(c *cobra.Command, args []string, typed string) (offers []string, directive cobra.ShellCompDirective) {
		if len(args) == 0 {
			return nil, cobra.ShellCompDirectiveDefault
		}
		directive = cobra.ShellCompDirectiveNoFileComp
		if suffix != "" {
			directive |= cobra.ShellCompDirectiveNoSpace
		}
		if most > 0 && len(args) > most {
			return nil, directive
		}
		for _, key := range keysIn(c, args[0]) {
			if strings.HasPrefix(key, typed) || strings.HasPrefix(key, unquoted(typed)) {
				offers = append(offers, key+suffix)
			}
		}
		return offers, directive
	}
}

// keysIn returns none for a file that cannot be read, since a message would garble the prompt.
func keysIn(c *cobra.Command, file string) []string {
	if file == standard {
		return nil
	}
	// A shell may hand over a word as it was typed, with its quotes and its tilde.
	for _, name := range []string{file, safefile.Expand(unquoted(file))} {
		job := request.Job{Src: name, Root: safefile.Expand(unquoted(textOf(c, "root"))), Conflicts: request.Ignore}
		job.Merge.Format, job.Inspect, job.IsTyped = core.Format(textOf(c, "type")), true, true
		results, err := run.Jobs(context.Background(), request.Request{Jobs: []request.Job{job}})
		if err == nil && !results[0].Missing {
			keys, _ := core.Keys(results[0].Job.Merge)
			return keys
		}
	}
	return nil
}

// unquoted reads a word of a shell, whose last quote may still be open.
func unquoted(word string) string {
	for _, closer := range []string{"", "'", `"`} {
		if words, err := shellquote.Split(word + closer); err == nil && len(words) == 1 {
			return words[0]
		}
	}
	return word
}
