//go:build boot

package boottest

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/internal/testtool"
)

type (
	object = map[string]any
	list   = []any
)

const (
	example = "../../examples/harden-image/expected/user-data"
	secret  = "hunter2-of-the-guest"
	awkward = "it's \"é\" $(false) `false` ${HOME} \\ {{ a }} # 😀"
)

func TestBoot(t *testing.T) {
	binary := testtool.Build(t, "./ansible-module", "-ldflags=-s -w")
	for name, test := range map[string]func(*testing.T, product){"Debian": testDebian, "SELinux": testSELinux} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, product{t, binary})
		})
	}
}

// product is the binary, which both renders the userdata and carries out its edits.
type product struct {
	t    *testing.T
	path string
}

// seed returns one that holds the binary, and the argument that names it.
func (p product) seed(probe string) (s seed, inlayBinary object) {
	s, content := newSeed(p.t, probe), read(p.t, p.path)
	s.write("inlay", content)
	s.write("secret", secret+"\n")
	return s, object{"amd64": object{"url": "file:///media/seed/inlay", "sha256": fmt.Sprintf("%x", sha256.Sum256([]byte(content)))}}
}

// render returns the bytes to boot, and fails unless there are this many warnings.
func (p product) render(arguments object, warnings int) string {
	p.t.Helper()
	request, err := json.Marshal(object{"userdata": arguments})
	check(p.t, err)
	command := exec.Command(p.path)
	command.Stdin = strings.NewReader(string(request))
	var reply struct {
		Base64   []byte
		Warnings []string
	}
	check(p.t, json.Unmarshal([]byte(run(p.t, command)), &reply))
	if len(reply.Warnings) != warnings {
		p.t.Fatalf("want %d warnings, got %q", warnings, reply.Warnings)
	}
	return string(reply.Base64)
}

// step is a command that logs its name, with what the boot has done by then.
func step(name string) string { return "sh /media/seed/common.sh step " + name }

func script(name string) string { return "#!/bin/sh\n" + step(name) + "\n" }

func testDebian(t *testing.T, p product) {
	s, inlayBinary := p.seed("debian.sh")
	s.addPackage()
	s.write("user-data", p.render(object{
		"gzip": true,
		"content": "## template: jinja\nhostname: {{ v1.instance_id }}\nusers: [default, {name: app, groups: [adm]}]\n" +
			"ssh_pwauth: true\nwrite_files:\n- {path: /srv/merged, content: old, permissions: 0640}\nruncmd: [" + step("runcmd") + "]\n",
		"config_overrides": object{
			"bootcmd":  list{step("bootcmd")},
			"packages": list{"/media/seed/demo.deb"},
			"users":    list{object{"name": "app", "groups": list{"video"}}},
			"runcmd":   list{`echo "{{ v1["instance_id"] }} {{ "{{" }}.Names}} ${VALUE-unset}" >/srv/runcmd`},
		},
		"files": object{
			"/srv/early":    object{"content": awkward},
			"/srv/deferred": object{"content": "a", "defer": true, "owner": "app:app"},
			"/srv/merged":   object{"content": "new"},
			"/srv/app.yaml": object{"config_type": "yaml", "content": "token: {{ a }}\n", "vars": object{"a": secret + ": b"}, "permissions": "0600"},
			// An image may hold a drop-in like this, which beats the main file.
			"/etc/ssh/sshd_config.d/50-image.conf": object{"content": "MaxAuthTries 9\nLoginGraceTime 777\n"},
			// These four are warned of.
			"/srv/closed":       object{"content": "a", "permissions": "0000"},
			"/srv/setuid":       object{"content": "a", "permissions": "4755"},
			"/etc/sudoers":      object{"content": "# more\n", "append": true},
			"/home/app/.config": object{"content": "a"},
		},
		"inlay_binary": inlayBinary,
		"edits": object{
			"/etc/demo.ini": object{
				"config_overrides": object{"demo": object{"password": secret}},
				"mode":             "0640", "group": "app", "backup": true,
				"validate": "sh /media/seed/common.sh look_for_secret during %s",
			},
			"/srv/new/app.json": object{"create": true, "config_overrides": object{"value": awkward}},
			"/srv/absent.yaml":  object{"skip_missing": true, "config_overrides": object{"a": 1}},
			"by pattern":        object{"glob": "/srv/*.yaml", "config_overrides": object{"edited": true}},
		},
		"script":     list{step("script"), `printf %s "$VALUE" >/srv/script`, "exit", step("after-exit")},
		"script_env": object{"VALUE": awkward, "TOKEN": secret},
		"parts": list{
			object{"content": script("z.sh"), "filename": "z.sh"},
			object{"content": script("part") + "echo é ${VALUE-unset} >/srv/part\n"},
			object{"content": script("a.sh"), "filename": "a.sh"},
			object{"content": "#cloud-boothook\n" + script("boothook")},
			object{"content": "#cloud-boothook\n" + step("bare-boothook")}, // warned of too
			object{"content": read(t, example)},
		},
	}, 5))
	s.write("refused/user-data", p.render(object{
		"edits": object{
			"/etc/demo.ini":        object{"config_overrides": object{"demo": object{"port": 1}}},
			"/etc/ssh/sshd_config": object{"config_overrides": object{"Ciphers": secret}, "validate": "sshd -t -f %s"},
		},
		"script": list{"echo ran >/srv/after-failure"},
		// These two are warned of, and would spoil the status of the first boot.
		"parts": list{object{"content": "#!/bin/bash -euo pipefail\necho ran too >>/srv/after-failure\n"}},
		"files": object{
			"/srv/by-number/a": object{"content": "a", "defer": true, "owner": "1000"},
			"/srv/by-number/b": object{"content": "b", "defer": true},
		},
	}, 2))
	r := s.boot("")

	t.Run("the boot is clean, with no network device", func(t *testing.T) {
		r.has(t, "outcome", "status: done")
		r.equal(t, "devices", "lo\n")
	})
	t.Run("order", func(t *testing.T) {
		const all = " files user package deferred edits\n"
		r.equal(t, "order", "boothook:\nbootcmd:\npackage: files user package\na.sh:"+all+"script:"+all+"part:"+all+"runcmd:"+all+"z.sh:"+all)
		r.equal(t, "order-of-a-later-boot", "boothook:"+all+"bootcmd:"+all)
	})
	t.Run("the document", func(t *testing.T) {
		r.equal(t, "name", "i-123\n")
		r.equal(t, "groups", "app adm video\n")
		r.equal(t, "srv/merged", "new")
		r.equal(t, "srv/app.yaml", `token: "`+secret+`: b"`+"\nedited: true\n")
		r.has(t, "modes", "/srv/merged 640 root:root\n", "/srv/deferred 644 app:app\n", "/srv/app.yaml 600 root:root\n")
	})
	t.Run("values arrive as text, and only where they should", func(t *testing.T) {
		r.equal(t, "srv/early", awkward)
		r.equal(t, "srv/script", awkward)
		r.equal(t, "srv/runcmd", "i-123 {{.Names}} unset\n")
		r.equal(t, "srv/part", "é unset\n")
		var created struct{ Value string }
		if err := json.Unmarshal([]byte(r.get(t, "srv/new/app.json")), &created); err != nil || created.Value != awkward {
			t.Errorf("the new file holds %q (%v)", created.Value, err)
		}
	})
	t.Run("what is warned of goes wrong", func(t *testing.T) {
		r.has(t, "modes", "/srv/closed 644 ", "/srv/setuid 755 ", "/etc/sudoers 644 ", "/home/app 755 root:root\n")
		r.equal(t, "by-number", "a\n")
		r.equal(t, "after-failure", "ran\n")
	})
	t.Run("a bare octal mode works, but is logged as invalid", func(t *testing.T) {
		r.has(t, "modes", "/srv/merged 640 ")
		r.has(t, "complaints", "Invalid cloud-config")
	})
	t.Run("the edits are in force", func(t *testing.T) {
		r.has(t, "sshd-values", "\nmaxauthtries 3\n", "\npasswordauthentication no\n", "\nx11forwarding no\n", "\nlogingracetime 777\n")
		r.equal(t, "login", "logged in\n")
		r.has(t, "shm", "nodev", "nosuid", "noexec")
		r.equal(t, "demo.ini", "; Of the package.\n[demo]\nport = 80\npassword = "+secret+"\n")
		r.has(t, "modes", "/etc/demo.ini 640 root:app\n", "/srv/new/app.json 644 root:root\n", "/usr/local/bin/inlay 755 root:root\n")
		if _, found := r["srv/absent.yaml"]; found {
			t.Error("skip_missing made a file")
		}
	})
	t.Run("the other lines are whole", func(t *testing.T) {
		r.differs(t, "sshd_config", "-X11Forwarding yes", "+MaxAuthTries 3", "+PasswordAuthentication no", "+X11Forwarding no")
		r.differs(t, "login.defs", "-UMASK 022", "+UMASK 027")
		r.differs(t, "fstab", "+tmpfs /dev/shm tmpfs nodev,nosuid,noexec 0 0")
		r.differs(t, "journald.conf", "+SystemMaxUse="+strings.TrimSpace(r.get(t, "twentieth"))+"M")
	})
	t.Run("no secret is readable by other users", func(t *testing.T) {
		// The search finds the one file that the probe leaves open for it.
		for _, name := range []string{"secret-during", "secret-after", "secret-after-failure"} {
			r.equal(t, name, "/var/tmp/control\n")
		}
		if strings.Contains(r.get(t, "console")+r.get(t, "refused/output"), secret) {
			t.Error("the console or the boot's output shows the secret")
		}
		r.has(t, "refused/reply", secret) // sshd quoted it, into the private file
	})
	t.Run("a failed validate changes nothing", func(t *testing.T) {
		r.failed(t, "refused", "failed to validate the new content of /etc/ssh/sshd_config")
		r.has(t, "after-failure", "ran\n")
	})
}

func testSELinux(t *testing.T, p product) {
	s, inlayBinary := p.seed("selinux.sh")
	s.write("user-data", p.render(object{
		"content":      read(t, example),
		"inlay_binary": inlayBinary,
		// Neither the policy nor the folder would give this label again.
		"config_overrides": object{"bootcmd": list{"chcon -t net_conf_t /etc/login.defs"}},
		"edits": object{
			"/etc/hosts.deny": object{"config_type": "lines", "config_overrides": object{"$append": list{"fingerd: ALL"}}},
			"/etc/ethers":     object{"config_type": "lines", "create": true, "config_overrides": list{"02:00:00:00:00:01 a"}},
			"/etc/named.ini":  object{"create": true, "setype": "locale_t", "config_overrides": object{"a": object{"b": 1}}},
		},
	}, 0))
	wrong := object{"url": "file:///media/seed/other", "sha256": strings.Repeat("0", 64)}
	s.write("other", "#!/bin/sh\necho ran >/etc/other-ran\n")
	s.write("mismatch/user-data", p.render(object{
		"inlay_binary": object{"amd64": wrong},
		"edits":        object{"/etc/ssh/sshd_config": object{"config_overrides": object{"MaxAuthTries": 5}}},
	}, 0))
	r := s.boot("security=selinux enforcing=1")

	t.Run("the boot is clean, and enforcing", func(t *testing.T) {
		r.has(t, "outcome", "status: done")
		r.equal(t, "complaints", "")
		r.equal(t, "mode", "Enforcing\n")
	})
	t.Run("an edit keeps the label", func(t *testing.T) {
		r.has(t, "labels", "/etc/ssh/sshd_config system_u:object_r:etc_t:s0\n", "/etc/login.defs system_u:object_r:net_conf_t:s0\n",
			"/etc/hosts.deny system_u:object_r:net_conf_t:s0\n")
		r.differs(t, "login.defs", "-UMASK 022", "+UMASK 027")
		r.differs(t, "hosts.deny", "+fingerd: ALL")
	})
	t.Run("a new file gets the policy's label, or the one that is named", func(t *testing.T) {
		r.has(t, "labels", "/etc system_u:object_r:etc_t:s0\n", "/etc/ethers system_u:object_r:net_conf_t:s0\n",
			"/etc/named.ini system_u:object_r:locale_t:s0\n", "/usr/local/bin/inlay system_u:object_r:bin_t:s0\n")
	})
	t.Run("sshd starts again, confined", func(t *testing.T) {
		r.has(t, "sshd-values", "\nmaxauthtries 3\n")
		r.has(t, "sshd-domain", ":sshd_t:")
		r.equal(t, "login", "logged in\n")
	})
	t.Run("a wrong checksum changes nothing", func(t *testing.T) {
		r.failed(t, "mismatch", "the checksum is wrong")
	})
}

// addPackage adds demo.deb, which ships /etc/demo.ini.
func (s seed) addPackage() {
	source := seed{s.t, s.t.TempDir()}
	source.write("DEBIAN/control", "Package: demo\nVersion: 1\nArchitecture: all\nMaintainer: nobody\nDescription: a file to edit\n")
	source.write("DEBIAN/postinst", script("package"))
	source.write("etc/demo.ini", "; Of the package.\n[demo]\nport = 80\n")
	run(s.t, exec.Command("dpkg-deb", "--root-owner-group", "-Zgzip", "--build", source.dir, s.dir+"/demo.deb"))
}

// differs checks every line that a file of the image lost or gained, whatever its spacing.
func (r report) differs(t *testing.T, name string, want ...string) {
	t.Helper()
	var got []string
	for line := range strings.Lines(r.get(t, name+".diff")) {
		got = append(got, strings.Join(strings.Fields(line), " "))
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("%s differs by %q, want %q", name, got, want)
	}
}

// failed checks a later run of cloud-init, on the userdata in a folder of the seed.
func (r report) failed(t *testing.T, folder, message string) {
	t.Helper()
	r.has(t, folder+"/status", "status: error", "failures (00-inlay")
	r.has(t, folder+"/output", "inlay: ", message)
	r.has(t, folder+"/before", "/etc/ssh/sshd_config\n", "/usr/local/bin/inlay\n")
	r.equal(t, folder+"/after", r.get(t, folder+"/before"))
}
