package cli

import (
	"github.com/spf13/cobra"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
)

const listNotes = `An ITEM takes the type of the list's items, if it spells one. The KEY . is a
file that is one list. Put -- before an ITEM that starts with a dash.`

func appendCommand() *cobra.Command {
	return listCommand("$append", &cobra.Command{
		Use:   "append FILE KEY ITEM...",
		Short: "Add the items that a list lacks",
		Example: `inlay append /etc/ssh/sshd_config AllowUsers deploy
inlay append /etc/fstab '[path=/tmp].opts' nodev nosuid
inlay append app.yaml args -- --verbose`,
		SuggestFor: []string{"add", "insert", "push"},
	})
}

func removeCommand() *cobra.Command {
	return listCommand("$remove", &cobra.Command{
		Use:   "remove FILE KEY ITEM...",
		Short: "Take items out of a list",
		Example: `inlay remove /etc/default/grub GRUB_CMDLINE_LINUX_DEFAULT quiet splash
inlay remove --separator , app.yaml no_proxy .local`,
	})
}

func listCommand(directive string, c *cobra.Command) *cobra.Command {
	c.Long, c.Args, c.ValidArgsFunction = listNotes, cobra.MatchAll(operands(3, 0), fileFirst), completeKeys("", 1)
	c.Flags().Bool("string", false, "take each ITEM as text")
	c.Flags().String("separator", "", "the `TEXT` between the items of a list in one string")
	return editing(c, func(in *invocation, args []string, merge *core.Request) error {
		var items []value.Value
		for _, item := range args[1:] {
			items = append(items, value.String(item))
		}
		directives := []value.Entry{{Key: directive, Value: value.List(items...)}}
		if in.Flags().Changed("separator") && textOf(in.Command, "separator") == "" {
			return errEmpty("separator")
		}
		if in.Flags().Changed("separator") {
			directives = append(directives, value.Entry{Key: "$separator", Value: value.String(textOf(in.Command, "separator"))})
		}
		merge.Edits = []core.Edit{{Key: args[0], Value: value.Map(directives...), KeepType: !isOn(in.Command, "string"), GuessType: true}}
		return nil
	})
}
