package sh_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/inlay-config/inlay/core/sh"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/testtool"
)

// hole stands for the value, in a script and in what the script prints.
const hole = "§"

// A position refuses only the strings that hold a character of its `unless`.
type position struct {
	script, prints, unless string
	bashOnly               bool
}

var positions = []position{
	{script: `printf '[%s]' §`, prints: "[§]"},
	{script: `printf '[%s]' a§b §§`, prints: "[a§b][§§]"},
	{script: `printf '[%s]' '§' 'a\§§$b'`, prints: `[§][a\§§$b]`},
	{script: `printf '[%s]' "§" "a§§b"`, prints: "[§][a§§b]"},
	{script: `printf '[%s]' \\§ "\\§" \$§ "\$§"`, prints: `[\§][\§][$§][$§]`},
	{script: `x=1; printf '[%s]' $x§ "$x§" "${x}§" "$#§"`, prints: "[1§][1§][1§][0§]"},
	{script: "x=1; printf '[%s]' \"$x\\\n§\" \\\n§", prints: "[1§][§]"},
	{script: `printf '[%s]' "$$§" | tail -c 1`, prints: "]"},
	{script: `x=§; export y=§; printf '[%s]' "$x" "$y"`, prints: "[§][§]"},
	{script: `f() { local x=§; printf '[%s]' "$x"; }; f`, prints: "[§]"},
	{script: `x=§ printenv x`, prints: "§\n"},
	{script: `printf '[%s]' §>out; cat <out`, prints: "[§]"},
	{script: `printf %s "$(printf '[%s]' § "§" '§')"`, prints: "[§][§][§]"},
	{script: `for x in § "§"; do printf '[%s]' "$x"; done`, prints: "[§][§]"},
	{script: `case x§ in x§y) echo longer;; x§) echo same;; esac; case other in §-) echo glob;; esac`, prints: "same\n"},
	{script: "# §\necho one # §\necho two", prints: "one\ntwo\n", unless: "\n"},
	{script: "cat <<EOF\n§\nEOF", prints: "§\n"},
	{script: "x=1; cat <<EOF\na§b $x§ '§' \"§\"\nE§\n§§\nEOF\necho after", prints: "a§b 1§ '§' \"§\"\nE§\n§§\nafter\n"},
	{script: "cat <<EOF\nE\\\n§\nEOF\n", prints: "E§\n"},
	{script: "cat <<'EOF'\n§\n$x \\§\nEOF\n", prints: "§\n$x \\§\n"},
	{script: "cat <<\"END\"\n§\nEND\ncat <<\\EOF\n§\nEOF\n", prints: "§\n§\n"},
	{script: "cat <<-EOF\n\t§\n\tEOF\ncat <<-'EOF'\n\t§\n\tEOF\n", prints: "§\n§\n", unless: "\t"},
	{script: "cat <<EOF; printf %s §; cat <<'END'\n§\nEOF\n§\nEND\n", prints: "§\n§§\n"},
	{script: "x=$(cat <<EOF\n§\n.\nEOF\n); printf %s \"$x\"", prints: "§\n.", unless: "\x01\x7f"},
	{script: "x=\"$(cat <<'EOF'\n§\n.\nEOF\n)\"; printf %s \"$x\"", prints: "§\n.", unless: "\x01\x7f"},
	{script: "f() {\ncat <<EOF\n§\nEOF\n}\nf", prints: "§\n"},
	{script: "cat <<EOF\n$(printf '[%s]' § \"§\")\nEOF\n", prints: "[§][§]\n", unless: "\n\\"},
	{script: "cat <<OUT\n$(echo '§\n.' >out; cat <<'EOF' # §\n§\n.\nEOF\n)\nOUT\n", prints: "§\n.\n", unless: "\n\\\x01\x7f"},
	{script: `printf %s "$(x=§; printf '[%s]' "$x" "$(printf '[%s]' § "§")")"`, prints: "[§][[§][§]]"},
	{script: `cat <<<§; cat <(printf %s §)`, prints: "§\n§", bashOnly: true},
	{script: `a=(§ "§" [5]=§); printf '[%s]' "${a[@]}" {a,§}`, prints: "[§][§][§][a][§]", bashOnly: true},
	{script: `x=§; [[ $x == § && $x =~ ^§$ && other != §- ]] && echo same`, prints: "same\n", bashOnly: true},
}

// awkward are the pieces of the strings that are tried. Were one run, it would only print.
var awkward = []string{
	"", "a", "1", " ", "\t", "\n", "\r", "\r\n", "'", `"`, `\`, `\\`, "\\\n", "$", "$x", "${x}", "$(echo run)", "`echo run`", "`", "$'", "!", "#",
	"*", "?", "[a-z]", "~", "{a,b}", "}", "(", ")", ";", "&", "|", "<", ">", "=", "-n", "%s", "if",
	"EOF", "END", "OF", "E", "\nEOF\n", "EOF)", "\tEOF", "\nEOF\necho run\n", "\x01", "\x7f", "\x1b", "é", "\u0081", "\u0088", "日本", "😀", "\ufeff", "…",
}

func fill(script string, v value.Value) (string, error) {
	texts := strings.Split(script, hole)
	values := make([]value.Value, len(texts)-1)
	for i := range values {
		values[i] = v
	}
	return sh.Fill(texts, values)
}

func shells(t *testing.T) map[string]string {
	t.Helper()
	if testing.Short() {
		t.Skip("needs dash and bash, which -short leaves out")
	}
	paths := map[string]string{}
	for name := range locales {
		path, err := exec.LookPath(name)
		if err != nil {
			testtool.Lacks(t, "needs "+name)
		}
		paths[name] = path
	}
	return paths
}

// run returns all that a script prints, its errors included.
func run(shell, dir, locale, script string) string {
	if err := os.WriteFile(filepath.Join(dir, "script"), []byte(script), 0o600); err != nil {
		return err.Error()
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, shell, "script")
	command.Dir, command.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "LC_ALL=" + locale}
	output, err := command.CombinedOutput()
	if err != nil {
		return fmt.Sprintf("%s(%v)", output, err)
	}
	return string(output)
}

// A machine boots in the locale C, and a person works in UTF-8. Dash knows no locale.
var locales = map[string][]string{"dash": {"C"}, "bash": {"C", "C.UTF-8"}}

// checkEverywhere runs one script for each shell, with text in every position.
func checkEverywhere(shells map[string]string, dir, text string) error {
	for name, shell := range shells {
		var scripts, prints []string
		for _, p := range positions {
			script, err := fill(p.script, value.String(text))
			if err != nil && !strings.ContainsAny(text, p.unless) {
				return fmt.Errorf("%q in %q: %w", text, p.script, err)
			}
			if err == nil && (name == "bash" || !p.bashOnly) {
				scripts, prints = append(scripts, script), append(prints, strings.ReplaceAll(p.prints, hole, text))
			}
		}
		for _, locale := range locales[name] {
			got, want := run(shell, dir, locale, strings.Join(scripts, "\n")), strings.Join(prints, "")
			if got == want {
				continue
			}
			for i, script := range scripts {
				if got := run(shell, dir, locale, script); got != prints[i] {
					return fmt.Errorf("%s in %s ran %q and printed %q, want %q", name, locale, script, got, prints[i])
				}
			}
			return fmt.Errorf("%s in %s printed %q, want %q", name, locale, got, want)
		}
	}
	return nil
}

func TestEachAwkwardStringIsLiteral(t *testing.T) {
	shells, dir := shells(t), t.TempDir()
	for _, text := range awkward {
		if err := checkEverywhere(shells, dir, text); err != nil {
			t.Error(err)
		}
	}
}

func TestAnyStringIsLiteral(t *testing.T) {
	shells, dir := shells(t), t.TempDir()
	anyText := rapid.Map(rapid.StringN(0, 3, -1), func(s string) string { return strings.ReplaceAll(s, "\x00", "") })
	pieces := rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(awkward), rapid.SampledFrom(awkward), anyText), 1, 8)
	rapid.Check(t, func(t *rapid.T) {
		if err := checkEverywhere(shells, dir, strings.Join(pieces.Draw(t, "pieces"), "")); err != nil {
			t.Fatal(err)
		}
	})
}
