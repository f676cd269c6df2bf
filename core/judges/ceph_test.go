package judges

import (
	"strings"
	"testing"

	"github.com/inlay-config/inlay/internal/testtool"
)

// ceph-conf prints one key a run, and fails without a word for one that is not set. Ceph's packages ship no file.
var ceph = judge{
	name: "ceph-conf", format: "ceph", yes: "true", no: "false", syntax: "$", needsLastNewline: true, fewRounds: true,
	read: oneByOne(func(t *testing.T, dir string, f file) (settings, error) {
		found, path := settings{}, write(t, dir, "file", f.text)
		for _, name := range f.names {
			section, key, _ := strings.Cut(name, " ")
			output, stderr, err := run(dir, testtool.Path(t, "ceph-conf"), "--conf", path, "--section", section, "--lookup", key)
			if err == nil {
				found.add(name, strings.TrimSuffix(output, "\n"))
			} else if stderr != "" {
				return nil, err
			}
		}
		return found, nil
	}),
	sample: `[global]
bare key = first
double = "old" ; why
bare_key = old \
  continued # why
#flag = false

[client.rgw]
	single='old'
`,
	slots: []slot{
		{path: "bare_key", name: "global bare_key"}, {path: "global>double", name: "global double"},
		{path: "client.rgw>single", name: "client.rgw single"}, {path: "global>flag", name: "global flag", kind: boolean},
	},
}
