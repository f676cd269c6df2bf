package userdata

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

const defaultShebang = "#!/bin/sh"

// shebang is a script's #! line.
type shebang struct{ line, program, options string }

func shebangOf(text string) (shebang, bool) {
	if kindOf(text) != shellScript {
		return shebang{}, false
	}
	line, _, _ := strings.Cut(fromHeader(text), "\n")
	found := shebang{line: strings.TrimSuffix(line, "\r")}
	words := strings.Fields(line[len("#!"):])
	for i, word := range words {
		// What comes before the interpreter: env with its options and settings, or busybox.
		if name := path.Base(word); name != "env" && name != "busybox" && word[0] != '-' && !strings.Contains(word, "=") {
			found.program, found.options = name, strings.Join(words[i+1:], " ")
			break
		}
	}
	return found, true
}

// chooseShebang returns the #! line of the first fragment. Without one, that
// fragment is taken for shell, and the first shell that a later one names runs all.
func chooseShebang(fragments []string) shebang {
	for i, fragment := range slices.DeleteFunc(slices.Clone(fragments), isBlank) {
		if own, found := shebangOf(fragment); found && (i == 0 || own.isShell()) {
			return own
		}
	}
	return shebang{line: defaultShebang, program: "sh"}
}

func (s shebang) isShell() bool {
	return slices.Contains([]string{"sh", "bash", "dash", "ash", "ksh", "mksh", "zsh"}, s.program)
}

var traceOption = regexp.MustCompile(`(^| )-[a-zA-Z]*[xv]|xtrace|verbose`)

func (s shebang) traces() bool { return traceOption.MatchString(s.options) }
