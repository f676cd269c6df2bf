package sh_test

import (
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"

	"github.com/inlay-config/inlay/core/value"
)

// FuzzFill holds that in any script, a value adds no command and no expansion.
func FuzzFill(f *testing.F) {
	for _, p := range positions {
		f.Add(p.script)
	}
	f.Fuzz(func(t *testing.T, script string) {
		plain, err := fill(script, value.String("a"))
		if err != nil || !strings.Contains(script, hole) {
			return
		}
		want := activeParts(plain)
		for _, text := range []string{"'\"$(a) `b` $c;d)}", "\nEOF\n'a\"; $b \\"} {
			filled, err := fill(script, value.String(text))
			if got := activeParts(filled); err == nil && want >= 0 && got != want {
				t.Errorf("%q has %d commands and expansions, and %q has %d", plain, want, filled, got)
			}
		}
	})
}

// activeParts counts a script's commands and expansions. It is -1 if the script does not parse.
func activeParts(script string) int {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return -1
	}
	count := 0
	for node := range syntax.Preorder(file) {
		switch node.(type) {
		case *syntax.Stmt, *syntax.ParamExp, *syntax.CmdSubst:
			count++
		}
	}
	return count
}
