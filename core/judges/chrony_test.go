package judges

import (
	"strings"
	"testing"

	"github.com/inlay-config/inlay/internal/testtool"
)

// chrony prints, and then ignores, the retired directives that serve as slots here. It does not open a sourcedir.
var chrony = judge{
	name: "chrony", format: "chrony", shown: singleSpaced,
	read: oneByOne(func(t *testing.T, dir string, f file) (settings, error) {
		output, _, err := run(dir, testtool.Path(t, "chronyd"), "-p", "-f", write(t, dir, "file", f.text))
		found := settings{}
		for name, values := range pairs(output, "\n", " ") {
			found[strings.ToLower(name)] = append(found[strings.ToLower(name)], values...)
		}
		return found, err
	}),
	sample: `CommandKey old
! why
sourcedir first
rtcsync
  sourcedir second
#linux_freq_scale 1
makestep 1 3
`,
	slots: []slot{{path: "commandkey", name: "commandkey"}, {path: "linux_freq_scale", name: "linux_freq_scale"}, {path: "sourcedir", name: "sourcedir", kind: list}},
	stock: stock{files: []string{"chronyd usr/share/chrony/chrony.conf"}, setting: `^(#?)([a-z]+) (.*)`, heard: 8},
}
