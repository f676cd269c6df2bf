package examples

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/internal/testtool"
)

// TestDockerfile also holds the example in command-line.md to this one.
func TestDockerfile(t *testing.T) {
	dir := scratchCopy(t, "dockerfile")
	dockerfile := read(t, dir, "Dockerfile")
	quoted := regexp.MustCompile("(?s)```dockerfile\n(.*?)```").FindStringSubmatch(read(t, "../docs/command-line.md"))
	if quoted == nil || !strings.Contains(dockerfile, quoted[1]) {
		t.Error("the manual's example is no part of the Dockerfile")
	}
	argument := regexp.MustCompile(`(?m)^ARG (.*)`).FindStringSubmatch(dockerfile)[1]
	commands := dockerfile[strings.LastIndex(dockerfile, "\nRUN ")+len("\nRUN "):]
	if err := os.Mkdir(filepath.Join(dir, "out"), 0o755); err != nil {
		t.Fatal(err)
	}
	env := []string{argument, "BINARY=" + testtool.Build(t, "./ansible-module")}
	if output := run(t, dir, env, "sh", "-c", `inlay() { "$BINARY" --root image "$@"; }; `+commands); output != "" {
		t.Errorf("the commands printed %s", output)
	}
	run(t, dir, nil, "cp", "image/etc/php/8.2/fpm/php.ini", "image/etc/ssh/sshd_config", "out")
	checkOutput(t, dir)
}
