package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
)

func mergeCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "merge FILE LAYER...",
		Short: "Merge files of overrides",
		Example: `inlay merge app.yaml site.yaml
inlay merge /etc/ssh/sshd_config hardening.yaml --diff
echo 'MaxAuthTries 3' | inlay merge /etc/ssh/sshd_config -`,
		Long: `The layers are merged in order, and may hold directives. One whose name ends in
.yaml, .yml, .json or .toml is in that format, and any other in FILE's own.`,
		SuggestFor: []string{"apply", "patch"},
		Args:       operands(2, 0),
	}
	c.Flags().String("layer-type", "", "the `FORMAT` of the layers, whatever their names")
	return editing(c, fillMerge)
}

func fillMerge(in *invocation, paths []string, merge *core.Request) error {
	named := textOf(in.Command, "layer-type")
	if err := checkType("layer-type", named); err != nil {
		return err
	}
	for _, path := range paths {
		text, err := in.readFile(path)
		if err != nil {
			return err
		}
		implied := core.FormatOf(path)
		if !implied.IsFreeForm() { // site.ini may be for php.ini
			implied = ""
		}
		merge.Layers = append(merge.Layers, value.String(text))
		merge.LayerFormats = append(merge.LayerFormats, cmp.Or(core.Format(named), implied))
	}
	in.layerFiles = paths
	return nil
}
