package userdata

import (
	"path"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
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

var splitOption = text.Lazily(`^(-[iv]*S|--split-string)`)

const severalArguments = "Linux passes all that follows the program on a #! line as one argument, so the script would not run; " +
	"give options with set on the next line, or start the line with #!/usr/bin/env -S"

// losesArguments reports a line whose program does not get the words that it shows. That is
// not surely fatal where the second may be an option's value, as in python3 -W ignore.
func (s shebang) losesArguments() (lost, surely bool) {
	words := strings.Fields(strings.TrimPrefix(s.line, "#!"))
	if len(words) < 3 || looksLikeJinja(s.line) {
		return false, false
	}
	switch strings.TrimRight(path.Base(words[0]), "0123456789.") {
	case "env":
		return !splitOption().MatchString(words[1]), true
	case "perl", "ruby": // they read the line again for themselves
		return false, false
	}
	return true, s.isShell() || words[2][0] == '-'
}

var traceOption = text.Lazily(`(^| )-[a-zA-Z]*[xv]|xtrace|verbose`)

func (s shebang) traces() bool { return traceOption().MatchString(s.options) }
