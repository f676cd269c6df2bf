package judges

import (
	"compress/gzip"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/testtool"
)

// effective returns what is in force by one text alone.
func effective(t *testing.T, format core.Format, text string) value.Value {
	t.Helper()
	family := core.NewFamily(core.Request{Format: format, Content: text}, nil)
	if _, err := family.Render(); err != nil {
		t.Fatal(err)
	}
	found, err := family.Effective(value.Value{})
	if err != nil {
		t.Fatal(err)
	}
	return found.Data
}

func output(t *testing.T, command ...string) string {
	t.Helper()
	stdout, _, err := run(t.TempDir(), command...)
	if err != nil {
		t.Fatal(err)
	}
	return stdout
}

func submatches(pattern, text string) (all []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		all = append(all, match[1])
	}
	return all
}

func TestNamesAreSpeltAsInTheManual(t *testing.T) {
	t.Parallel()
	manual := func(name string) []string {
		packed, err := os.ReadFile(beside(t, "openssh", "../root/usr/share/man/man5/"+name+".5.gz"))
		if err != nil {
			t.Fatal(err)
		}
		page, err := gzip.NewReader(strings.NewReader(string(packed)))
		if err != nil {
			t.Fatal(err)
		}
		text, _ := io.ReadAll(page)
		keywords := submatches(`(?m)^\.It Cm ([A-Z]\w+)$`, string(text))
		return slices.DeleteFunc(keywords, func(name string) bool { return name == "Host" || name == "Match" || name == "Include" })
	}
	variables := submatches(`(?m)^(\w+)\t`, output(t, testtool.Path(t, "postgres"), "--describe-config"))
	variables = slices.DeleteFunc(variables, func(name string) bool { return name == "ssl_ecdh_curve" }) // later renamed
	for format, names := range map[core.Format][]string{"sshd": manual("sshd_config"), "ssh": manual("ssh_config"), "postgresql": variables} {
		if len(names) < 80 {
			t.Errorf("%s has only %d names", format, len(names))
		}
		for _, name := range names {
			if got := effective(t, format, strings.ToUpper(name)+" a\n").Entries()[0].Key; strings.Fields(got)[0] != name {
				t.Errorf("%s: %s is spelt %s", format, name, got)
			}
		}
	}
}

// checkDefaults holds the warning of a lost default to a program's own values. It is due for each list that has one, and for no key that has none.
func checkDefaults(t *testing.T, j judge, section string, defaults settings, isList func(name, value string) bool) {
	t.Helper()
	due := 0
	for _, name := range slices.Sorted(maps.Keys(defaults)) {
		result, _ := j.render("", edit{section + name, one("$append", value.List(value.String("a")))})
		warns, own := strings.Contains(strings.Join(result.Warnings, " "), "default"), strings.Join(defaults[name], " ")
		isDue := own != "" && isList(name, own)
		if isDue {
			due++
		}
		if isDue && !warns || own == "" && warns {
			t.Errorf("%s has the default %.60q, and the warnings are %q", name, own, result.Warnings)
		}
	}
	if due < 4 {
		t.Errorf("only %d lists have a default", due)
	}
}

func TestBuiltInLists(t *testing.T) {
	t.Parallel()
	t.Run("postfix", func(t *testing.T) {
		dir := t.TempDir()
		for name, text := range map[string]string{"main.cf": "compatibility_level = 3.6\n", "master.cf": ""} {
			if err := os.Chtimes(write(t, dir, name, text), time.Time{}, time.Now().Add(-time.Hour)); err != nil {
				t.Fatal(err)
			}
		}
		ask := func(option string) settings {
			return pairs(strings.ReplaceAll(output(t, testtool.Path(t, "postconf"), "-c", dir, option), " =\n", " = \n"), "\n", " = ")
		}
		expanded := ask("-x")
		byName := regexp.MustCompile(`_(maps|domains|restrictions|list|users|clients|classes|macros|commands|interfaces|options|match|tls\w*_protocols)$`)
		isText := regexp.MustCompile(`_(expansion_filter|reply|banner|action|macro_v)$`)
		checkDefaults(t, postfix, "", ask("-d"), func(name, _ string) bool {
			own := expanded[name][0]
			return own != "" && own != "yes" && own != "no" && !isText.MatchString(name) && (byName.MatchString(name) || strings.ContainsAny(own, ", "))
		})
	})
	t.Run("postgres", func(t *testing.T) {
		defaults := settings{}
		for line := range strings.Lines(output(t, testtool.Path(t, "postgres"), "--describe-config")) {
			if fields := strings.Split(line, "\t"); fields[3] == "STRING" {
				defaults.add(fields[0], fields[4])
			}
		}
		byName := regexp.MustCompile(`_(libraries|directories|path|addresses|destination|ciphers|tablespaces|names)$`)
		checkDefaults(t, postgres, "", defaults, func(name, _ string) bool { return byName.MatchString(name) })
	})
	t.Run("mariadb", func(t *testing.T) {
		_, table, _ := strings.Cut(output(t, testtool.Path(t, "mariadbd"), "--no-defaults", "--verbose", "--help"), "-----\n")
		table, _, _ = strings.Cut(table, "\n\n")
		// A line of optimizer-switch changes only the flags that it names.
		isList := func(name, own string) bool { return strings.Contains(own, ",") && name != "optimizer-switch" }
		checkDefaults(t, mysql, "mysqld>", pairs(singleSpaced(table), "\n", " "), isList)
	})
	openSSH := func(j judge, command ...string) {
		t.Run(j.name, func(t *testing.T) {
			defaults := pairs(output(t, command...), "\n", " ")
			maps.DeleteFunc(defaults, func(name string, own []string) bool {
				return own[0] == "none" || own[0] == "false" || own[0] == "no" || name == "host"
			})
			checkDefaults(t, j, "", defaults, func(name, _ string) bool {
				return effective(t, j.format, name+" a\n").Entries()[0].Value.Kind() == value.KindList
			})
		})
	}
	openSSH(sshd, testtool.Path(t, "openssh"), "-T", "-h", newHostKey(t), "-f", "/dev/null")
	openSSH(ssh, beside(t, "openssh", "ssh"), "-G", "-T", "-F", "/dev/null", "web")
}

// unitValues are two values for each of systemd's names for a kind of value, or for a key. Other keys get a few guesses.
var unitValues = map[string][][2]string{
	"BOOLEAN": {{"yes", "no"}}, "UNIT [...]": {{"a.service", "b.service"}}, "URL": {{"man:a", "man:b"}}, "ENVIRON": {{"A=1", "B=1"}},
	"SOCKETS": {{"a.socket", "b.socket"}}, "BOUNDINGSET": {{"CAP_KILL", "CAP_CHOWN"}}, "SYSCALLS": {{"mount", "reboot"}},
	"ARCHS": {{"x86", "arm"}}, "NAMESPACES": {{"net", "ipc"}}, "FAMILIES": {{"AF_INET", "AF_UNIX"}}, "SECUREBITS": {{"noroot", "keep-caps"}},
	"DEVICE": {{"/dev/null r", "/dev/zero r"}}, "SECONDS": {{"3", "5"}}, "CONDITION": {{"/a", "/b"}}, "FILESYSTEMS": {{"ext4", "tmpfs"}},
	"LogExtraFields": {{"A=1", "B=1"}}, "CoredumpFilter": {{"private-dax", "shared-dax"}}, "DisableControllers": {{"cpu", "io"}},
	"Delegate": {{"cpu", "io"}}, "IPAddressAllow": {{"10.0.0.1", "10.0.0.9"}}, "IPAddressDeny": {{"10.0.0.1", "10.0.0.9"}},
	"IODeviceWeight": {{"/dev/null 3", "/dev/zero 5"}}, "IOReadBandwidthMax": {{"/dev/null 3", "/dev/zero 5"}},
}

// TestSystemdLists gives each key of a service two lines, with and without an empty one between, and sees which of them systemd keeps.
func TestSystemdLists(t *testing.T) {
	t.Parallel()
	const libraries = `LD_LIBRARY_PATH=$(printf %s: "$0"/usr/lib/*-linux-gnu "$0"/usr/lib/*-linux-gnu/systemd) `
	items := output(t, "sh", "-c", libraries+`"$0/lib/systemd/systemd" --dump-configuration-items`, beside(t, "systemd-analyze", "../root"))
	type probe struct{ key, first, second, both, reset string }
	var probes []probe
	for _, section := range []string{"Unit", "Service"} {
		_, keys, _ := strings.Cut(items, "["+section+"]\n")
		keys, _, _ = strings.Cut(keys, "\n\n")
		for key, kind := range pairs(keys, "\n", "=") {
			guesses := slices.Concat(unitValues[key], unitValues[kind[0]])
			if guesses == nil {
				guesses = [][2]string{{"/a", "/b"}, {"a", "b"}, {"3", "5"}}
			}
			for _, values := range guesses {
				unit := func(values ...string) string {
					return "[" + section + "]\n" + key + "=" + strings.Join(values, "\n"+key+"=") + "\n"
				}
				probes = append(probes, probe{key, unit(values[0]), unit(values[1]), unit(values[:]...), unit(values[0], "", values[1])})
			}
		}
	}
	judged, lists := map[string]bool{}, map[string]bool{}
	for batch := range slices.Chunk(probes, 50) {
		var units []file
		for _, p := range batch {
			for _, text := range []string{p.first, p.second, p.both, p.reset} {
				units = append(units, file{text: "[Unit]\nDefaultDependencies=no\n[Service]\nExecStart=/bin/true\n" + text})
			}
		}
		read := readUnits(t, units)
		for i, p := range batch {
			first, second, both, reset := read[4*i], read[4*i+1], read[4*i+2], read[4*i+3]
			differs := func(r reading) bool { return !maps.EqualFunc(r.Settings, second.Settings, slices.Equal) }
			if first.Complaint+second.Complaint+both.Complaint != "" || !differs(first) { // the values were wrong, or do not show
				continue
			}
			kept := func(text string) int {
				return len(effective(t, "systemd", text).Entries()[0].Value.Entries()[0].Value.Items())
			}
			judged[p.key] = true
			if differs(both) {
				lists[p.key] = true
			}
			if differs(both) != (kept(p.both) == 2) {
				t.Errorf("%s adds up: systemd says %t", p.key, differs(both))
			} else if reset.Complaint == "" && differs(reset) != (kept(p.reset) == 2) {
				t.Errorf("%s outlives an empty line: systemd says %t", p.key, differs(reset))
			}
		}
	}
	t.Logf("%d keys judged, of which %d add up", len(judged), len(lists))
	if len(judged) < 150 || len(lists) < 80 {
		t.Error("too few keys show in systemd's dump")
	}
}
