package judges

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/inlay-config/inlay/internal/testtool"
)

var sudoers = judge{
	name: "sudoers", format: "sudoers", yes: "true", no: "false", needsLF: true, read: oneByOne(readSudoers),
	sample: `# why
Defaults	mailsub=first, env_reset
Defaults mailsub = "old one", !requiretty, \
	badpass_message=old # why
#Defaults passprompt=old
Defaults env_keep = "ONE TWO"
Defaults:alice	mailto=old
User_Alias OPS = alice, bob : DEVS = cy
OPS, DEVS ALL=(ALL) ALL
`,
	slots: []slot{
		{path: "Defaults>mailsub", name: "mailsub"}, {path: "Defaults>badpass_message", name: "badpass_message"},
		{path: "Defaults>passprompt", name: "passprompt"}, {path: "Defaults:alice>mailto", name: "alice mailto"},
		{path: "Defaults:bob>mailto", name: "bob mailto"}, {path: "Defaults>env_keep", name: "env_keep", kind: phrases},
		{path: "Defaults>requiretty", name: "requiretty", kind: boolean}, {path: "Defaults>use_pty", name: "use_pty", kind: boolean},
		{path: "User_Alias>OPS", name: "OPS", kind: list}, {path: "User_Alias>NEW", name: "NEW", kind: list},
	},
	usual: map[string][]string{"User_Alias>OPS": accounts, "User_Alias>NEW": accounts},
}

// readSudoers has sudo's parser print the file as JSON, and takes its Defaults in order.
func readSudoers(t *testing.T, dir string, f file) (settings, error) {
	output, err := runQuiet(dir, testtool.Path(t, "sudo"), "--config=/dev/null", "--output-format=json", write(t, dir, "file", f.text))
	if err != nil {
		return nil, err
	}
	var parsed struct {
		Defaults []struct{ Binding, Options []object }
		Aliases  map[string][]object `json:"User_Aliases"`
		Rules    []object            `json:"User_Specs"`
	}
	err = json.Unmarshal([]byte(output), &parsed)
	found := settings{"rules": {asJSON(parsed.Rules)}}
	for name, members := range parsed.Aliases {
		for _, member := range members {
			found.add(name, sudoMember(member))
		}
	}
	for _, line := range parsed.Defaults {
		for _, option := range line.Options {
			found.takeSudoOption(line.Binding, option)
		}
	}
	return found, err
}

func sudoMember(member object) string {
	text := ""
	for kind, sign := range map[string]string{"username": "", "useralias": "", "usergroup": "%", "netgroup": "+"} {
		if name, has := member[kind]; has {
			text = fmt.Sprint(sign, name)
		}
	}
	if member["negated"] == true {
		return "!" + text
	}
	return text
}

func (s settings) takeSudoOption(binding []object, option object) {
	operation := option["operation"]
	delete(option, "operation")
	for name, v := range option {
		if binding != nil {
			name = sudoMember(binding[0]) + " " + name
		}
		items, isList := v.([]any)
		if operation != "list_add" {
			s[name] = nil
		}
		if !isList {
			items = []any{v}
		}
		for _, item := range items {
			s.add(name, fmt.Sprint(item))
		}
	}
}
