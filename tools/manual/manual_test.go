package main

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/inlay-config/inlay/internal/cli"
	"github.com/inlay-config/inlay/internal/testtool"
)

func TestManPage(t *testing.T) {
	mandoc, folder := testtool.Path(t, "mandoc"), t.TempDir()
	if err := write("1.2.3", folder); err != nil {
		t.Fatal(err)
	}
	page := filepath.Join(folder, "man/man1/inlay.1.gz")
	faults, _ := exec.Command(mandoc, "-T", "lint", "-W", "warning", page).CombinedOutput()
	for fault := range strings.Lines(string(faults)) {
		if !strings.Contains(fault, "missing date") { // a release holds nothing of the clock
			t.Error(fault)
		}
	}
	rendered, err := exec.Command(mandoc, "-T", "ascii", "-O", "width=200", page).Output()
	if err != nil {
		t.Fatal(err)
	}
	text := regexp.MustCompile(".\b").ReplaceAllString(string(rendered), "")
	wanted := []string{"Inlay 1.2.3", "sshd_config.d/*.conf", `"a.b".c`}
	for _, c := range cli.Root("").Commands() {
		wanted = append(wanted, strings.Split(c.Example, "\n")...)
		c.Flags().VisitAll(func(flag *pflag.Flag) {
			spelling, usage := cli.DescribeFlag(flag)
			wanted = append(wanted, spelling, usage)
		})
	}
	for _, part := range wanted {
		if !strings.Contains(text, part) {
			t.Errorf("the page lacks %s", part)
		}
	}
}
