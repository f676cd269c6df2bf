package core

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/value"
)

// memory is a [Disk] of texts by their paths. One that starts with "-> " is a link, and "!" cannot be read.
type memory map[string]string

func (m memory) RealPath(file string) (string, error) {
	if target, isLink := strings.CutPrefix(m[path.Clean(file)], "-> "); isLink {
		return m.RealPath(target)
	}
	return path.Clean(file), nil
}

func (m memory) ReadFile(file string) (string, error) {
	realPath, _ := m.RealPath(file)
	switch text, exists := m[realPath]; {
	case !exists:
		return "", fs.ErrNotExist
	case text == "!":
		return "", fs.ErrPermission
	default:
		return text, nil
	}
}

func (m memory) ReadDir(folder string) (names []string, _ error) {
	for file := range m {
		if path.Dir(file) == path.Clean(folder) {
			names = append(names, path.Base(file))
		}
	}
	return names, nil
}

// edit renders a layer into a file, and writes the result.
func (m memory) edit(t *testing.T, format Format, file, layer string) (*Family, Result) {
	t.Helper()
	content, _ := m.ReadFile(file)
	family := NewFamily(Request{Format: format, Filename: file, Content: content, Overrides: parseJSON(layer)}, m)
	result, err := family.Render()
	if err != nil {
		t.Fatal(err)
	}
	m[file] = result.Content
	return family, result
}

const (
	sshdMain, sshdImage, sshdSite = "/etc/ssh/sshd_config", "/etc/ssh/sshd_config.d/50-image.conf", "/etc/ssh/sshd_config.d/60-site.conf"
	sshMain, sshSite              = "/etc/ssh/ssh_config", "/etc/ssh/ssh_config.d/site.conf"
	unit, unitSite, unitLate      = "/usr/lib/systemd/system/a.service", "/etc/systemd/system/a.service.d/site.conf", "/etc/systemd/system/a.service.d/z.conf"
	grubMain, grubSite            = "/etc/default/grub", "/etc/default/grub.d/site.cfg"
	mysqlMain, mysqlLate          = "/etc/my.cnf", "/etc/mysql/my.cnf"
	pgMain, pgSite                = "/etc/postgresql/postgresql.conf", "/etc/postgresql/conf.d/site.conf"
	sudoMain, sudoLate            = "/etc/sudoers", "/etc/sudoers.d/late"
	limitsMain, limitsLate        = "/etc/security/limits.conf", "/etc/security/limits.d/late.conf"
	sysctlSite                    = "/etc/sysctl.d/60-site.conf"
)

func sshdWith(image string) memory {
	return memory{sshdMain: "Include sshd_config.d/*.conf\n", sshdImage: image}
}

func sudoersWith(late string) memory {
	return memory{sudoMain: "@includedir sudoers.d\n", sudoLate: late}
}

// familyCases each edit one file, and then resolve.
var familyCases = []struct {
	name        string
	format      Format
	disk        memory
	file, layer string
	// conflict and refusal are words of the first conflict and of Resolve's error, and warns of a warning. Without them there is none.
	conflict, refusal, warns string
	// after holds the other files that change, and may hold the edited one.
	after memory
}{
	{name: "an earlier line wins", format: "sshd", disk: sshdWith("# why\nBanner /hunter2\nPort 1\n"), file: sshdSite, layer: `{"Banner": "/b"}`,
		conflict: sshdImage + ", line 2,", after: memory{sshdImage: "# why\n#Banner /hunter2\nPort 1\n"}},
	{name: "a later line loses", format: "sshd", disk: sshdWith("Banner /a\n"), file: "/etc/ssh/sshd_config.d/10.conf", layer: `{"Banner": "/b"}`},
	{name: "the same value", format: "sshd", disk: sshdWith("UseDNS YES\n"), file: sshdSite, layer: `{"UseDNS": true}`},
	{name: "a line in a block", format: "sshd", disk: sshdWith("Match User ci\nBanner /a\n"), file: sshdSite, layer: `{"Banner": "/b"}`},
	{name: "delete", format: "sshd", disk: sshdWith("Banner /a\n"), file: sshdMain, layer: `{"Banner": {"$delete": true}}`},
	{name: "default", format: "sshd", disk: sshdWith("Banner /a\n"), file: sshdSite, layer: `{"Banner": {"$default": "/b"}}`},
	{name: "a line adds to a whole list", format: "sshd", disk: sshdWith("AllowUsers old ops\n"), file: sshdSite, layer: `{"AllowUsers": ["admin"]}`,
		conflict: "adds to this list", after: memory{sshdImage: "#AllowUsers old ops\n"}},
	{name: "a removed item", format: "sshd", disk: sshdWith("AllowUsers old ops\r\n"), file: sshdMain, layer: `{"AllowUsers": {"$remove": ["old"]}}`,
		conflict: "holds an item", after: memory{sshdImage: "AllowUsers ops\r\n"}},
	{name: "a guard judges the family", format: "sshd", disk: sshdWith("AllowUsers old\n"), file: sshdMain, layer: `{"AllowUsers": {"$remove": ["old"]}}`,
		conflict: "holds an item", refusal: "lets everyone in"},
	{name: "a list that no file sets", format: "sshd", disk: sshdWith(""), file: sshdSite, layer: `{"Port": {"$append": [2222]}}`, warns: "default"},
	{name: "a drop-in that nothing includes", format: "sshd", disk: memory{sshdMain: "UsePAM yes\n"}, file: sshdSite, layer: `{"Banner": "/b"}`,
		conflict: "an Include line", refusal: "never reads"},
	{name: "an include loop", format: "sshd", disk: sshdWith("Include sshd_config\n"), file: sshdSite, layer: `{"Banner": "/b"}`, refusal: "includes itself"},
	{name: "an include with a variable", format: "apache", disk: memory{"/etc/apache2/apache2.conf": "Include ${SITES}/a.conf\n"},
		file: "/etc/apache2/apache2.conf", layer: `{"Timeout": 5}`, refusal: "holds a variable"},
	{name: "a log's format of the same name", format: "nginx", file: "/etc/nginx/nginx.conf", layer: `{"http": {"log_format a": "new"}}`,
		disk:     memory{"/etc/nginx/nginx.conf": "http {\ninclude logs;\n}\n", "/etc/nginx/logs": "log_format a old;\nlog_format b old;\n"},
		conflict: "/etc/nginx/logs, line 1", after: memory{"/etc/nginx/logs": "#log_format a old;\nlog_format b old;\n"}},
	{name: "an unreadable member", format: "sshd", disk: sshdWith("!"), file: sshdSite, layer: `{"Banner": "/b"}`, refusal: "Inlay cannot"},
	{name: "a copy changes only its own folder", format: "sshd", disk: memory{"/srv/sshd_config": "Include " + sshdImage + "\n", sshdImage: "Banner /a\n"},
		file: "/srv/sshd_config", layer: `{"Banner": "/b"}`, conflict: sshdImage, refusal: "outside /srv"},
	{name: "a link to a package's file", format: "sshd", disk: memory{sshdMain: "Include a\n", "/etc/ssh/a": "-> /usr/share/a", "/usr/share/a": "Banner /a\n"},
		file: sshdMain, layer: `{"Banner": "/b"}`, conflict: "/etc/ssh/a", refusal: "a package's"},
	{name: "a file that two blocks include", format: "sshd", file: sshdMain, layer: `{"Match User a": {"Banner": "/b"}}`,
		disk:     memory{sshdMain: "Match User a\nInclude a\nBanner /c\nMatch User b\nInclude a\n", "/etc/ssh/a": "Banner /a\n"},
		conflict: "/etc/ssh/a", refusal: "several blocks"},
	{name: "Match all in the same file", format: "sshd", disk: memory{sshdMain: "Match all\nBanner /a\n"}, file: sshdMain, layer: `{"Banner": "/b"}`,
		conflict: "line 3", refusal: "another block of this file", warns: "Match all"},
	{name: "Match all above a block", format: "sshd", disk: sshdWith("Match all\nBanner /a\n"), file: sshdSite, layer: `{"Match User ci": {"Banner": "/b"}}`,
		conflict: sshdImage, refusal: "another block"},
	{name: "Match all hides the top's list", format: "sshd", disk: sshdWith("AllowUsers a\n"), file: sshdSite, layer: `{"Match all": {"AllowUsers": ["b"]}}`},
	{name: "a hidden list must not come back", format: "sshd", disk: sshdWith("AllowUsers a\nMatch all\nAllowUsers b\n"), file: sshdSite,
		layer: `{"AllowUsers": {"$remove": ["b"]}}`, conflict: "line 3", refusal: "bring other lines into force"},
	{name: "a block's list starts from the top's", format: "sshd", disk: sshdWith("AuthorizedKeysFile /a\n"), file: sshdSite,
		layer: `{"Match User ci": {"AuthorizedKeysFile": {"$append": ["/b"]}}}`, after: memory{sshdSite: "Match User ci\n    AuthorizedKeysFile /a /b\n"}},

	{name: "a covering host", format: "ssh", disk: memory{sshMain: "Host *\nUser a\nInclude ssh_config.d/*\n"}, file: sshSite, layer: `{"Host web": {"User": "b"}}`,
		conflict: "line 2", refusal: "another block"},
	{name: "a covering host only adds", format: "ssh", disk: memory{sshMain: "Include ssh_config.d/*\nHost *\nIdentityFile /a\n"}, file: sshSite,
		layer: `{"Host web": {"IdentityFile": "/b"}}`},
	{name: "a covering host holds a removed item", format: "ssh", disk: memory{sshMain: "Include ssh_config.d/*\nHost *\nIdentityFile /a\n"}, file: sshSite,
		layer: `{"Host web": {"IdentityFile": {"$remove": ["/a"]}}}`, conflict: "line 3", refusal: "another block"},
	{name: "a list starts from a covering host's", format: "ssh", disk: memory{sshMain: "Include ssh_config.d/*\nHost *\nSetEnv A=1\n"}, file: sshSite,
		layer: `{"Host web": {"SetEnv": {"$append": ["B=1"]}}}`, after: memory{sshSite: "Host web\n    SetEnv A=1 B=1\n"}},
	{name: "a host within itself", format: "ssh", disk: memory{sshMain: "Host web\nInclude a\nUser c\n", "/etc/ssh/a": "Host web\nUser a\n"}, file: sshMain,
		layer: `{"Host web": {"User": "b"}}`, conflict: "/etc/ssh/a", after: memory{"/etc/ssh/a": "Host web\n#User a\n"}},
	{name: "a competing key", format: "ssh", disk: memory{sshMain: "ProxyJump a\nInclude ssh_config.d/*\n"}, file: sshSite, layer: `{"ProxyCommand": "b"}`,
		conflict: "another key", after: memory{sshMain: "#ProxyJump a\nInclude ssh_config.d/*\n"}},

	{name: "a package's file", format: "sysctl", disk: memory{"/usr/lib/sysctl.d/70.conf": "a.b = 0\n"}, file: sysctlSite, layer: `{"a.b": 2}`,
		conflict: "70.conf", refusal: "a package's"},
	{name: "a name under etc hides it", format: "sysctl", disk: memory{"/usr/lib/sysctl.d/70.conf": "a.b = 0\n", "/etc/sysctl.d/70.conf": "-> /dev/null"},
		file: sysctlSite, layer: `{"a.b": 2}`},
	{name: "systemd does not read sysctl.conf", format: "sysctl", disk: memory{"/etc/sysctl.d/70.conf": "a.b = 0\n", "/etc/sysctl.conf": "a.b = 2\n"},
		file: sysctlSite, layer: `{"a.b": 2}`, conflict: "70.conf", after: memory{"/etc/sysctl.d/70.conf": "#a.b = 0\n"}},

	{name: "a daemon's drop-in", format: "systemd", disk: memory{"/etc/systemd/journald.conf.d/a.conf": "[Journal]\nStorage=volatile\n"},
		file: "/etc/systemd/journald.conf", layer: `{"Journal": {"Storage": "persistent"}}`,
		conflict: "a.conf", after: memory{"/etc/systemd/journald.conf.d/a.conf": "[Journal]\n#Storage=volatile\n"}},
	{name: "ExecStart gets its reset", format: "systemd", disk: memory{unit: "[Service]\nExecStart=/a\n"}, file: unitSite, layer: `{"Service": {"ExecStart": "/b"}}`,
		after: memory{unitSite: "[Service]\nExecStart=\nExecStart=/b\n"}},
	{name: "oneshot needs no reset", format: "systemd", disk: memory{unit: "[Service]\nType=oneshot\nExecStart=/a\n"}, file: unitSite,
		layer: `{"Service": {"ExecStart": "/b"}}`, after: memory{unitSite: "[Service]\nExecStart=/b\n"}},
	{name: "a drop-in adds to the unit", format: "systemd", disk: memory{unit: "[Service]\nEnvironment=A=1 B=1\n"}, file: unitSite, layer: `{"Service": {"Environment": "B=2"}}`},
	{name: "a later variable wins", format: "systemd", disk: memory{unitLate: "[Service]\nEnvironment=A=1 \"B=x y\"\n"}, file: unitSite,
		layer: `{"Service": {"Environment": "B=2"}}`, conflict: "z.conf", after: memory{unitLate: "[Service]\nEnvironment=A=1\n"}},
	{name: "a name takes no neighbour along", format: "systemd", disk: memory{unitLate: "[Service]\nEnvironment=A=1 B=1\n"}, file: unitSite,
		layer: `{"Service": {"Environment": {"$by": "=", "$remove": ["A"]}}}`, conflict: "z.conf", after: memory{unitLate: "[Service]\nEnvironment=B=1\n"}},
	{name: "a removed item is one word of a line", format: "systemd", disk: memory{unitLate: "[Unit]\nAfter=a b\n"}, file: unitSite,
		layer: `{"Unit": {"After": {"$remove": ["a"]}}}`, conflict: "z.conf", refusal: "$separator"},
	{name: "a later reset hides an item", format: "systemd", disk: memory{unitLate: "[Service]\nReadWritePaths=\n"}, file: unitSite,
		layer: `{"Service": {"ReadWritePaths": {"$append": ["/a"]}}}`, conflict: "hides", after: memory{unitLate: "[Service]\nReadWritePaths=\nReadWritePaths=/a\n"}},
	{name: "an alias has drop-ins", format: "systemd", file: unitSite, layer: `{"Service": {"User": "b"}}`,
		disk:     memory{unit: "", "/etc/systemd/system/b.service": "-> " + unit, "/run/systemd/system/b.service.d/z.conf": "[Service]\nUser=a\n"},
		conflict: "b.service.d", refusal: "a running program's"},

	{name: "a list starts from the family's", format: "postgresql", disk: memory{pgMain: "shared_preload_libraries = 'a'\ninclude_dir 'conf.d'\n"}, file: pgSite,
		layer: `{"shared_preload_libraries": {"$append": ["b"]}}`, after: memory{pgSite: "shared_preload_libraries = 'a,b'\n"}},
	{name: "ALTER SYSTEM", format: "postgresql", disk: memory{"/etc/postgresql/postgresql.auto.conf": "WORK_MEM = 1MB\n"}, file: pgMain, layer: `{"work_mem": "8MB"}`,
		conflict: "auto.conf", refusal: "ALTER SYSTEM RESET"},

	{name: "another group of the server", format: "mysql", disk: memory{mysqlLate: "[mariadb-10.11]\nport = 1\n"}, file: mysqlMain, layer: `{"mysqld": {"port": 2}}`,
		conflict: mysqlLate, refusal: "another block"},
	{name: "a client's group", format: "mysql", disk: memory{mysqlLate: "[client]\nport = 1\n"}, file: mysqlMain, layer: `{"mysqld": {"port": 2}}`},
	{name: "a switch", format: "mysql", disk: memory{mysqlLate: "[mysqld]\nskip-ssl\n"}, file: mysqlMain, layer: `{"mysqld": {"ssl": true}}`,
		conflict: "another key", after: memory{mysqlLate: "[mysqld]\n#skip-ssl\n"}},
	{name: "a bare option is on", format: "mysql", disk: memory{mysqlLate: "[mysqld]\nssl\n"}, file: mysqlMain, layer: `{"mysqld": {"ssl": true}}`},

	{name: "a module's file is read through its link", format: "php", file: "/etc/php/8.2/mods-available/a.ini", layer: `{"precision": 2}`,
		disk:     memory{"/etc/php/8.2/fpm/conf.d/.a.ini": "-> /etc/php/8.2/mods-available/a.ini", "/etc/php/8.2/fpm/conf.d/z.ini": "precision = 1\n"},
		conflict: "z.ini", after: memory{"/etc/php/8.2/fpm/conf.d/z.ini": ";precision = 1\n"}},
	{name: "each file loads its own extensions", format: "php", disk: memory{"/etc/php.d/a.ini": "extension = a\n"}, file: "/etc/php.ini", layer: `{"extension": "b"}`},
	{name: "an empty value clears git's list", format: "git", disk: memory{"/etc/gitconfig": "[credential]\nhelper = a\n[include]\npath = b\n", "/etc/b": "[credential]\nhelper =\n"},
		file: "/etc/gitconfig", layer: `{"credential": {"helper": "a"}}`, conflict: "hides", after: memory{"/etc/b": "[credential]\nhelper =\nhelper = a\n"}},
	{name: "any line turns a flag on", format: "keyvalue", disk: memory{"/etc/security/pwquality.conf": "enforce_for_root = 0\n"},
		file: "/etc/security/pwquality.conf.d/a.conf", layer: `{"enforce_for_root": true}`},
	{name: "a flag is off only with no line", format: "keyvalue", disk: memory{"/etc/security/pwquality.conf.d/.a.conf": "enforce_for_root\n"},
		file: "/etc/security/pwquality.conf", layer: `{"enforce_for_root": false}`,
		conflict: "still sets", after: memory{"/etc/security/pwquality.conf.d/.a.conf": "#enforce_for_root\n"}},

	{name: "a drop-in extends", format: "shell", disk: memory{grubMain: "A=\"a\"\n"}, file: grubSite, layer: `{"A": {"$append": ["b"]}}`,
		after: memory{grubSite: "A=\"$A b\"\n"}},
	{name: "yes is not true to a shell", format: "shell", disk: memory{grubSite: "A=yes\n"}, file: grubMain, layer: `{"A": true}`,
		conflict: grubSite, after: memory{grubSite: "#A=yes\n"}},
	{name: "an item leaves the line that holds it", format: "shell", disk: memory{grubMain: "A=\"a b\"\nA=\"$A c\"\n"}, file: grubSite,
		layer: `{"A": {"$remove": ["a"]}}`, conflict: "line 1", after: memory{grubMain: "A=\"b\"\nA=\"$A c\"\n"}},
	{name: "an item from another variable", format: "shell", disk: memory{grubMain: "B=a\nA=\"$B c\"\n"}, file: grubSite,
		layer: `{"A": {"$remove": ["a"]}}`, conflict: "line 2", refusal: "another variable"},
	{name: "the last of a name counts", format: "shell", disk: memory{grubSite: "A=\"x=1 x=0\"\n"}, file: grubMain,
		layer: `{"A": {"$by": "=", "$merge": ["x=1"]}}`, conflict: grubSite, after: memory{grubSite: "A=\"x=1\"\n"}},
	{name: "later code", format: "shell", disk: memory{grubSite: "if true; then A=a; fi\n"}, file: grubMain,
		layer: `{"A": {"$remove": ["a"]}}`, conflict: "has code", refusal: "has code"},

	{name: "a later line sets the list anew", format: "sudoers", disk: sudoersWith("Defaults env_keep = A\n"), file: sudoMain,
		layer: `{"Defaults": {"env_keep": {"$append": ["B"]}}}`, conflict: "hides an item", after: memory{sudoLate: "Defaults env_keep = \"A B\"\n"}},
	{name: "a later line takes an item away", format: "sudoers", disk: sudoersWith("Defaults env_keep -= \"A B\"\n"), file: sudoMain,
		layer: `{"Defaults": {"env_keep": {"$append": ["B"]}}}`, conflict: "hides an item", after: memory{sudoLate: "Defaults env_keep -= \"A\"\n"}},
	{name: "a later line adds what was taken away", format: "sudoers", disk: sudoersWith("Defaults use_pty, env_keep += A\n"), file: sudoMain,
		layer: `{"Defaults": {"env_keep-": "A"}}`, conflict: "holds an item", after: memory{sudoLate: "Defaults use_pty\n"}},
	{name: "a later line turns an option off", format: "sudoers", disk: sudoersWith("Defaults !use_pty\n"), file: sudoMain,
		layer: `{"Defaults": {"use_pty": true}}`, conflict: sudoLate, after: memory{sudoLate: "#Defaults !use_pty\n"}},
	{name: "later lines undo each other", format: "sudoers", disk: sudoersWith("Defaults env_keep -= A\nDefaults env_keep += A\n"), file: sudoMain,
		layer: `{"Defaults": {"env_keep": ["A"]}}`},
	{name: "rules only add up", format: "sudoers", disk: sudoersWith("ann ALL = ALL\n"), file: sudoMain, layer: `{"rules": ["bob ALL = ALL"]}`},
	{name: "a removed rule", format: "sudoers", disk: sudoersWith("ann  ALL=(ALL) ALL\n"), file: sudoMain, layer: `{"rules": {"$remove": ["ann ALL = (ALL) ALL"]}}`,
		conflict: "holds an item", after: memory{sudoLate: "#ann  ALL=(ALL) ALL\n"}},
	{name: "a module stays on the blacklist", format: "modprobe", disk: memory{"/etc/modprobe.d/a.conf": "blacklist a-b\nblacklist c\n"}, file: "/etc/modprobe.d/b.conf",
		layer: `{"blacklist a_b": false, "blacklist c": true}`, conflict: "still sets", after: memory{"/etc/modprobe.d/a.conf": "#blacklist a-b\nblacklist c\n"}},
	{name: "two rows undo both types", format: "limits", disk: memory{limitsLate: "* soft core 1\nann hard core 1\n* hard core 1\n"}, file: limitsMain,
		layer:    `{"$merge": [{"domain": "*", "type": "-", "item": "core", "value": 0}]}`,
		conflict: limitsLate, after: memory{limitsLate: "#* soft core 1\nann hard core 1\n#* hard core 1\n"}},
	{name: "both types and then one", format: "limits", disk: memory{}, file: limitsMain,
		layer: `{"$merge": [{"domain": "*", "type": "-", "item": "core", "value": 1}, {"domain": "*", "type": "soft", "item": "core", "value": 0}]}`},
}

func TestFamilyRules(t *testing.T) {
	for _, c := range familyCases {
		t.Run(c.name, func(t *testing.T) {
			says := func(what, got, want string) {
				t.Helper()
				if (got == "") != (want == "") || !strings.Contains(got, want) || strings.Contains(got, "hunter2") {
					t.Errorf("the %s is %q, want %q", what, got, want)
				}
			}
			disk := maps.Clone(c.disk)
			family, result := disk.edit(t, c.format, c.file, c.layer)
			says("warning", strings.Join(result.Warnings, "\n"), c.warns)
			conflicts, _ := family.Conflicts()
			says("conflict", cmp.Or(conflicts...), c.conflict)
			want := maps.Clone(disk)
			maps.Copy(want, c.after)
			repairs, err := family.Resolve()
			says("refusal", cmp.Or(err, errors.New("")).Error(), c.refusal)
			for _, repair := range repairs {
				disk[repair.Path] = repair.Content
			}
			if !maps.Equal(disk, want) {
				t.Errorf("the files are\n%q, want\n%q", disk, want)
			}
			if err != nil {
				return
			}
			family, _ = disk.edit(t, c.format, c.file, c.layer)
			if conflicts, err := family.Conflicts(); conflicts != nil || err != nil || !maps.Equal(disk, want) {
				t.Errorf("a second run gives %q, %v and %q", conflicts, err, disk)
			}
		})
	}
}

func TestFamilyCountsAllKeys(t *testing.T) {
	for _, allKeys := range []bool{false, true} {
		disk := sshdWith("Banner /a\nAllowUsers a\n")
		disk[sshdSite] = "Banner /b\nAllowUsers b\n"
		family := NewFamily(Request{Format: "sshd", Filename: sshdSite, Content: disk[sshdSite]}, disk)
		family.AllKeys = allKeys
		if _, err := family.Render(); err != nil {
			t.Fatal(err)
		}
		if conflicts, err := family.Conflicts(); err != nil || (len(conflicts) == 1) != allKeys {
			t.Errorf("with AllKeys %t the conflicts are %q, %v", allKeys, conflicts, err)
		}
	}
}

func TestFamilyKeepsWhatItsBatchAsksFor(t *testing.T) {
	disk := sshdWith("")
	first, _ := disk.edit(t, "sshd", sshdImage, `{"Banner": "/a"}`)
	second, _ := disk.edit(t, "sshd", sshdSite, `{"Banner": "/b"}`)
	if _, err := second.Resolve(first, second); err == nil || !strings.Contains(err.Error(), "make the two agree") {
		t.Errorf("got %v", err)
	}
}

func TestCacheIsForEachMember(t *testing.T) {
	const linked = "/etc/ssh/linked.conf"
	disk := sshdWith("Banner /a\n")
	disk[sshdSite], disk[linked] = "-> "+linked, "Banner /b\nMatch all\nPermitTTY no\n"
	cache := NewCache(disk, nil)
	conflict := func(file, layer, want string) {
		t.Helper()
		family := cache.NewFamily(Request{Format: "sshd", Filename: file, Content: disk[file], Overrides: parseJSON(layer)})
		result, err := family.Render()
		if result.Content != disk[file] {
			disk[file] = result.Content
			cache.Forget()
		}
		conflicts, unreadable := family.Conflicts()
		if got := cmp.Or(conflicts...); err != nil || unreadable != nil || (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s with %s: got %q, %v and %v, want %q", file, layer, got, err, unreadable, want)
		}
	}
	conflict(sshdImage, `{"Banner": "/a"}`, "")
	conflict(linked, `{"Banner": "/b"}`, sshdImage)
	conflict(sshdImage, `{"PermitTTY": true}`, sshdSite)
	conflict(linked, `{"PermitTTY": true}`, linked)
	conflict(sshdImage, `{"Banner": "/b"}`, "")
	conflict(linked, `{"Banner": "/b"}`, "")
}

func TestFamilyEffective(t *testing.T) {
	disk := sshdWith("# why\npasswordauthentication yes\nAllowUsers old ops\n")
	family, _ := disk.edit(t, "sshd", sshdSite, `{"PasswordAuthentication": false, "Port": 22}`)
	effective, err := family.Effective(value.Value{})
	if want := `{"PasswordAuthentication": "yes", "AllowUsers": ["old", "ops"], "Port": ["22"]}`; err != nil || show(effective.Data) != want {
		t.Fatalf("got %s, %v", show(effective.Data), err)
	}
	if source := effective.Sources[0]; source.File != sshdImage || source.Line != 2 {
		t.Errorf("the first source is %v", source)
	}
	_, err = family.Effective(parseJSON(`{"properties": {"PasswordAuthentication": {"const": "no"}}}`))
	if err == nil || !strings.Contains(err.Error(), sshdImage) {
		t.Errorf("the audit gives %v", err)
	}
}

func TestSourcesOfEqualFiles(t *testing.T) {
	family, _ := sshdWith("Port 5\n").edit(t, "sshd", sshdSite, `{"Port": 5}`)
	effective, err := family.Effective(value.Value{})
	if sources := effective.Sources; err != nil || len(sources) != 2 || sources[0].File != sshdImage || sources[1].File != sshdSite {
		t.Errorf("got %v, %v", sources, err)
	}
}

func TestFamilyEffectiveWarnsOfCode(t *testing.T) {
	family, _ := memory{grubSite: "if true; then A=b; fi\n"}.edit(t, "shell", grubMain, `{"A": "a"}`)
	if effective, err := family.Effective(value.Value{}); err != nil || !strings.Contains(effective.Warning, grubSite+", line 1, has code") {
		t.Errorf("got %q, %v", effective.Warning, err)
	}
}
