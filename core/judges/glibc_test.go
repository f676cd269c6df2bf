package judges

import (
	"slices"
	"strings"
	"testing"
)

var (
	libmount  = fstabJudge("libmount")
	getmntent = fstabJudge("getmntent")
)

func fstabJudge(name string) judge {
	numbers := []string{"0", "1", "2"}
	return judge{
		name: name, format: "fstab", read: boxed("libraries." + name), needsLF: name == "getmntent",
		sample: `# why
UUID=0a1b  /           ext4   errors=remount-ro  0  1
tmpfs	/tmp	tmpfs	nodev,size=1G
  /dev/vdb /srv/a\040b xfs defaults 0 2 # why
/dev/vdc /mnt auto ro,noauto 1
`,
		table: &table{kinds: [][]column{{
			{name: "src"}, {name: "path", form: "/*/x"}, {name: "fstype"}, {name: "opts", isList: true, joint: ","},
			{name: "dump", usual: numbers}, {name: "passno", usual: numbers},
		}}},
	}
}

// To glibc a shell ends at a blank or #, which other plain lists take as text.
var shells = judge{
	name: "shells", format: "lines", read: boxed("libraries.shells"), syntax: " \t\f#",
	sample: "# why\n/bin/sh\n  /bin/bash\n\n/usr/bin/zsh\n",
	table:  &table{kinds: [][]column{{{name: "line", form: "/bin/*"}}}, isBare: true},
}

var services = []string{"sss", "mdns4_minimal", "winbind"}

var nsswitch = judge{
	name: "nsswitch", format: "nsswitch", read: boxed("libraries.services"), needsLastNewline: true, fewRounds: true,
	sample: "# why\npasswd: first\ngroup:\tstays [NOTFOUND=return] too\npasswd:   one two\n  protocols:one\n#group: one\n",
	slots:  []slot{{path: "passwd", name: "passwd", kind: list}, {path: "protocols", name: "protocols", kind: list}},
	usual:  map[string][]string{"passwd": services, "protocols": services},
}

var resolv = judge{
	name: "resolv", format: "resolv", read: boxed("libraries.resolver"), needsLF: true,
	sample: "; why\nsearch first\nnameserver\t192.0.2.1 # why\nsearch one.example\ttwo.example\noptions timeout:3\noptions rotate\n",
	slots:  []slot{{path: "search", name: "search", kind: list}, {path: "nameserver", name: "nameserver", kind: list}},
	usual:  map[string][]string{"nameserver": {"192.0.2.2", "198.51.100.53", "203.0.113.9"}},
}

// glibc has 256 bytes for the domains to search. It leaves out those that do not fit, but aborts if the ones before them fill no more than 56.
func TestLongestSearchDomain(t *testing.T) {
	for length, isTaken := range map[int]bool{199: true, 200: false} {
		domains := []string{strings.Repeat("a", 55), strings.Repeat("b", length)}
		_, err := resolv.render("", edit{"search", listOf(domains)})
		got := resolv.read(t, []file{{text: "search " + strings.Join(domains, " ") + "\n"}})[0]
		if (err == nil) != isTaken || slices.Equal(got.Settings["search"], domains) != isTaken || (got.Complaint == "") != isTaken {
			t.Errorf("%d bytes: Inlay gives %v, and glibc %v", length, err, got)
		}
	}
}

func TestServicesAfterAHashAreAsked(t *testing.T) {
	got := nsswitch.read(t, []file{{text: "passwd: one # two\n", names: []string{"passwd"}}})[0]
	if !slices.Contains(got.Settings["passwd"], "two") {
		t.Errorf("got %v", got)
	}
}
