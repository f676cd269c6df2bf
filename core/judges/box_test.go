package judges

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/internal/testtool"
)

// boxed makes a reader of a function in testdata/rows, which runs with an empty /etc and no network.
// It is given some paths, each the name of a tool and a path beside that.
func boxed(function string, paths ...string) reader {
	return func(t *testing.T, files []file) (readings []reading) {
		command := []string{
			"--mount", "--net", "--uts", "--pid", "--fork", "--kill-child", "--mount-proc",
			testtool.Path(t, "rows-python"), "-B", filepath.Join(testtool.Root(t), "core/judges/testdata/rows"), function,
		}
		if strings.HasPrefix(function, "cron.") {
			testtool.NeedRoot(t) // cron takes on the user and the groups of each job
		} else {
			command = append([]string{"--map-root-user"}, command...)
		}
		for _, path := range paths {
			tool, path, _ := strings.Cut(path, " ")
			command = append(command, beside(t, tool, path))
		}
		var given []object
		for _, f := range files {
			given = append(given, object{"Text": f.text, "Names": f.names})
		}
		var stderr bytes.Buffer
		cmd := exec.CommandContext(t.Context(), "unshare", command...)
		cmd.Env, cmd.Stdin, cmd.Stderr = []string{"PATH=/usr/bin:/bin", "LC_ALL=C.UTF-8"}, strings.NewReader(asJSON(given)), &stderr
		stdout, err := cmd.Output()
		if err == nil {
			err = json.Unmarshal(stdout, &readings)
		}
		if err != nil || len(readings) != len(files) {
			t.Fatalf("%s read %d files of %d: %v\n%s", function, len(readings), len(files), err, &stderr)
		}
		return readings
	}
}
