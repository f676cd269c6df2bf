package main

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/testtool"
)

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == launchFlag {
		main()
		return
	}
	m.Run()
}

// The benchmark is seldom run, so this keeps what it expects in step with Inlay.
func TestInlayMakesEachEdit(t *testing.T) {
	inlay := testtool.Build(t, "./ansible-module")
	eachShape(func(f format, shape shape) {
		if _, err := shape.edit(f, 30).job(inlay).run(t.TempDir()); err != nil {
			t.Errorf("%s, %s: %v", f.name, shape.name, err)
		}
	})
	for _, f := range families {
		if _, err := medians(t.TempDir(), 1, f.job(inlay, 1), f.job(inlay, familySize)); err != nil {
			t.Errorf("%s, family: %v", f.dialect, err)
		}
	}
}

func TestEachToolDoesTheErrands(t *testing.T) {
	inlay := testtool.Build(t, "./ansible-module")
	testtool.Path(t, "openssh")
	t.Chdir(testtool.Root(t))
	for _, prepare := range []func() (errand, error){sshdErrand, iniErrand} {
		e, err := prepare()
		if err == nil {
			_, err = medians(t.TempDir(), 1, e.jobs(inlay, testtool.Path(t, e.peer))...)
		}
		if err != nil {
			t.Error(e.file, err)
		}
	}
}

func TestProgramsReadTheHardening(t *testing.T) {
	for _, name := range []string{"openssh", "sysctl", "useradd", "dash", "pamtester", "sudo", "kmod"} {
		testtool.Path(t, name)
	}
	t.Chdir(testtool.Root(t))
	hardened, err := hardenedSettings()
	if err := errors.Join(err, writeHardening(t.TempDir())); err != nil {
		t.Fatal(err)
	}
	for name, lines := range map[string][]string{
		"sshd":    {"other: kbdinteractiveauthentication no", "other: permittty yes", "uploads: permittty no"},
		"sysctl":  {"net.ipv4.ip_forward = 0"},
		"useradd": {"password ages 1:365:14, home 700"},
		"grub":    {"GRUB_CMDLINE_LINUX=console=ttyS0 audit=1"},
		"pam": {
			"password true: auth faillock preauth deny=5,auth unix,account faillock,account unix: let in",
			"password false: auth faillock preauth deny=5,auth unix,auth faillock authfail deny=5: refused",
		},
		"limits":   {"NOFILE 1024 4096"},
		"sudoers":  {"Defaults use_pty"},
		"modprobe": {"blacklist usb_storage"},
		"fstab":    {"tmpfs /tmp tmpfs size=2G,nodev,nosuid,noexec 0 0"},
	} {
		for _, line := range lines {
			if !slices.Contains(strings.Split(hardened[name], "\n"), line) {
				t.Errorf("%s does not read %q, but:\n%s", name, line, hardened[name])
			}
		}
	}
}

func TestEveryFormatIsMeasured(t *testing.T) {
	measured := map[string]bool{}
	eachShape(func(f format, _ shape) { measured[strings.ToLower(f.name)] = true })
	for _, name := range core.Formats() {
		// The edits are of keys, which a table of rows lacks.
		content, _ := os.ReadFile("../../core/testdata/dialects/" + string(name))
		sample, _ := core.Read(core.Request{Format: name, Content: string(content)})
		if sample.Data.Kind() == value.KindList {
			continue
		}
		if !measured[string(name)] {
			t.Errorf("%s is not measured: give it a shape in eachCrowd", name)
		}
	}
}

// These inputs are small, and would take the machine down if the limits came late.
func TestInlayRefusesEachMultiplier(t *testing.T) {
	inlay := testtool.Build(t, "./ansible-module")
	for _, excess := range multipliers() {
		if _, err := excess.job(inlay).run(t.TempDir()); err != nil {
			t.Errorf("%s: %v", excess.name, err)
		}
	}
}

func TestDoingNothingIsNotMeasured(t *testing.T) {
	for _, peer := range peers() {
		for _, job := range peer.jobs("true", "true") {
			if _, err := medians(t.TempDir(), 1, job); err == nil || !strings.Contains(err.Error(), "the expected one") {
				t.Errorf("%v: got %v", job.command, err)
			}
		}
	}
}

func TestPeakMemoryIsNotTheBenchmarks(t *testing.T) {
	const size = 64 * mebibyte
	idle := job{
		command: []string{"true"}, files: map[string]string{documentFile: strings.Repeat("x", size)},
		check: func(_, _ string) error { return nil },
	}
	if cost, err := idle.run(t.TempDir()); err != nil || cost.Peak <= 0 || cost.Peak >= size {
		t.Errorf("got %v, %v", cost, err)
	}
}
