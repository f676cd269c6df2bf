package userdata

import (
	"fmt"
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
)

var droppedFromFilename = text.Lazily(`[^A-Za-z0-9_.()-]`)

// checkFilenames refuses names under which cloud-init would lose a script.
func checkFilenames(pieces []piece) error {
	type file struct {
		folder kind
		name   string
	}
	taken := map[file]string{{shellScript, "runcmd"}: "runcmd"}
	for i, p := range pieces {
		if p.filename == "" {
			taken[file{p.runsAs(), fmt.Sprintf("part-%03d", i+1)}] = p.name()
		}
	}
	for _, p := range pieces {
		folder, name := p.runsAs(), p.filename
		if name == "" || (!folder.isScript() && folder != boothook) {
			continue
		}
		if folder.isScript() && folder != shellScript {
			name = name[strings.LastIndexByte(name, '/')+1:]
		}
		name = droppedFromFilename().ReplaceAllString(strings.ReplaceAll(name, "/", "_"), "")
		at := p.from.with("filename")
		if name == "" || name == "." || name == ".." {
			return at.errorf("cloud-init keeps only ASCII letters, digits and _-.() of a name, which leaves no file name here")
		}
		// A boothook runs as soon as it is stored, so the next may take its name.
		if other, clash := taken[file{folder, name}]; clash && folder != boothook {
			return at.errorf("cloud-init would store this script and %s in one file, and run only one; choose another name", other)
		}
		taken[file{folder, name}] = p.name()
	}
	return nil
}
