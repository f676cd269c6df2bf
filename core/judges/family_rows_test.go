package judges

import (
	"strings"
	"testing"

	"github.com/inlay-config/inlay/internal/testtool"
)

var modprobeKeys = []familyKey{
	{name: "install a_b", spelling: "install a-b", values: paths},
	{name: "remove a_b", values: paths},
	{name: "options a_b", spelling: "options a-b", shape: addsUp, separator: " ", values: []string{"A=1", "A=2", "B=1", "C=1"}},
}

var modprobeFamily = program{
	name: "modprobe", format: "modprobe", line: "KEY VALUE", keys: modprobeKeys, needsLF: true,
	members: []member{
		{path: "/etc/modprobe.d/50-same.conf", always: true, isTarget: true},
		{path: "/etc/modprobe.d/10-early.conf", isTarget: true},
		{path: "/etc/modprobe.d/60-link.conf", link: "/etc/linked.conf"},
		{path: "/etc/modprobe.d/70-masked.conf", link: "/dev/null"},
		{path: "/etc/modprobe.d/9-late.conf", isTarget: true},
		{path: "/etc/modprobe.d/README", isTarget: true},
		{path: "/etc/modprobe.d/.hidden.conf"},
		{path: "/etc/linked.conf", always: true},
		{path: "/run/modprobe.d/30-run.conf"},
		{path: "/usr/lib/modprobe.d/30-run.conf"},
		{path: "/usr/lib/modprobe.d/50-same.conf", always: true},
		{path: "/usr/lib/modprobe.d/70-masked.conf"},
	},
	read: func(s scratch) (settings, error) {
		output, err := s.shell(withVendorFolder("modprobe.d")+`bash -c "$1" - "$2"`, asModprobe, kmod(s.T))
		return atTop(modprobeSettings(output)), err
	},
}

func atTop(read settings) settings {
	found := settings{}
	for name, values := range read {
		found[">"+name] = values
	}
	return found
}

// Each is a hard limit, since one would cut a soft limit short.
var limitsKeys = []familyKey{
	{name: "sshd hard msgqueue", spelling: "sshd - msgqueue", values: numbers},
	{name: "* hard sigpending", spelling: "* - sigpending", values: numbers},
}

var limitsFamily = program{
	name: "limits", format: "limits", line: "KEY VALUE", keys: limitsKeys, columns: []string{"domain", "type", "item", "value"},
	members: []member{
		{path: "/etc/security/limits.conf", always: true, isTarget: true},
		{path: "/etc/security/limits.d/10-early.conf", isTarget: true},
		{path: "/etc/security/limits.d/60-link.conf", link: "/etc/linked.conf"},
		{path: "/etc/security/limits.d/9-late.conf", isTarget: true},
		{path: "/etc/security/limits.d/B.conf", isTarget: true},
		{path: "/etc/security/limits.d/a.conf", isTarget: true},
		{path: "/etc/security/limits.d/.hidden.conf"},
		{path: "/etc/security/limits.d/z.txt", isTarget: true},
		{path: "/etc/linked.conf", always: true},
	},
	read: func(s scratch) (settings, error) {
		const script = `mount -n -t tmpfs tmpfs /run; echo session required pam_limits.so >/run/judged; "$1" -IS -c "$2"`
		const code = `import ctypes as c, resource as r
pam, handle = c.CDLL("libpam.so.0", c.RTLD_GLOBAL), c.c_void_p()
pam.pam_start_confdir(b"judged", b"sshd", (c.c_void_p * 2)(), b"/run", c.byref(handle))
assert pam.pam_open_session(handle, 0) == 0
print(f"sshd hard msgqueue={r.getrlimit(r.RLIMIT_MSGQUEUE)[1]}\n* hard sigpending={r.getrlimit(r.RLIMIT_SIGPENDING)[1]}")`
		output, err := s.shell(script, testtool.Path(s, "rows-python"), code)
		return atTop(pairs(output, "\n", "=")), err
	},
}

var sudoersKeys = []familyKey{
	{name: "mailto", values: names},
	{name: "secure_path", shape: oneLine, separator: ":", values: paths},
	{name: "env_keep", shape: addsUp, separator: " ", values: names, operators: []string{"", "+", "+", "-"}},
}

var sudoersFamily = program{
	name: "sudoers", format: "sudoers", line: `BLOCK KEY="VALUE"`, keys: sudoersKeys, needsLF: true,
	blocks: []string{"Defaults", "Defaults:ann"}, otherBlocks: []string{"Defaults:bob"},
	members: []member{
		{path: "/etc/sudoers", always: true, isTarget: true, includes: []string{"Defaults>@includedir /etc/sudoers.d"}},
		{path: "/etc/sudoers.d/10-early", isTarget: true},
		{path: "/etc/sudoers.d/50-image", always: true, isTarget: true, includes: []string{"Defaults>#include ../nested.inc"}},
		{path: "/etc/sudoers.d/60-link", link: "/etc/linked"},
		{path: "/etc/sudoers.d/9-late", isTarget: true},
		{path: "/etc/sudoers.d/site.conf", isTarget: true},
		{path: "/etc/sudoers.d/old~"},
		{path: "/etc/nested.inc", always: true, isTarget: true},
		{path: "/etc/linked", always: true},
	},
	read: func(s scratch) (settings, error) {
		read, err := readSudoersFamily(s)
		found := settings{}
		for name, values := range read {
			if user, option, isBound := strings.Cut(name, " "); isBound {
				found["Defaults:"+user+">"+option] = values
			} else {
				found["Defaults>"+name] = values
			}
		}
		return found, err
	},
}

func readSudoersFamily(s scratch) (settings, error) {
	return sudoSettings(s.shell(`"$1" --config=/dev/null --output-format=json /etc/sudoers`, testtool.Path(s, "sudo")))
}

// TestAliasIsDefinedOnce gives a drop-in an alias that the main file has. sudo refuses the second, whatever its items.
func TestAliasIsDefinedOnce(t *testing.T) {
	t.Parallel()
	s := newScratch(t)
	for want, alias := range map[string]any{"ann": []string{"ann"}, "bob": "bob", "ann cy": object{"$append": []string{"cy"}}} {
		for _, conflicts := range []string{"ignore", "error", "resolve"} {
			s.hold(files{"/etc/sudoers": "User_Alias OPS = ann\nOPS ALL = ALL\n@includedir /etc/sudoers.d\n", "/etc/sudoers.d/.keep": ""})
			_, err := s.inlay(object{"path": "/etc/sudoers.d/site", "create": true, "conflicts": conflicts, "config_overrides": object{"User_Alias": object{"OPS": alias}}})
			found, complaint := readSudoersFamily(s)
			if (err != nil) != (conflicts == "error") || (complaint != nil) != (conflicts == "ignore") || conflicts == "resolve" && strings.Join(found["OPS"], " ") != want {
				t.Errorf("%s with %s: Inlay says %v, and sudo %q %v", asJSON(alias), conflicts, err, found["OPS"], complaint)
			}
		}
	}
}
