package core

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/inlay-config/inlay/core/value"
)

func TestChanges(t *testing.T) {
	for _, c := range []struct {
		kind            Format
		content, layers string
		want            []string
	}{
		{YAML, "a: 1\nb: {c: 1}\n", `[{"a": 1, "b": {"c": 2, "d": {"e": 1}}}, null, {"a": {"$delete": true}}]`, []string{"set b.c 0", "add b.d 0", "delete a 2"}},
		{YAML, "l: [a, b]\n", `[{"l": {"$remove": ["a"], "$append": ["b", "c"]}}]`, []string{"delete l[0] 0", "add l[1] 0"}},
		{YAML, "", `[{"a.b": 1, "c": 2}]`, []string{`add "a.b" 0`, "add c 0"}},
		{TOML, "[[s]]\nk = 1\n", `[{"s": {"$by": "k", "$merge": [{"k": 1, "v": 1}, {"k": 2}]}}]`, []string{"add s[0].v 0", "add s[1] 0"}},
		{INI, "[DEFAULT]\n[s]\na = 1\nb = 1\n", `[{"top": 1, "s": {"a": 1, "b": 2}, "t": {"k": 1}}]`, []string{"add DEFAULT.top 0", "set s.b 0", "add t 0"}},
	} {
		layers := parseJSON(c.layers).Items()
		result, err := Render(Request{Format: c.kind, Content: c.content, Layers: layers[:len(layers)-1], Overrides: layers[len(layers)-1]})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, change := range result.Changes {
			got = append(got, fmt.Sprint(change.Action, " ", change.Path, " ", change.Layer))
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s:\n%s", c.layers, diff)
		}
	}
}

func TestSplitsWarn(t *testing.T) {
	overrides := parseJSON(`{"a": {"b": "hunter2,x", "c": "hunter2\nx"}, "l": ["p,q"]}`)
	result, err := Render(Request{Format: YAML, Overrides: overrides, Options: Options{Compat: true}})
	want := []string{
		"a.b: the string was split into a list; set split_commas: false to keep it whole",
		"a.c: the string was split into a list; set yml_multilines: true to keep it whole",
	}
	if diff := cmp.Diff(want, result.Warnings); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	huge, padding := strings.Repeat("#", MaxSize+1), strings.Repeat("# padding\n", 10_000)
	for name, c := range map[string]struct {
		request Request
		want    string
	}{
		"200 levels of JSON":       {Request{Format: JSON, Content: nested(200)}, ""},
		"201 levels of JSON":       {Request{Format: JSON, Content: nested(201)}, "200 levels"},
		"200 levels of YAML":       {Request{Format: YAML, Content: nested(200)}, ""},
		"201 levels of YAML":       {Request{Format: YAML, Content: nested(201)}, "200 levels"},
		"200 levels of large YAML": {Request{Format: YAML, Content: padding + "a: " + nested(199)}, ""},
		"201 levels of large YAML": {Request{Format: YAML, Content: padding + strings.Repeat("- ", 201) + "a"}, "200 levels"},
		"levels through an alias":  {Request{Format: YAML, Content: "a: &a " + nested(199) + "\nb: [*a]"}, "200 levels"},
		"200 levels of TOML":       {Request{Format: TOML, Content: "a = " + nested(199)}, ""},
		"201 levels of TOML":       {Request{Format: TOML, Content: "a = " + nested(200)}, "200 levels"},
		"deep layer":               {Request{Format: JSON, Overrides: parseJSON(nested(201))}, "200 levels"},
		"deep result":              {Request{Format: JSON, Content: "[{{ v }}]", Vars: one("v", parseJSON(nested(199)))}, ""},
		"too deep a result":        {Request{Format: JSON, Content: "[[{{ v }}]]", Vars: one("v", parseJSON(nested(199)))}, "200 levels"},
		"largest document":         {Request{Format: INI, Content: huge[1:]}, ""},
		"large document":           {Request{Format: INI, Content: huge}, "32 MiB"},
		"large text layer":         {Request{Format: INI, Layers: []value.Value{value.String(huge)}}, "32 MiB"},
		"large data layer":         {Request{Format: JSON, Overrides: one("a", value.String(huge))}, "32 MiB"},
		"large filling": {Request{
			Format: JSON, Content: "[" + strings.Repeat("{{ v }},", 1000) + "1]", Vars: one("v", value.String(huge[:1<<20])),
		}, "32 MiB"},
		"large filling of a key": {Request{
			Format: JSON, Content: `{"{{ v }}": 1}`, Vars: one("v", value.String(strings.Repeat("\x01", MaxSize/5))),
		}, "32 MiB"},
		"Latin-1 in YAML":  {Request{Format: YAML, Content: "a: 1\nb: caf\xe9\n"}, "line 2: the text is not UTF-8"},
		"Latin-1 in INI":   {Request{Format: INI, Content: "b = caf\xe9\n"}, ""},
		"Latin-1 as value": {Request{Format: YAML, Overrides: one("a", value.String("\xe9"))}, "not UTF-8"},
		"UTF-16":           {Request{Format: INI, Content: "\xff\xfe[\x00"}, "UTF-16"},
	} {
		_, err := Render(c.request)
		if c.want == "" && err != nil || c.want != "" && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestBudget(t *testing.T) {
	long := strings.Repeat("x", 100_000)
	aliases := func(count int) string { return "s: &s " + long + "\nl: [" + strings.Repeat("*s,", count) + "]\n" }
	layers := func(count int, layer func(int) value.Value) (all []value.Value) {
		for i := range count {
			all = append(all, layer(i))
		}
		return all
	}
	keys := with(layers(2000, func(i int) value.Value { return one(fmt.Sprint("k", i), value.Int(1)) })...)
	documents, everywhere := strings.Repeat("---\na: 1\n", 2000), one("$match", value.Map())
	for name, request := range map[string]Request{
		"aliases in a layer":       {Layers: []value.Value{value.String(aliases(2000))}},
		"aliases in many layers":   {Layers: layers(20, func(int) value.Value { return value.String(aliases(100)) })},
		"aliases inside a string":  {Overrides: one("c", embedding(YAML, value.String(aliases(2000))))},
		"aliases in what is read":  {Content: aliases(2000)},
		"a value in each document": {Content: documents, Overrides: with(everywhere, one("v", value.String(long)))},
		"a string in each document": {
			Content: documents, Overrides: with(everywhere, one("c", embedding(YAML, value.String("s: &s "+long[:1000]+"\nl: ["+strings.Repeat("*s,", 100)+"]")))),
		},
		"a long key in many changes":     {Content: "? " + long + "\n: {a: 1}\n", Overrides: one(long, keys)},
		"a long section in many changes": {Format: INI, Content: "[" + long + "]\n", Overrides: one(long, keys)},
	} {
		if request.Format == "" {
			request.Format = YAML
		}
		if _, err := Read(request); err == nil || !strings.Contains(err.Error(), "96 MiB") {
			t.Errorf("%s: got %.200v", name, err)
		}
	}
}

func TestWhatWouldNotFitInMemoryIsRefused(t *testing.T) {
	many := strings.Repeat("a,", 1_000_001)
	appended := func(separator string) value.Value {
		return one("l", with(one("$separator", value.String(separator)), one("$append", stringList([]string{"b"}))))
	}
	for name, request := range map[string]Request{
		"documents":   {Format: YAML, Content: strings.Repeat("---\n", 500_002)},
		"items":       {Format: JSON, Content: `{"l": "` + many + `"}`, Overrides: appended(",")},
		"words":       {Format: JSON, Content: `{"l": "` + strings.ReplaceAll(many, ",", " ") + `"}`, Overrides: appended(" ")},
		"split items": {Format: JSON, Overrides: one("l", value.String(many)), Options: Options{SplitCommas: new(true)}},
	} {
		if _, err := Render(request); err == nil || !strings.Contains(err.Error(), "more than the limit") {
			t.Errorf("%s: got %.200v", name, err)
		}
	}
}

func TestParsingAgainIsLimited(t *testing.T) {
	long := strings.Repeat("x", 100_000)
	for content, layer := range map[string]func(value.Value) value.Value{
		"v: &v 0\nw: *v\n# " + long: func(v value.Value) value.Value { return one("v", v) },
		"v: '# " + long + "'":       func(v value.Value) value.Value { return one("v", embedding(YAML, one("k", v))) },
	} {
		request := Request{Format: YAML, Content: content}
		for i := range 200 {
			request.Layers = append(request.Layers, layer(value.Int(int64(i))))
		}
		if _, err := Render(request); err == nil || !strings.Contains(err.Error(), "fewer layers") {
			t.Errorf("200 layers: got %.200v", err)
		}
		request.Layers = request.Layers[:30]
		if _, err := Render(request); err != nil {
			t.Errorf("30 layers: %v", err)
		}
	}
}

func TestNestingRunsOnInsideStrings(t *testing.T) {
	nested := func(depth int) value.Value {
		layer := "k: 1\n"
		for range depth {
			layer = "k:\n $as: yaml\n $merge: |\n  " + strings.ReplaceAll(strings.TrimSpace(layer), "\n", "\n  ") + "\n"
		}
		return value.String(layer)
	}
	result, err := Render(Request{Format: YAML, Layers: []value.Value{nested(199)}})
	if err != nil || len(result.Changes) != 1 || len(result.Changes[0].Path) != 200 {
		t.Errorf("got %v, %v", result.Changes, err)
	}
	if _, err := Render(Request{Format: YAML, Layers: []value.Value{nested(200)}}); err == nil || !strings.Contains(err.Error(), "200 levels") {
		t.Errorf("got %v", err)
	}
}

func TestKeepFloats(t *testing.T) {
	const content = "a = 1.0\nb = 1.5\nc = 1\nl = [0.5]\nm = [1.0]\n"
	const data = `{"a": 1, "b": 2, "c": 2, "l": [1, 2], "m": {"$append": [1, 3]}}`
	const want = "a = 1.0\nb = 2.0\nc = 2\nl = [1.0, 2.0]\nm = [1.0, 3.0]\n"
	keep := Options{KeepFloats: true}
	expectData(t, value.String(merged(t, Request{Format: TOML, Content: content, Overrides: parseJSON(data), Options: keep}).Content), value.String(want))
	inside := Request{Format: JSON, Content: `{"k": ` + quoted(content) + `, "f": 1.5}`, Options: keep}
	inside.Overrides = with(one("k", embedding(TOML, parseJSON(data))), one("f", value.Int(2)))
	expectData(t, merged(t, inside).Data, with(one("k", value.String(want)), one("f", value.Int(2))))
	text := merged(t, Request{Format: TOML, Content: "a = 1.0\n", Layers: []value.Value{value.String("a = 1")}, Options: keep})
	expectData(t, text.Data, parseJSON(`{"a": 1}`))
}

func TestReadRefusesOtherBytesOnlyInSettings(t *testing.T) {
	if _, err := Read(Request{Format: INI, Content: "# caf\xe9\n[s]\nk = 1\n"}); err != nil {
		t.Error(err)
	}
	for _, content := range []string{"[s]\nk = 1\nname = caf\xe9\n", "[s]\nk = 1\ncaf\xe9 = 1\n", "[s]\nk = 1\n[caf\xe9]\n"} {
		if _, err := Read(Request{Format: INI, Content: content}); err == nil || !strings.Contains(err.Error(), "line 3: this setting is not UTF-8") {
			t.Errorf("%q: got %v", content, err)
		}
	}
}

func TestReadRefusesAKeyThatIsAMap(t *testing.T) {
	if _, err := Read(Request{Format: YAML, Content: "a: 1\nb: {{ name }}\n"}); err == nil || !strings.Contains(err.Error(), "line 2: a key here is a list or a map") {
		t.Errorf("got %v", err)
	}
}

func TestOtherBytesPassThroughINI(t *testing.T) {
	result, err := Render(Request{Format: INI, Content: "# \xff\n[s]\nname = caf\xe9\nn = 1\n", Overrides: parseJSON(`{"s": {"n": 2}}`)})
	if want := "# \xff\n[s]\nname = caf\xe9\nn = 2\n"; err != nil || result.Content != want {
		t.Errorf("got %q, %v", result.Content, err)
	}
}

func TestSameData(t *testing.T) {
	for _, c := range []struct {
		kind           Format
		a, b           string
		strict, compat bool
	}{
		{YAML, "a: 1.50\nb: [x] # c\n", "b:\n- 'x'\na: 1.5\n", true, true},
		{YAML, "a: yes\nb: 0640\n", "a: true\nb: 416\n", false, true},
		{YAML, "a: 1:30\nb: 1_0.5\nc: y\n", "a: 90\nb: 10.5\nc: 'y'\n", false, true},
		{YAML, "a: no\n", "a: 'no'\n", false, false},
		{YAML, "a: 2026-01-02\n", "a: '2026-01-02'\n", false, false},
		{YAML, "a: !switch no\n", "a: false\n", false, false},
		{YAML, "a: !vault x\n", "a: x\n", false, false},
		{YAML, "a: 1\n", "a: [\n", false, false},
		{TOML, "a.b = 1\n", "[a]\nb = 0x1\n", true, true},
		{TOML, "a = 2026-01-02\n", "a = '2026-01-02'\n", false, false},
		{INI, "[s]\nb=2\na=1\n", "[s]\na = 1\nb = 2\n\n", true, true},
		{INI, "[s]\na=\"\"\n[t]\n[s]\nb=2\n", "[s]\na =\nb = 2\n", false, true},
		{INI, "[R]\na=1\n[R]\na=2\n", "[R]\na=1\na=2\n", false, false},
		{INI, "[s]\na=1\na=2\n", "[s]\na=2\na=1\n", false, false},
		{INI, "!include x\n[s]\n", "[s]\n", false, false},
	} {
		for compat, want := range map[bool]bool{false: c.strict, true: c.compat} {
			if got := SameData(Request{Format: c.kind, Options: Options{Compat: compat}}, c.a, c.b); got != want {
				t.Errorf("%q and %q, compat %v: got %v", c.a, c.b, compat, got)
			}
		}
	}
}

func TestFormatOf(t *testing.T) {
	for name, want := range map[string]Format{"a.yml.j2": YAML, "d/A.JSON": JSON, "a.toml": TOML, "a.ini": INI, "a.xml": XML, "a.conf": "", "yaml": ""} {
		if got := FormatOf(name); got != want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
