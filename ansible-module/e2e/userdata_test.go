package e2e

import (
	"fmt"
	"testing"

	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/arguments"
)

func TestTheFilterGivesTheUserdataOfTheOtherFrontends(t *testing.T) {
	const boot = `{"gzip": true, "script": ["ls"], "content": "Content-Type: multipart/mixed; boundary=B\n\n--B\n\n#!/bin/sh\nls\n--B--\n", ` +
		`"inlay_binary": {"amd64": {"url": "file:///a", "sha256": "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}}, ` +
		`"edits": {"/b.toml": {"skip_missing": true, "config_overrides": {"b": "é", "{{a}}": [1, 0.5]}}, "/a.ini": {"mode": "0640", "layers": ["[s]\nz = 1"]}}}`
	given, err := value.FromJSON([]byte(boot))
	must(t, err)
	want, found := arguments.Userdata.Run(given).Outputs.Get("sha256")
	if !found {
		t.Fatal("the arguments are refused")
	}
	onEachVersion(t, func(l *lab) {
		task := fmt.Sprintf("debug: {msg: \"{{ (boot | inlay.config.userdata).sha256 }}\"}\n    vars: {boot: %s}", boot)
		l.passes(l.command(play(task)), want.Text(), "WARNING", "{{a}}") // that key was likely meant as a template
	})
}
