package userdata

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"github.com/inlay-config/inlay/core/userdata/internal/shell"
)

// joinScript returns one script, or "" if every fragment is blank.
func joinScript(fragments []string, env map[string]string, warn *warnings) (string, error) {
	exports, err := exportLines(env)
	if err != nil {
		return "", err
	}
	if len(fragments) == 0 && exports != "" {
		return "", place{"script_env"}.errorf("there is no script to export these to; add one, since parts and runcmd do not get them")
	}
	// An unknown fragment may choose the interpreter for those after it.
	known := fragments
	if unknown := slices.Index(fragments, Unknown); unknown >= 0 {
		known = fragments[:unknown]
	}
	chosen := chooseShebang(known)
	var joined strings.Builder
	for i, fragment := range fragments {
		if err := checkFragment(place{"script", i}, fragment); err != nil {
			return "", err
		}
		if isBlank(fragment) || i >= len(known) {
			continue
		}
		if err := checkInterpreter(place{"script", i}, fragment, chosen, warn); err != nil {
			return "", err
		}
		if strings.HasSuffix(joined.String(), " \\\n") {
			warn.add(place{"script", i}, "the fragment before it ends in a backslash, so its first line continues that command")
		}
		if isMIME(fragment) {
			warn.add(place{"script", i}, "this is MIME, which the shell would run as commands; move it to parts")
		}
		joined.WriteString(asLines(fragment))
	}
	if joined.Len() == 0 {
		return "", nil
	}
	if exports != "" && !chosen.isShell() {
		return "", place{"script_env"}.errorf("the script's #! line names no POSIX shell, so it cannot export these; put them in a file with files")
	}
	if exports != "" && chosen.traces() {
		warn.add(place{"script_env"}, "the script's #! line has -x or -v, which prints these values to the boot log")
	}
	warnOfKeptNames(env, chosen, warn)
	warnOfScript(fragments, chosen, warn)
	first, rest, _ := strings.Cut(withHeader(joined.String(), chosen.line), "\n")
	return first + "\n" + exports + rest, nil
}

// asLines makes a fragment safe to join. cloud-init converts CRLF only if a
// script's first line has it, so each fragment is judged by its own.
func asLines(fragment string) string {
	fragment = strings.ReplaceAll(strings.TrimPrefix(fragment, byteOrderMark), lineEnd(fromFirstLine(fragment)), "\n")
	return strings.TrimSuffix(fragment, "\n") + "\n"
}

func checkFragment(at place, fragment string) error {
	if err := checkScriptText(at, fragment); err != nil {
		return err
	}
	if k := kindOf(fragment); k != "" && k != shellScript {
		return at.errorf("its first line marks it as %s, not as a script; move it to parts", k)
	}
	if windowsScript().MatchString(fragment) {
		return at.errorf("its first line marks it as a script for Windows; move it to parts, with the content_type %s unless it is in tags and alone", shellScript)
	}
	return nil
}

func checkInterpreter(at place, fragment string, script shebang, warn *warnings) error {
	own, found := shebangOf(fragment)
	switch {
	case !found:
	case own.program != script.program && (own.program != "sh" || !script.isShell()):
		return at.errorf("its #! line names another interpreter than the one that runs the script; make them agree, or move this fragment to parts")
	case own.options != "" && own.options != script.options:
		warn.add(at, "the options on its #! line have no effect, since an earlier #! line starts the script; use set instead")
	}
	return nil
}

func checkScriptText(at place, text string) error {
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return at.errorf("a script can hold only UTF-8 text with no NUL; encode it in base64")
	}
	return nil
}

func exportLines(env map[string]string) (string, error) {
	var lines strings.Builder
	for _, name := range slices.Sorted(maps.Keys(env)) {
		at := place{"script_env", name}
		if !syntax.ValidName(name) {
			return "", at.errorf("a variable's name has letters, digits and underscores, and does not start with a digit")
		}
		if err := checkScriptText(at, env[name]); err != nil {
			return "", err
		}
		lines.WriteString("export " + name + "=" + shell.Quote(env[name]) + "\n")
	}
	return lines.String(), nil
}
