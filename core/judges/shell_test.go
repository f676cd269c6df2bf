package judges

import (
	"testing"

	"github.com/inlay-config/inlay/internal/testtool"
)

var dash = judge{
	name: "dash", format: "shell", needsLF: true, yes: "true", no: "false",
	read: oneByOne(func(t *testing.T, dir string, f file) (settings, error) {
		write(t, dir, "file", f.text)
		// Should a value ever run as code, it finds no command and overwrites no file.
		output, err := runQuiet(dir, testtool.Path(t, "dash"), "-c", "PATH=/nowhere; set -aC; . ./file; /usr/bin/env -0 -u HOME -u PWD")
		return pairs(output, "\x00", "="), err
	}),
	sample: `BARE=old # why
DOUBLE="old"; STAYS=1
  export SINGLE='old'
if [ -r /nowhere ]; then
	. /nowhere
fi
TWICE=first
LINES="one
two"
TWICE=old FLAG=false
#TWIN=
ARGS="quiet splash"
WORD=quiet
LAST=stays
`,
	slots: []slot{
		{path: "BARE", name: "BARE"}, {path: "DOUBLE", name: "DOUBLE"}, {path: "SINGLE", name: "SINGLE"}, {path: "TWICE", name: "TWICE"},
		{path: "LINES", name: "LINES"}, {path: "TWIN", name: "TWIN"}, {path: "NEW", name: "NEW"}, {path: "FLAG", name: "FLAG", kind: boolean},
		{"ARGS", "ARGS", phrases, words}, {"WORD", "WORD", phrases, words},
	},
	stock: stock{
		files:   []string{"dash usr/share/grub/default/grub", "useradd etc/default/*", "openssh etc/default/*", "chronyd etc/default/*", "redis-server etc/default/*"},
		setting: `^(# ?|)([A-Z_]+)=(.*)`, quotes: `"'`, heard: 15,
	},
}
