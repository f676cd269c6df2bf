package judges

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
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
	return sudoSettings(runQuiet(dir, testtool.Path(t, "sudo"), "--config=/dev/null", "--output-format=json", write(t, dir, "file", f.text)))
}

func sudoSettings(output string, err error) (settings, error) {
	if err != nil {
		return nil, err
	}
	var parsed struct {
		Defaults []struct{ Binding, Options []object }
		Aliases  map[string][]object `json:"User_Aliases"`
		Rules    []object            `json:"User_Specs"`
	}
	err = json.Unmarshal([]byte(cmp.Or(strings.TrimSpace(output), "{}")), &parsed)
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
		if operation != "list_add" && operation != "list_remove" {
			s[name] = nil
		}
		if !isList {
			items = []any{v}
		}
		for _, item := range items {
			if operation == "list_remove" {
				s[name] = slices.DeleteFunc(s[name], func(held string) bool { return held == item })
			} else {
				s.add(name, fmt.Sprint(item))
			}
		}
	}
}

var sudoFault = regexp.MustCompile(`(?m)/file:(\d+):(.*)`)

// sudoComplaints reads files of one line as one file, since sudo goes on after a line that it cannot parse.
func sudoComplaints(t *testing.T, files []file) []reading {
	var all strings.Builder
	for i, f := range files {
		all.WriteString(strings.Replace(f.text, "_Alias NAME", fmt.Sprint("_Alias NAME", i), 1))
	}
	dir := t.TempDir()
	_, err := runQuiet(dir, testtool.Path(t, "sudo"), "--config=/dev/null", "--output-format=sudoers", write(t, dir, "file", all.String()))
	readings, faults := make([]reading, len(files)), sudoFault.FindAllStringSubmatch(fmt.Sprint(err), -1)
	if err != nil && faults == nil {
		t.Fatal(err)
	}
	for _, fault := range faults {
		line, _ := strconv.Atoi(fault[1])
		readings[line-1].Complaint = fault[2]
	}
	return readings
}

// visudo -c rejects a file with any other mode.
func TestNewSudoersFileIsReadOnly(t *testing.T) {
	s := newScratch(t)
	s.add(files{"/etc/sudoers.d/old": ""})
	s.must(os.Chmod(s.root+"/etc/sudoers.d/old", 0o640))
	for _, c := range []struct {
		name string
		more object
		want fs.FileMode
	}{{"new", object{}, 0o440}, {"given", object{"mode": "0400"}, 0o400}, {"old", object{}, 0o640}} {
		maps.Copy(c.more, object{"path": "/etc/sudoers.d/" + c.name, "create": true, "config_overrides": object{"Defaults": object{"use_pty": true}}})
		_, err := s.inlay(c.more)
		s.must(err)
		info, err := os.Stat(s.root + "/etc/sudoers.d/" + c.name)
		if s.must(err); info.Mode() != c.want || info.Size() == 0 {
			t.Errorf("the %s file has the mode %v and %d bytes, want %v", c.name, info.Mode(), info.Size(), c.want)
		}
	}
}
