package cloudconfig

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/userdata/internal/shell"
)

// scriptOf returns the one file that cloud-init makes of a list of commands, and the
// index of the command that each of its lines comes from. A script too large to judge is "".
func scriptOf(list *tree.Node) (script string, commands []int) {
	var text strings.Builder
	for i, command := range items(list) {
		line := command.Text
		if command.Kind == tree.List {
			var words []string
			for _, word := range command.Items {
				words = append(words, shell.Quote(word.Text))
			}
			line = strings.Join(words, " ")
		}
		if text.Len()+len(line) >= shell.MaxSize {
			return "", nil
		}
		text.WriteString(line + "\n")
		for range strings.Count(line, "\n") + 1 {
			commands = append(commands, i)
		}
	}
	return text.String(), commands
}

func (c *checker) checkCommands(root *tree.Node) {
	for _, key := range []string{"bootcmd", "runcmd"} {
		script, commands := scriptOf(root.Get(key))
		fault, found := shell.Check(script, "sh")
		// What is not known may open or close a quote or a block.
		if !found || (fault.Syntax && slices.ContainsFunc(items(root.Get(key)), c.isUnknown)) {
			continue
		}
		path := tree.Path{key, commands[min(fault.Line, len(commands))-1]}
		c.add(path, "%s", fault.WithRemedy("write it as [bash, -c, COMMAND], or move it to a script that starts with #!/bin/bash"))
	}
}
