package judges

import (
	"strings"
	"testing"
)

var modprobe = judge{
	name: "modprobe", format: "modprobe", yes: "listed", needsLF: true,
	read: oneByOne(func(t *testing.T, dir string, f file) (settings, error) {
		write(t, dir, "conf/file.conf", f.text)
		output, err := runQuiet(dir, "bash", "-c", asModprobe, "-", kmod(t), "-C", "conf")
		return modprobeSettings(output), err
	}),
	sample: `# why
install a-b /bin/old one
options	old nested=0 \
  halt=1
install a_b /bin/shadowed
#remove c /bin/true
blacklist d
options old last
alias e-* stays
`,
	slots: []slot{
		{path: "install a_b", name: "install a_b"}, {path: "remove c", name: "remove c"}, {path: "options old", name: "options old", kind: phrases},
		{path: "options new-one", name: "options new_one", kind: phrases},
		{path: "blacklist d", name: "blacklist d", kind: boolean}, {path: "blacklist f", name: "blacklist f", kind: boolean},
	},
}

// asModprobe has kmod, which goes by the name that it is called by, print its settings. It loads nothing.
const asModprobe = `LD_LIBRARY_PATH=$(echo "$1"/usr/lib/*-linux-gnu) exec -a modprobe "$1/bin/kmod" --dirname=/nowhere --showconfig "${@:2}"`

func kmod(t *testing.T) string { return beside(t, "kmod", "../root") }

// modprobeSettings keeps the first command of each module, which is the one that modprobe runs.
func modprobeSettings(output string) settings {
	found := settings{}
	for line := range strings.Lines(output) {
		words := append(strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3), "listed", "")
		switch name := words[0] + " " + words[1]; {
		case words[0] == "options":
			found[name] = append(found[name], atBlanks(words[2])...)
		case found[name] == nil:
			found.add(name, words[2])
		}
	}
	return found
}

// With --show-depends, modprobe only prints what it would run.
func TestOnlyTheFirstSoftdepCounts(t *testing.T) {
	const others = "softdep a pre: second\ninstall a a\ninstall first one\ninstall second two\ninstall added three\n"
	result, err := modprobe.render("softdep a pre: first\n"+others, edit{"softdep a", one("$append", listOf([]string{"added"}))})
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	write(t, dir, "conf/file.conf", result.Content)
	output, err := runQuiet(dir, "bash", "-c", strings.Replace(asModprobe, "--showconfig", "--show-depends", 1), "-", kmod(t), "-C", "conf", "a")
	if got := strings.Join(strings.Fields(output), " "); err != nil || got != "install one install three" {
		t.Errorf("%q: got %q, %v", result.Content, got, err)
	}
}
