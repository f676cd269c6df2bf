package cli

import (
	"github.com/spf13/cobra"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
)

func deleteCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "delete FILE KEY...",
		Short: "Remove keys, or comment them out",
		Example: `inlay delete app.yaml server.version 'users[name=app]'
inlay delete --comment /etc/ssh/sshd_config X11Forwarding`,
		Long:              "A KEY may name a section or an item too. One that is absent is fine.",
		SuggestFor:        []string{"del", "unset", "rm"},
		Args:              cobra.MatchAll(operands(2, 0), fileFirst),
		ValidArgsFunction: completeKeys("", 0),
	}
	c.Flags().Bool("comment", false, "leave the lines as comments")
	return editing(c, func(in *invocation, keys []string, merge *core.Request) error {
		how := value.Bool(true)
		if isOn(in.Command, "comment") {
			how = value.String("comment")
		}
		for _, key := range keys {
			merge.Edits = append(merge.Edits, core.Edit{Key: key, Value: value.Map(value.Entry{Key: "$delete", Value: how})})
		}
		return nil
	})
}
