package core

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// allocated returns how many bytes run asks for, garbage included.
func allocated(run func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// numbered returns the pattern with each number below n in it, and between them the gap.
func numbered(n int, pattern, gap string) string {
	all := make([]string, n)
	for i := range all {
		all[i] = strings.ReplaceAll(pattern, "§", fmt.Sprint(i))
	}
	return strings.Join(all, gap)
}

func TestWhatMultipliesTextIsRefusedEarly(t *testing.T) {
	blanks, marks := strings.Repeat(" ", 1<<20), strings.Repeat(";", 1<<20)
	appended := func(n int, item, separator string) string {
		return fmt.Sprintf(`{"$separator": %q, "$append": [%s]}`, separator, numbered(n, `"`+item+`§"`, ","))
	}
	words, items := strings.Repeat("a ", 600_000), "["+strings.Repeat(`"a",`, 1_000_000)+`"b"]`
	for name, c := range map[string]struct {
		format                   Format
		content, overrides, want string
	}{
		"a long separator":          {YAML, "a: x\n", `{"a": ` + appended(5000, "i", marks) + `}`, "96 MiB"},
		"a separator of long gaps":  {YAML, "a: x\n", `{"a": ` + appended(5000, "i", ","+blanks) + `}`, "96 MiB"},
		"a long gap":                {YAML, "a: x" + blanks + "y\n", `{"a": ` + appended(5000, "i", " ") + `}`, "32 MiB"},
		"a long gap in INI":         {INI, "a = x" + blanks + "y\n", `{"a": ` + appended(5000, "i", " ") + `}`, "32 MiB"},
		"a long gap in a dialect":   {"sshd", "AllowUsers x" + blanks + "y\n", `{"AllowUsers": ` + appended(5000, "i", " ") + `}`, "32 MiB"},
		"a value that is respelt":   {"env", "a=x\n", `{"a": ` + appended(90, "$", marks) + `}`, "32 MiB"},
		"two million items":         {"sshd", "AllowUsers " + words + words + "b\n", `{"AllowUsers": {"$append": ["c"]}}`, "million items"},
		"as many over two lines":    {"sshd", strings.Repeat("AllowUsers "+words+"b\n", 2), `{"AllowUsers": {"$append": ["c"]}}`, "million items"},
		"as many in INI":            {INI, "a = " + words + words + "b\n", `{"a": ` + appended(1, "i", " ") + `}`, "million items"},
		"as many in a layer":        {"sshd", "", `{"AllowUsers": ` + items + `}`, "million items"},
		"as many for their lines":   {"systemd", "", `{"Unit": {"After": ` + items + `}}`, "million items"},
		"as many for a string":      {YAML, "a: x\n", `{"a": {"$separator": " ", "$append": ` + items + `}}`, "million items"},
		"blank lines commented out": {YAML, "a:\n" + blanks + "b: |\n" + strings.Repeat("\n", 5000) + blanks + " x\n", `{"a": {"b": {"$delete": "comment"}}}`, "32 MiB"},
		"gaps in many strings": {
			INI, numbered(100, "k§ = x"+blanks[:20_000]+"y\n", ""), "{" + numbered(100, `"k§": `+appended(500, "i", " "), ",") + "}", "96 MiB",
		},
	} {
		request := Request{Format: c.format, Content: c.content, Overrides: parseJSON(c.overrides)}
		var err error
		size := allocated(func() { _, err = Render(request) })
		if err == nil || !strings.Contains(err.Error(), c.want) || size > 512<<20 {
			t.Errorf("%s: got %.200v after %d MiB", name, err, size>>20)
		}
	}
}

func TestLayersOnOneStringCostInStep(t *testing.T) {
	for _, c := range []struct{ content, separator, item string }{
		{"a: x\n", " ", "i§"},
		{"a: x, y\n", ",", `k§=\"a, b\"`},
		{"a: |\n  x\n", `\n`, "i§"},
	} {
		cost := func(n int) uint64 {
			layers := parseJSON("[" + numbered(n, `{"a": {"$separator": "`+c.separator+`", "$append": ["`+c.item+`"]}}`, ",") + "]")
			return allocated(func() {
				if result, err := Render(Request{Format: YAML, Content: c.content, Layers: layers.Items()}); err != nil || len(result.Changes) != n {
					t.Errorf("%q: got %d changes, %v", c.content, len(result.Changes), err)
				}
			})
		}
		if few, many := cost(200), cost(2000); many > 15*few {
			t.Errorf("%q: ten times the layers take %d times the memory", c.content, many/few)
		}
	}
}

// Layers share a string's cut, which a request for each cannot.
func TestLayersOnOneStringDoWhatTheyWouldAlone(t *testing.T) {
	pieces := []string{"a", "b", "c", "d", " ", ",", ";", "\n", `"`, "'", "=", `\`, "#"}
	text := func(most int) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, most), func(all []string) string { return strings.Join(all, "") })
	}
	rapid.Check(t, func(t *rapid.T) {
		content := fmt.Sprintf(`{"s": %q}`, text(10).Draw(t, "string"))
		separator := rapid.SampledFrom([]string{" ", ",", ", ", "\n", ";;"}).Draw(t, "separator")
		together := Request{Format: JSON, Content: content}
		for _, item := range rapid.SliceOfN(text(3), 8, 20).Draw(t, "items") {
			verb := rapid.SampledFrom([]string{"$append", "$append", "$append", "$append", "$remove"}).Draw(t, "verb")
			layer := parseJSON(fmt.Sprintf(`{"s": {"$separator": %q, %q: [%q]}}`, separator, verb, item))
			alone, refusal := Render(Request{Format: JSON, Content: content, Overrides: layer})
			together.Overrides = layer
			if result, err := Render(together); (err == nil) != (refusal == nil) || result.Content != alone.Content {
				t.Fatalf("got %q, %v, want %q, %v", result.Content, err, alone.Content, refusal)
			}
			if refusal == nil {
				content, together.Layers = alone.Content, append(together.Layers, layer)
			}
		}
	})
}

// A pass over the list for each would spend the budget.
func TestAMatchForEachOfManyItems(t *testing.T) {
	const n = 8000
	merges := numbered(n, `{"$match": {"id": {"name": "a§"}}, "$delete": true}, {"$match": {"id": {"name": "b§"}}, "v": 2}`, ",")
	result, err := Render(Request{
		Format: YAML, Content: numbered(n, "- id: {name: a§}\n- id: {name: b§}\n  v: 1\n", ""), Overrides: parseJSON(`{"$merge": [` + merges + `]}`),
	})
	if err != nil || result.Content != numbered(n, "- id: {name: b§}\n  v: 2\n", "") {
		t.Fatalf("got %.200q, %v", result.Content, err)
	}
	if got, want := result.Changes[2*n-1].Path.String(), fmt.Sprintf("[%d].v", n-1); got != want {
		t.Errorf("the last change is at %s, want %s", got, want)
	}
}

func TestAMatchFindsWhatAnEarlierOneSet(t *testing.T) {
	merges := numbered(40, `{"$match": {"name": "a§"}, "kind": "k§"}, {"$match": {"kind": "k§"}, "v": §}`, ",")
	result, err := Render(Request{Format: YAML, Content: numbered(40, "- name: a§\n", ""), Overrides: parseJSON(`{"$merge": [` + merges + `]}`)})
	if err != nil || result.Content != numbered(40, "- name: a§\n  kind: k§\n  v: §\n", "") {
		t.Errorf("got %.200q, %v", result.Content, err)
	}
}

func TestManyLinesAndManyItemsDoNotAllocateTheirProduct(t *testing.T) {
	const n = 1000
	for name, c := range map[string]struct {
		format             Format
		content, overrides string
	}{
		"phrases":      {"sshd", numbered(n, "AllowUsers a§\n", ""), `{"AllowUsers": {"$append": [` + numbered(n, `"b §"`, ",") + `]}}`},
		"naming words": {"nginx", numbered(n, "add_header a§ a;\n", ""), "{" + numbered(n, `"add_header a§": "b"`, ",") + "}"},
	} {
		var err error
		size := allocated(func() {
			_, err = Render(Request{Format: c.format, Content: c.content, Overrides: parseJSON(c.overrides)})
		})
		if err != nil || size > 32*n*n {
			t.Errorf("%s: got %v after %d MiB", name, err, size>>20)
		}
	}
}

// A pass over the lines for each would spend the budget.
func TestANamingWordForEachOfManyLines(t *testing.T) {
	const n = 4000
	overrides := numbered(n, `"install a§": "/new", "install b§": {"$delete": true}, "install c§": "/added"`, ",")
	result, err := Render(Request{
		Format: "modprobe", Content: numbered(n, "install a§ /old\ninstall b§ /old\n", ""), Overrides: parseJSON("{" + overrides + "}"),
	})
	if err != nil {
		t.Fatal(err)
	}
	got, want := strings.Split(result.Content, "\n"), strings.Split(numbered(n, "install a§ /new\ninstall c§ /added\n", ""), "\n")
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("got %.200q", result.Content)
	}
}
