package keypath_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/internal/keypath"
)

func TestParse(t *testing.T) {
	for _, c := range []struct {
		dots      keypath.Dots
		key, want string
	}{
		{keypath.EveryDot, `.a."b.c"[0][x.y=1,2,"z="="]"].d e`, `"a"."b.c"[0]["x"."y"="1,2","z="="]"]."d e"`},
		{keypath.FirstDot, `a.b.c`, `"a"."b.c"`},
		{keypath.FirstDot, `a[b=c].d.e[f.g]`, `"a"["b"="c"]."d.e[f.g]"`},
		{keypath.NoDot, `.a..b`, `".a..b"`},
		{keypath.NoDot, `.[path=/a.b].c`, `["path"="/a.b"]."c"`},
		{keypath.NoDot, `"Host a.b".c.d`, `"Host a.b"."c.d"`},
		{keypath.OuterDots, `a.b`, `"a"."b"`},
		{keypath.OuterDots, `a.b.c.d`, `"a \"b.c\""."d"`},
	} {
		want, _ := keypath.Parse(c.want, keypath.EveryDot)
		if steps, err := keypath.Parse(c.key, c.dots); err != nil || len(want) == 0 || !keypath.Same(steps, want) {
			t.Errorf("%s: got %v, %v", c.key, steps, err)
		}
	}
	for _, key := range []string{"", "a.", `"a`, `"a"b`, `"\q"`, "a=b", "a[b=c", "a[=c]", "a[b = c]", "a[]", "a[-1]", "a[0]b", " a", "a[99999999999999999999]"} {
		if _, err := keypath.Parse(key, keypath.EveryDot); err == nil {
			t.Errorf("%s is taken", key)
		}
	}
}

// Whatever the names and the value hold, an assignment comes apart where it was joined.
func TestKeysReadBack(t *testing.T) {
	text := rapid.StringOf(rapid.SampledFrom([]rune("ab0.,=:[]\"\\ \né")))
	rapid.Check(t, func(t *rapid.T) {
		var steps []keypath.Step
		var path core.Path
		for _, name := range rapid.SliceOfN(text, 1, 3).Draw(t, "names") {
			steps, path = append(steps, keypath.Step{Name: name}), append(path, name)
		}
		if parsed, err := keypath.Parse(path.String(), keypath.EveryDot); err != nil || !keypath.Same(parsed, steps) {
			t.Fatalf("%s, as an error prints it, reads as %v, %v", path, parsed, err)
		}
		dots := rapid.SampledFrom([]keypath.Dots{keypath.EveryDot, keypath.FirstDot, keypath.NoDot, keypath.OuterDots}).Draw(t, "dots")
		if rapid.Bool().Draw(t, "picks") || dots == keypath.OuterDots && len(steps) > 2 {
			steps = append(steps, keypath.Step{Kind: keypath.ByFields, Fields: []keypath.Field{{Names: []string{text.Draw(t, "field")}, Text: text.Draw(t, "text")}}})
		}
		given, operator := text.Draw(t, "value"), rapid.SampledFrom([]string{"=", ":="}).Draw(t, "operator")
		key, rest, found := keypath.Cut(keypath.Spell(steps, dots) + operator + given)
		key, isJSON := strings.CutSuffix(key, ":")
		if parsed, err := keypath.Parse(key, dots); !found || rest != given || isJSON != (operator == ":=") || err != nil || !keypath.Same(parsed, steps) {
			t.Fatalf("%s reads as %v and %q, %v", keypath.Spell(steps, dots), parsed, rest, err)
		}
	})
}
