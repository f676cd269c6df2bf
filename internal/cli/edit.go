package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/inlay-config/inlay/core"
)

// filler puts into the core's request what the arguments after FILE ask for.
type filler func(in *invocation, args []string, merge *core.Request) error

// editing completes a command that changes a file.
func editing(c *cobra.Command, fill filler) *cobra.Command {
	c.Flags().Bool("diff", false, "print the change as a unified diff")
	c.Flags().Bool("check", false, "write nothing, and exit 2 if the file would change")
	addKeyFlags(c, true)
	completeFlags(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		return (&invocation{Command: c, file: args[0]}).edit(args[1:], fill)
	}
	return c
}

func (in *invocation) edit(args []string, fill filler) error {
	r, err := in.request(true)
	if err != nil {
		return err
	}
	if err := fill(in, args, &r.Jobs[0].Merge); err != nil {
		return err
	}
	r.DryRun, r.Diff = isOn(in.Command, "check"), isOn(in.Command, "diff")
	results, err := in.run(r)
	if err != nil {
		return err
	}
	var output strings.Builder
	changed := false
	for _, result := range results {
		changed = changed || result.Changed
		switch {
		case r.Diff:
			output.WriteString(diffOf(result))
		case !r.DryRun && !result.Job.Writes():
			output.WriteString(result.Content)
		}
	}
	text := output.String()
	if r.Diff && wantsColour() {
		text = coloured(text)
	}
	switch err := emit(text); {
	case err != nil && changed && !r.DryRun && r.Jobs[0].Writes():
		return fmt.Errorf("%w; the change itself was made", err)
	case err != nil:
		return err
	case changed && r.DryRun:
		return errNo
	}
	return nil
}
