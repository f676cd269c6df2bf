package sh_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/sh"
	"github.com/inlay-config/inlay/core/value"
)

func ExampleFill() {
	script, _ := sh.Fill([]string{"agent up --auth-key=", ""}, []value.Value{value.String("it's $5")})
	fmt.Println(script)
	// Output: agent up --auth-key='it'\''s $5'
}

func data(t *testing.T, json string) value.Value {
	t.Helper()
	v, err := value.FromJSON([]byte(json))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// Changed userdata replaces machines, so these bytes are pinned.
func TestFill(t *testing.T) {
	for _, c := range []struct{ script, value, want string }{
		{`a § "§" '§'`, `"b'$\""`, `a 'b'\''$"' "b'\$\"" 'b'\''$"'`},
		{`a § §`, `""`, `a '' ''`},
		{`a §`, `true`, `a 'true'`},
		{`a §>b`, `2`, `a '2'>b`},
		{`a "$b§"`, `"c"`, `a "${b}c"`},
		{`a § "§"`, `"b\r\nc"`, "a 'b\r''\nc' \"b\r\"\"\nc\""},
		{`§ up; "§"; §/run`, `"/opt/a"`, `'/opt/a' up; "/opt/a"; '/opt/a'/run`},
		{`export "§=1"`, `"A"`, `export "A=1"`},
		{"#!§\na", `"/bin/bash"`, "#!/bin/bash\na"},

		{`a §; for b in §; do c=(§); done`, `["x y", 1]`, `a 'x y' '1'; for b in 'x y' '1'; do c=('x y' '1'); done`},
		{`a § b`, `[]`, `a  b`},
		{`§`, `["a", "b c"]`, `'a' 'b c'`},

		{`a $((§ + 1)) {1..§} {§..§} >&§; b[§]=c; [[ § -gt 1 ]]`, `3`, `a $((3 + 1)) {1..3} {3..3} >&3; b[3]=c; [[ 3 -gt 1 ]]`},
		{`a $((1 -§))`, `"-3"`, `a $((1 - -3))`},
		{`a {§} ../§`, `"b"`, `a {'b'} ../'b'`},

		{"a <<EOF\n§\nEOF", `"$b EOF"`, "a <<EOF\n\\$b EOF\nEOF"},
		{"a <<'EOF' | b\n§\nEOF\nc", `"EOF"`, "a <<'EOF_2a21c5b3bff0299c' | b\nEOF\nEOF_2a21c5b3bff0299c\nc"},
		{"a <<-EOF\n\tb §\n\tEOF", `"\tc"`, "a <<-EOF\n\tb \tc\n\tEOF"},

		{"\n    if a; then\n      b §\n\n    fi\n  ", `"c\n    d"`, "if a; then\n  b 'c\n    d'\n\nfi\n"},
		{"\n\t\ta <<EOF\n\t\t§\n\t\t  b\n\t\tEOF\n\t", `"c"`, "a <<EOF\nc\n  b\nEOF\n"},
		{"\n    a\n  §\n", `"b"`, "  a\n'b'\n"},
		{"  \n    a\n  \n      \n    b", `""`, "a\n\n  \nb"},
		{"\r\n  a <<EOF\r\n  §\r\n  EOF\r\n", `"b"`, "a <<EOF\nb\nEOF\n"},
		{"a\n  b", `""`, "a\n  b"},
		{"\n\ta\n    b", `""`, "\ta\n    b"},
		{"  a §  ", `"b"`, "a 'b'  "},
		{"if a; then", `""`, "if a; then"},
		{"", `""`, ""},
	} {
		got, err := fill(c.script, data(t, c.value))
		if err != nil || got != c.want {
			t.Errorf("%q with %s: got %q, %v; want %q", c.script, c.value, got, err, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	const secret = `"hunter2"`
	for _, c := range []struct{ script, value, want string }{
		{"a\nb `c §`", secret, "value 1, on line 2: the shell reads what is in backquotes twice"},
		{"a \"`b '§'`\"", secret, "backquotes"},
		{`a ${b:-§}`, secret, "inside ${...}"},
		{`a "${b/c/"§"}"`, secret, "inside ${...}"},
		{`a $'§'`, secret, "$'...'"},
		{`a $"§"`, secret, "translates"},
		{`a $'b\'c' §`, secret, "shells differ on where"},
		{`a $§`, secret, `write \$`},
		{`a "$§"`, secret, `write \$`},
		{"a \"$\\\n§\"", secret, `write \$`},
		{"a <<EOF\n$§\nEOF", secret, `write \$`},
		{`a \§`, secret, "backslash"},
		{`a "\§"`, secret, "backslash"},
		{`a @(§)`, secret, "extended pattern"},
		{`§() { a; }`, secret, "cannot be a name"},
		{`A_§=1`, secret, `write export "NAME=VALUE"`},
		{`export §=1`, secret, `write export "NAME=VALUE"`},
		{`if a; then §; fi`, `"agent hunter2"`, "fragment of their own"},
		{"a <<§\nb\n§", secret, "delimiter"},
		{"a <<-EOF\n\t§\n\tEOF", `"\thunter2"`, "use <<"},
		{"a <<-EOF\n\tb §\n\tEOF", `"c\n\thunter2"`, "use <<"},
		{"a <<EOF\n$(b §)\nEOF", `"\nhunter2"`, "line break"},
		{"a <<EOF\n§\nEOF", `"Eé\n_é\n%é\n@é\nhunter2"`, "use printf"},
		{"a <<EOF\n$(b '§\n')\nEOF", `"hunter2\\"`, "last backslash"},
		{"a $(b <<'EOF'\n§\nEOF\n)", `"hunter2\u0001"`, "control character"},
		{`a "$(b=(§))"`, secret, "array inside"},
		{"a\r#§", secret, "lone CR"},
		{`a # §`, `"\nhunter2"`, "comment"},
		{`a $((§))`, secret, "whole number"},
		{`a $((§))`, `"010"`, "leading zero"},
		{`((§))`, secret, "whole number"},
		{`let a="§"`, secret, "whole number"},
		{`for ((a = §; ; )); do b; done`, secret, "whole number"},
		{`a[§]=b`, secret, "whole number"},
		{`a=([§]=b)`, secret, "whole number"},
		{`[[ "§" -eq 1 ]]`, secret, "whole number"},
		{`[[ -v § ]]`, secret, "whole number"},
		{`a >&§`, secret, "whole number"},
		{`a {1..§}`, secret, "whole number"},
		{`a §`, `"hunter2\u0000"`, "NUL"},
		{`a §`, `null`, "null or undefined"},
		{`a §`, `{"hunter2": 1}`, "must be a string"},
		{`a §`, `[["hunter2"]]`, "must be a string"},
		{`a "§"`, `["hunter2"]`, "argument by itself"},
		{`a --b=§`, `["hunter2"]`, "argument by itself"},
		{`a=§`, `["hunter2"]`, "argument by itself"},
		{`§ a`, `[]`, "names no command"},
		{`a "§`, secret, "does not parse at 1:3"},
		{"a <<EOF\n§\n  EOF", secret, "has no end"},
		{`if a §; then`, secret, "whole shell commands"},
		{strings.Repeat("$(", 130_000) + "§", secret, "whole shell commands"},
		{strings.Repeat("a\n", 140_000) + "§", secret, "limit of 256 KiB"},
	} {
		got, err := fill(c.script, data(t, c.value))
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.80q with %s: got %.80q, %v; want an error with %q and no value", c.script, c.value, got, err, c.want)
		}
	}
}

func TestTextsAndValuesMustAlternate(t *testing.T) {
	if _, err := sh.Fill([]string{"a"}, []value.Value{value.Int(1)}); err == nil {
		t.Error("a value with no place was accepted")
	}
}
