package userdata_test

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/userdata"
	"github.com/inlay-config/inlay/internal/testtool"
)

// image is a folder that stands for a machine: its PATH, /usr/local/bin and /var/log.
type image struct {
	*testing.T
	dir, shell string
}

// newImage returns an x86_64 machine whose programs log their command lines, and whose sleep takes no time.
func newImage(t *testing.T, shell string, programs map[string]string) image {
	m := image{t, t.TempDir(), shell}
	for _, name := range []string{"cat", "chmod", "mkdir", "mv", "rm", "sha256sum"} {
		found, err := exec.LookPath(name)
		if err != nil {
			testtool.Lacks(t, "needs "+name)
		}
		m.program(name, found)
	}
	m.program("sleep", "/bin/sh -c :")
	m.program("uname", "/bin/sh -c 'echo x86_64'")
	for name, command := range programs {
		m.program(name, command)
	}
	return m
}

func (m image) program(name, command string) {
	m.write("path/"+name, fmt.Sprintf("#!/bin/sh\necho %s \"$@\" >>%s/commands\nPATH='%s' exec %s \"$@\"\n", name, m.dir, os.Getenv("PATH"), command))
}

func (m image) write(name, text string) {
	m.Helper()
	file := filepath.Join(m.dir, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		m.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o755); err != nil {
		m.Fatal(err)
	}
}

func (m image) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(m.dir, name))
	return string(text)
}

func stubOf(t *testing.T, r request) string {
	_, script, _ := strings.Cut(render(t, r).Content, "filename=\"00-inlay\"\r\n\r\n")
	script, _, _ = strings.Cut(script, "\r\n")
	return script
}

// run returns what the request's stub prints, and whether it succeeds.
func (m image) run(r request) (string, bool) {
	m.write("stub", strings.NewReplacer("=/usr/local/bin", "="+m.dir+"/bin", "=/var/log", "="+m.dir).Replace(stubOf(m.T, r)))
	words := append(strings.Fields(m.shell), "-c", `PATH=$HOME/path && . "$HOME/stub"`)
	command := exec.Command(words[0], words[1:]...)
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + m.dir}
	output, err := command.CombinedOutput()
	return string(output), err == nil
}

func (m image) succeeds(r request) {
	m.Helper()
	if output, ok := m.run(r); !ok {
		m.Fatalf("the stub fails: %s", output)
	}
}

func (m image) fails(r request, want string) {
	m.Helper()
	if output, ok := m.run(r); ok || !strings.Contains(output, want) || strings.Contains(output, secret) {
		m.Errorf("success: %v, with the output %q; want a failure that says %q, and no value", ok, output, want)
	}
}

func (m image) installed() []string {
	names, _ := filepath.Glob(m.dir + "/bin/*")
	for i := range names {
		names[i] = filepath.Base(names[i])
	}
	return names
}

// witness stands for the binary where only its download is at stake. It shows that it ran.
const witness = "#!/bin/sh\necho ran >\"$HOME/ran\"\n"

func withBinary(url, content string) request {
	r := binary("amd64", url, fmt.Sprintf("%x", sha256.Sum256([]byte(content))))
	r.Edits = edit("/a.ini", userdata.Edit{}).Edits
	return r
}

func TestTheStubDownloads(t *testing.T) {
	const query = "?a=[1]&b={c,d}&e='$(f)'&g=" + secret
	for name, programs := range map[string]map[string]string{
		"curl":    {"curl": testtool.Path(t, "curl")},
		"wget":    {"wget": testtool.Path(t, "wget")},
		"busybox": {"wget": testtool.Path(t, "busybox") + " wget", "sha256sum": testtool.Path(t, "busybox") + " sha256sum"},
	} {
		t.Run(name, func(t *testing.T) {
			var calls atomic.Int32
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				switch {
				case r.URL.Path == "/moved" && r.URL.Query().Get("e") == "'$(f)'" && r.URL.Query().Get("b") == "{c,d}":
					http.Redirect(w, r, "/inlay", http.StatusFound)
				case calls.Add(1) == 1 || r.URL.Path != "/inlay":
					http.Error(w, witness, http.StatusServiceUnavailable)
				case calls.Load() == 2:
					fmt.Fprint(w, witness[:9])
				default:
					fmt.Fprint(w, witness)
				}
			}))
			defer server.Close()
			m := newImage(t, testtool.Path(t, "dash"), programs)
			r := withBinary(server.URL+"/moved"+query, witness)
			m.succeeds(r)
			equal(t, []string{m.read("bin/inlay"), m.read("ran")}, []string{witness, "ran\n"})
			equal(t, strings.Contains(m.read("commands"), secret), name == "busybox")
			m.succeeds(r)
			equal(t, calls.Load(), 3) // after an error and a short file, and never once it is there

			m = newImage(t, testtool.Path(t, "dash"), programs)
			m.program("inlay", m.dir+"/own")
			m.write("own", witness)
			m.fails(withBinary(server.URL+"/inlay"+query, "another"), "the checksum is wrong")
			m.fails(withBinary(server.URL+"/absent"+query, witness), "the download failed")
			equal(t, calls.Load(), 13)
			equal(t, m.installed(), nil)
			equal(t, m.read("ran"), "")
		})
	}
}

func TestTheStubSaysWhatIsMissing(t *testing.T) {
	m := newImage(t, testtool.Path(t, "dash"), nil)
	m.fails(edit("/a.ini", userdata.Edit{}), "set inlay_binary")
	m.fails(binary("arm64", "file:///a", anySum), "set inlay_binary, with an entry for its architecture (x86_64)")
	m.fails(binary("amd64", "https://inlay.invalid/a", anySum), "curl and wget are missing")
	m.fails(binary("amd64", "file://"+m.dir+"/absent", anySum), "the download failed")
	// Not even root can write through a link that leads nowhere.
	if err := cmp.Or(os.Remove(m.dir+"/bin"), os.Symlink("absent", m.dir+"/bin")); err != nil {
		t.Fatal(err)
	}
	m.fails(binary("amd64", "file:///a", anySum), "is read-only; put inlay in the image")
	if err := os.Remove(m.dir + "/path/sha256sum"); err != nil {
		t.Fatal(err)
	}
	m.fails(binary("amd64", "file:///a", anySum), "sha256sum is missing")
}

func TestTheStubPicksTheMachinesBinary(t *testing.T) {
	for machine, want := range map[string]string{"x86_64": "amd64", "aarch64": "arm64", "armv7l": "arm", "ppc64le": "ppc64le", "s390x": "s390x"} {
		m := newImage(t, testtool.Path(t, "dash"), map[string]string{"uname": "/bin/sh -c 'echo " + machine + "'"})
		r := request{InlayBinary: map[string]userdata.Binary{}}
		for _, name := range []string{"amd64", "arm", "arm64", "ppc64le", "s390x"} {
			m.write(name, name)
			r.InlayBinary[name] = withBinary("file://"+m.dir+"/"+name, name).InlayBinary["amd64"]
		}
		m.succeeds(r)
		equal(t, m.read("bin/inlay"), want)
	}
}

func TestTheStubEditsWithTheImagesOwnBinary(t *testing.T) {
	const awkward = "hunter2 'é😀' \"$(a)\" `b` \\\nEDITS\n]}\n"
	inlay := testtool.Build(t, "./ansible-module")
	for name, shell := range map[string]string{"dash": testtool.Path(t, "dash"), "bash": "bash --posix", "busybox": testtool.Path(t, "busybox") + " sh"} {
		t.Run(name, func(t *testing.T) {
			m := newImage(t, shell, map[string]string{"inlay": inlay})
			m.write("inlay-edits.json", "An open file, from an earlier boot.")
			m.write("a.toml", "# Kept.\nrate = 0.5\n")
			m.write("etc/ssh/sshd_config", "Include /etc/ssh/first\n")
			m.write("etc/ssh/first", "MaxAuthTries 9\n")
			r := request{Edits: map[string]userdata.Edit{
				m.dir + "/a.toml": {Overrides: data(`{"rate": 1}`), Options: core.Options{KeepFloats: true}},
				m.dir + "/b.json": {Create: true, Overrides: data(fmt.Sprintf(`{"a": %q}`, awkward)), Validate: `sh -c 'cat "$0"; exit 3' %s`},
			}}
			m.fails(r, "failed to validate the new content of "+m.dir+"/b.json")
			equal(t, m.read("a.toml")+m.read("b.json"), "# Kept.\nrate = 0.5\n")
			log, err := os.Stat(m.dir + "/inlay-edits.json")
			if err != nil || log.Mode() != 0o600 || !strings.Contains(m.read("inlay-edits.json"), secret) {
				t.Errorf("the reply is not whole and private: %v, %v", log, err)
			}

			r.Edits[m.dir+"/b.json"] = userdata.Edit{Create: true, Overrides: r.Edits[m.dir+"/b.json"].Overrides}
			output, ok := m.run(r)
			equal(t, []any{output, ok}, []any{"", true})
			equal(t, m.read("a.toml"), "# Kept.\nrate = 1.0\n")
			written, _ := data(m.read("b.json")).Get("a")
			equal(t, written.Text(), awkward)
			equal(t, strings.Contains(m.read("commands"), secret), false)

			output, ok = m.run(edit("/etc/ssh/sshd_config", userdata.Edit{Root: m.dir, Overrides: data(`{"MaxAuthTries": 3}`)}))
			equal(t, []any{output, ok}, []any{"inlay: the edits gave warnings; see " + m.dir + "/inlay-edits.json\n", true})
		})
	}
}

func TestTheStubPassesShellcheck(t *testing.T) {
	for _, r := range []request{withBinary("https://a/it's?b&c", ""), binary("arm", "file:///a", anySum), edit("/a.ini", userdata.Edit{})} {
		command := exec.Command(testtool.Path(t, "shellcheck"), "-")
		command.Stdin = strings.NewReader(stubOf(t, r))
		if output, err := command.CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, output)
		}
	}
}

func TestTheStubRunsBeforeEveryScript(t *testing.T) {
	r := edit("/a.ini", userdata.Edit{})
	r.Script, r.Parts = []string{"a"}, parts{{Content: "#!/bin/sh\n", Filename: "01-first.sh"}}
	scripts := boot(t, r).Scripts
	equal(t, len(scripts), 3)
	equal(t, string(scripts[0]), stubOf(t, r))
}
