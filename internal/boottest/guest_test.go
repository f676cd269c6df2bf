//go:build boot

package boottest

import (
	"archive/tar"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/inlay-config/inlay/internal/testtool"
)

// seed is the folder that a guest sees as /media/seed.
type seed struct {
	t   *testing.T
	dir string
}

// newSeed returns one that holds a probe of testdata, and what the probes share.
func newSeed(t *testing.T, probe string) seed {
	s := seed{t, t.TempDir()}
	s.write("probe.sh", read(t, "testdata/"+probe))
	s.write("common.sh", read(t, "testdata/common.sh"))
	s.write("meta-data", "instance-id: i-123\n")
	return s
}

func (s seed) write(name, content string) {
	s.t.Helper()
	file := filepath.Join(s.dir, name)
	check(s.t, os.MkdirAll(filepath.Dir(file), 0o755))
	check(s.t, os.WriteFile(file, []byte(content), 0o755))
}

// report holds the files that a probe left, and the guest's console as "console".
type report map[string]string

// patience keeps a guest on a busy machine from taking its own slowness for a fault.
const patience = "no_timer_check systemd.default_timeout_start_sec=1200 systemd.service_watchdogs=0"

// boot starts a fresh guest with these words on its kernel's command line, and waits for it to power off.
// Its fourth disk is the image as it was built, to compare with.
func (s seed) boot(kernelWords string) report {
	t, work := s.t, s.t.TempDir()
	guest := run(t, exec.Command(filepath.Join(testtool.Root(t), "tools/scripts/guest")))
	for _, name := range []string{"kernel", "initrd", "disk"} { // so that no path needs qemu's quoting
		check(t, os.Symlink(filepath.Join(guest, name), filepath.Join(work, name)))
	}
	run(t, exec.Command(testtool.Path(t, "genisoimage"), "-quiet", "-V", "cidata", "-J", "-r", "-o", work+"/seed", s.dir))
	check(t, os.WriteFile(work+"/report", make([]byte, 8<<20), 0o600))

	// A guest that hangs is ended before the test is, so that its console can be shown.
	ctx := t.Context()
	if deadline, limited := t.Deadline(); limited {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-time.Minute))
		defer cancel()
	}
	// KVM can open and yet run nothing, so this always emulates.
	qemu := exec.CommandContext(ctx, testtool.Path(t, "qemu-system-x86_64"), append(strings.Fields(`
		-accel tcg -m 768 -nodefaults -nic none -display none -no-reboot -serial file:console -kernel kernel -initrd initrd
		-drive file=disk,format=raw,if=virtio,snapshot=on
		-drive file=seed,format=raw,if=virtio,readonly=on
		-drive file=report,format=raw,if=virtio
		-drive file=disk,format=raw,if=virtio,readonly=on`),
		"-append", "root=/dev/vda rw console=ttyS0 quiet panic=-1 mitigations=off "+patience+" "+kernelWords)...)
	qemu.Dir = work
	t.Cleanup(func() {
		if console, _ := os.ReadFile(work + "/console"); t.Failed() {
			t.Logf("the console:\n%s", console)
		}
	})
	run(t, qemu)

	found := report{"console": read(t, work+"/console")}
	files := tar.NewReader(strings.NewReader(read(t, work+"/report")))
	for {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return found
		}
		check(t, err)
		content, err := io.ReadAll(files)
		check(t, err)
		found[path.Clean(header.Name)] = string(content)
	}
}

func (r report) get(t *testing.T, name string) string {
	t.Helper()
	content, found := r[name]
	if !found {
		t.Fatalf("the probe left no %s", name)
	}
	return content
}

func (r report) equal(t *testing.T, name, want string) {
	t.Helper()
	if got := r.get(t, name); got != want {
		t.Errorf("%s is:\n%s\nwant:\n%s", name, got, want)
	}
}

func (r report) has(t *testing.T, name string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if got := r.get(t, name); !strings.Contains(got, piece) {
			t.Errorf("%s lacks %q:\n%s", name, piece, got)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, file string) string {
	t.Helper()
	content, err := os.ReadFile(file)
	check(t, err)
	return string(content)
}

func run(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	var stderr strings.Builder
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", filepath.Base(command.Path), err, output, &stderr)
	}
	return strings.TrimSpace(string(output))
}
