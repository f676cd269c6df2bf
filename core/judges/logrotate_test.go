package judges

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/internal/format/dialect"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/testtool"
)

var logrotate = judge{
	name: "logrotate", format: "logrotate", yes: "yes", no: "no", read: oneByOne(askLogrotate), needsLF: true,
	sample: `# For all logs
addextension .old
#compress

/dev/null/a.log
"/dev/null/b c.log" {
	missingok notifempty
	extension = old
	rotate 3
}
`,
	slots: []slot{
		{path: "addextension", name: "addextension"}, {path: `/dev/null/a.log "/dev/null/b c.log">extension`, name: "extension"},
		{path: `"/dev/null/b c.log" /dev/null/a.log>ifempty`, name: "ifempty", kind: boolean},
	},
}

// runLogrotate fails on any complaint, some of which leave the exit status 0.
func runLogrotate(t *testing.T, dir string, arguments ...string) (string, error) {
	_, said, err := run(dir, append([]string{testtool.Path(t, "logrotate"), "-s", filepath.Join(dir, "state")}, arguments...)...)
	return said, cmp.Or(logrotateComplaint(said), err)
}

func logrotateComplaint(said string) error {
	if line := regexp.MustCompile(`(?m)^(error:|warning: \S+:\d+).*`).FindString(said); line != "" {
		return errors.New(line)
	}
	return nil
}

func askLogrotate(t *testing.T, dir string, f file) (settings, error) {
	said, err := runLogrotate(t, dir, "-d", write(t, dir, "main.conf", strings.ReplaceAll(f.text, "/dev/null/", dir+"/")))
	found := settings{"ifempty": {map[bool]string{true: "yes", false: "no"}[strings.Contains(said, "empty log files are rotated")]}}
	for _, line := range regexp.MustCompile(`(?m)^(\w+) is now (.*)$`).FindAllStringSubmatch(said, -1) {
		found.add(line[1], line[2])
	}
	found["rotate"] = regexp.MustCompile(`\(\d+ rotations\)`).FindAllString(said, -1)
	return found, err
}

// TestScriptsRunAsGiven has logrotate run random scripts. Each must print what it does in a shell, however Inlay indents it.
func TestScriptsRunAsGiven(t *testing.T) {
	t.Parallel()
	d, dir, text, want := dice{rand.New(rand.NewPCG(*seed, 0))}, t.TempDir(), "", map[string]string{}
	commands := []string{
		"echo a", "  echo 'b  c'", "echo 'd\n e'", "echo \"f\n\tg\"", "cat <<END\n h\nEND", "echo i\\\nj", "if true; then {\n  echo k; }; fi", "",
		"# it's a note", "echo \"$(echo \"l\n m\")\"", "echo \"${none:-n\n o}\"", "echo '\"' \"\n p\"", "echo `echo q`", "echo \\' '\n r'",
	}
	for i := range *rounds {
		log := write(t, dir, strconv.Itoa(i)+".log", "a")
		script := strings.Join([]string{oneOf(d, commands), oneOf(d, commands), oneOf(d, commands)}, "\n")
		want[log], _, _ = run(dir, "sh", "-c", script)
		result, err := logrotate.render(text, edit{log + ">postrotate", value.String("exec >$1.out\n" + script + "\n")}, edit{log + ">rotate", value.String("1")})
		if err != nil {
			t.Fatal(err)
		}
		text = result.Content
	}
	if _, err := runLogrotate(t, dir, "-f", write(t, dir, "main.conf", text)); err != nil {
		t.Fatal(err)
	}
	for log, printed := range want {
		if got, err := os.ReadFile(log + ".out"); err != nil || string(got) != printed {
			t.Errorf("%s printed %q, %v, want %q", log, got, err, printed)
		}
	}
}

// TestLogrotateFacts gives each keyword true, false and a value. logrotate must take all that Inlay writes without a warning.
func TestLogrotateFacts(t *testing.T) {
	t.Parallel()
	dir, written := t.TempDir(), 0
	program, err := os.ReadFile(beside(t, "logrotate", "../root/usr/sbin/logrotate"))
	if err != nil {
		t.Fatal(err)
	}
	says := func(text string) error {
		_, err := runLogrotate(t, dir, "-d", write(t, dir, "main.conf", "missingok\n"+text))
		return err
	}
	write(t, dir, "a.log", "")
	var others []string
	values := map[string]string{"su": "root root", "create": "0640", "createolddir": "0750", "olddir": dir, "include": t.TempDir(), "weekly": "3"}
	// The program has no list of its keywords, but they are among its words.
	for _, word := range asSet(append(regexp.MustCompile(`\b[a-z]{2,20}\b`).FindAllString(string(program), -1), listedKeys(dialect.Logrotate)...)) {
		for _, name := range asSet([]string{word, strings.TrimPrefix(word, "no")}) {
			if dialect.Logrotate.Key("", name).IsUnlisted {
				if name != "errors" && name != "" { // errors is obsolete
					others = append(others, name)
				}
				continue
			}
			for _, v := range []value.Value{value.Bool(true), value.Bool(false), value.String(cmp.Or(values[name], "10"))} {
				path := dir + "/a.log>" + name
				if name == "include" || strings.HasPrefix(name, "taboo") {
					path = name
				}
				if result, err := logrotate.render("", edit{path, v}); err == nil {
					written++
					if err := says(result.Content); err != nil {
						t.Errorf("%q: %v", result.Content, err)
					}
				}
			}
		}
	}
	said, _ := runLogrotate(t, dir, "-d", write(t, dir, "main.conf", strings.Join(others, " 1\n")+" 1\n"))
	for _, name := range others {
		if !strings.Contains(said, "unknown option '"+name+"'") {
			t.Errorf("logrotate knows %s", name)
		}
	}
	if written < 100 {
		t.Errorf("only %d edits were written", written)
	}
}

var logrotateKeys = []familyKey{{name: "rotate", values: numbers}, {name: "extension", values: names}}

var logrotateFamily = program{
	name: "logrotate", format: "logrotate", line: "KEY VALUE", keys: logrotateKeys, needsLF: true,
	members: []member{
		{path: "/etc/logrotate.conf", always: true, isTarget: true, includes: []string{">include /etc/logrotate.d"}},
		{path: "/etc/logrotate.d/a", always: true, isTarget: true},
		{path: "/etc/logrotate.d/b.conf", isTarget: true},
		{path: "/etc/logrotate.d/c.dpkg-old"},
		{path: "/etc/logrotate.d/d~"},
		{path: "/etc/logrotate.d/folder/e"},
	},
	read: func(s scratch) (settings, error) {
		last := write(s.T, s.TempDir(), "last.conf", "/srv/a.log {\nmissingok\n}\n")
		said, err := s.shell(`"$1" -d -s /dev/null /etc/logrotate.conf "$2" 2>&1`, testtool.Path(s, "logrotate"), last)
		found := settings{}
		for _, line := range regexp.MustCompile(`(?m)^extension is now (.*)$|\((\d+) rotations\)`).FindAllStringSubmatch(said, -1) {
			found[map[bool]string{true: ">rotate", false: ">extension"}[line[1] == ""]] = []string{line[1] + line[2]}
		}
		return found, cmp.Or(logrotateComplaint(said), err)
	},
}
