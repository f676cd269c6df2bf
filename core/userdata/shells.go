package userdata

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/userdata/internal/shell"
)

// warnOfShell points at what would stop a part that is a script or a boothook.
func warnOfShell(body string, onLine func(int) place, warn *warnings) {
	if windowsScript.MatchString(body) {
		return
	}
	// The headers above the #! line are comments to the shell.
	script := body
	for kindOf(script) == template || kindOf(script) == boothook {
		_, script, _ = strings.Cut(fromHeader(script), "\n")
	}
	own, found := shebangOf(script)
	if !found {
		own.program = "sh"
	}
	if fault, found := shell.Check(asLines(body), own.program); found {
		warn.addShellFault(onLine(fault.Line), fault)
	}
}

// warnOfScript points at what would stop the joined script.
func warnOfScript(fragments []string, chosen shebang, warn *warnings) {
	var joined strings.Builder
	firstLines, line := make([]int, len(fragments)), 1
	for i, fragment := range fragments {
		firstLines[i] = line
		if !isBlank(fragment) {
			fragment = asLines(fragment)
			joined.WriteString(fragment)
			line += strings.Count(fragment, "\n")
		}
	}
	fault, found := shell.Check(joined.String(), chosen.program)
	if !found {
		return
	}
	// An unknown fragment may yet close what is open, or name another shell.
	if unknown := slices.Index(fragments, Unknown); unknown >= 0 {
		if fault.Syntax || !slices.ContainsFunc(fragments[:unknown], func(f string) bool { return kindOf(f) == shellScript }) {
			return
		}
	}
	after, _ := slices.BinarySearch(firstLines, min(fault.Line, line-1)+1)
	warn.addShellFault(place{"script", after - 1}.onLine(fault.Line-firstLines[after-1]+1), fault)
}

// warnOfWrittenScripts points at what would stop the scripts among write_files.
func warnOfWrittenScripts(document *tree.Node, sources []source, warn *warnings) {
	room := maxPerKind
	for i, file := range field(document, "write_files").Items {
		content := field(file, "content").Text
		own, isScript := shebangOf(content)
		// Such a file may be finished later, by another entry or another program.
		if !isScript || looksLikeJinja(content) || strings.Contains(content, Unknown) || has(file, "append") {
			continue
		}
		if fault, found := shell.Check(content, own.program); found && room > 0 {
			warn.addShellFault(blame(tree.Path{"write_files", i, "content"}, document, sources).onLine(fault.Line), fault)
			room--
		}
	}
}

func (w *warnings) addShellFault(at place, fault shell.Fault) {
	if fault.Syntax {
		w.add(at, "%s", fault.Message)
	} else {
		w.add(at, "%s; start the script with #!/bin/bash", fault.Message)
	}
}
