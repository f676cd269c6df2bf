package userdata

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/userdata/internal/shell"
)

// warnOfShell points at what would stop a part that is a script or a boothook.
func warnOfShell(body string, onLine func(int) place, warn *warnings) {
	if windowsScript().MatchString(body) {
		return
	}
	own, _, found := shebangBelowHeaders(body)
	if !found { // some images run such a boothook with sh
		own.program = "sh"
	}
	if fault, found := shell.Check(asLines(body), own.program); found {
		warn.addShellFault(onLine(fault.Line), fault)
	}
}

// warnOfFirstLine points at what would keep such a part from starting.
func warnOfFirstLine(p piece, onLine func(int) place, warn *warnings) {
	own, line, found := shebangBelowHeaders(p.body)
	if lost, surely := own.losesArguments(); lost {
		warn.record(!surely, onLine(line), severalArguments)
	} else if !found && p.runsAs() == boothook {
		warn.advise(onLine(1), "cloud-init fails to run a boothook with no #! line; put #!/bin/sh below its header")
	}
}

// shebangBelowHeaders looks past those of a template and a boothook, which are comments to the shell.
func shebangBelowHeaders(body string) (own shebang, line int, found bool) {
	script := body
	for kindOf(script) == template || kindOf(script) == boothook {
		_, script, _ = strings.Cut(fromHeader(script), "\n")
	}
	own, found = shebangOf(script)
	return own, strings.Count(body, "\n") - strings.Count(fromHeader(script), "\n") + 1, found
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
	if lost, surely := chosen.losesArguments(); lost {
		first := slices.IndexFunc(fragments, func(f string) bool { return strings.HasPrefix(fromHeader(f), chosen.line) })
		warn.record(!surely, place{"script", first}, severalArguments)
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

// keptNames are the variables that a script cannot set. A shell refuses those that are
// read-only. It overwrites the others, though not in each of its releases.
var keptNames = map[string]struct{ readOnly, overwritten string }{
	"bash": {
		"BASHOPTS BASH_VERSINFO EUID PPID SHELLOPTS UID",
		`BASHPID BASH_ARGC BASH_ARGV BASH_COMMAND BASH_LINENO BASH_MONOSECONDS BASH_SOURCE DIRSTACK
			EPOCHREALTIME EPOCHSECONDS FUNCNAME GROUPS HISTCMD LINENO RANDOM SRANDOM`,
	},
	"zsh": {"ARGC HISTCMD LINENO PPID TTYIDLE ZSH_EVAL_CONTEXT ZSH_SUBSHELL status", "RANDOM"},
}

// warnOfKeptNames points at the variables that the shell will not export.
func warnOfKeptNames(env map[string]string, chosen shebang, warn *warnings) {
	program := chosen.program
	if program == "sh" { // as it is on some images
		program = "bash"
	}
	readOnly := strings.Fields(keptNames[program].readOnly)
	for i, name := range slices.Concat(readOnly, strings.Fields(keptNames[program].overwritten)) {
		if _, given := env[name]; given {
			warn.record(program != chosen.program || i >= len(readOnly), place{"script_env", name},
				"%s keeps this name for itself, so under it the script would stop or get another value; choose another name", program)
		}
	}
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
		if lost, _ := own.losesArguments(); lost && room > 0 { // it may be given to its interpreter by name
			warn.advise(blame(tree.Path{"write_files", i, "content"}, document, sources).onLine(1), severalArguments)
			room--
		}
		if fault, found := shell.Check(content, own.program); found && room > 0 {
			warn.addShellFault(blame(tree.Path{"write_files", i, "content"}, document, sources).onLine(fault.Line), fault)
			room--
		}
	}
}

func (w *warnings) addShellFault(at place, fault shell.Fault) {
	w.add(at, "%s", fault.WithRemedy("start the script with #!/bin/bash"))
}
