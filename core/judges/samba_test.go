package judges

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/internal/testtool"
)

var samba = judge{
	name: "testparm", format: "samba", yes: "", no: "No", // it prints what differs from the default
	read: oneByOne(func(t *testing.T, dir string, f file) (settings, error) { return testparm(t, dir, f.text) }),
	sample: `[global]
   workgroup = OFFICE

[Scans]
   path = /srv/scans
   comment = first
   exec = old \
      continued
      PostExec=old
   comment = old
;   volume = SCANS
   browsable = yes
   writable = yes
   valid users = alice, "Domain Users" bob
`,
	slots: []slot{
		{path: "scans>comment", name: "[Scans]comment"}, {path: "Scans>preexec", name: "[Scans]preexec"}, {path: "Scans>post exec", name: "[Scans]postexec"},
		{path: "Scans>volume", name: "[Scans]volume"}, {path: "global>panic action", name: "[global]panic action"},
		{path: "Scans>browseable", name: "[Scans]browseable", kind: boolean}, {path: "Scans>read only", name: "[Scans]read only", kind: boolean},
		{"Scans>valid users", "[Scans]valid users", list, quotedWords},
	},
	stock: stock{
		files: []string{"testparm usr/share/samba/smb.conf"}, setting: `^([;#]?)(?:  +|\t)([a-z][a-z :*]*[a-z]) += (.*)`, header: `^\[(.*)\]`,
		drop: `^;.*include =`, heard: 30,
	},
}

func quotedWords(s string) (items []string) {
	for _, word := range regexp.MustCompile(`"([^"]*)"|([^ ]+)`).FindAllStringSubmatch(s, -1) {
		items = append(items, word[1]+word[2])
	}
	return items
}

func testparm(t *testing.T, dir, text string, arguments ...string) (settings, error) {
	// It also fails where Samba's own directories are missing, so its words decide.
	output, stderr, _ := run(dir, append([]string{testtool.Path(t, "testparm"), "--suppress-prompt", "--skip-logic-checks", write(t, dir, "file", text)}, arguments...)...)
	if !strings.Contains(stderr, "Loaded services file OK") || strings.Contains(stderr, "Ignoring") {
		return nil, errors.New(stderr)
	}
	found, section := settings{}, ""
	for line := range strings.SplitSeq(output, "\n") {
		if name, v, isSetting := strings.Cut(line, " = "); isSetting {
			found.add(section+name[1:], v)
		} else {
			section = line
		}
	}
	return found, nil
}
