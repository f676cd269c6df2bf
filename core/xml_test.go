package core

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/value"
)

func xmlString() *rapid.Generator[string] {
	marks := rapid.SampledFrom([]string{"<", "&", "&amp;", "&#10;", "&x;", "]]", "]]>", "<![CDATA[", "<!--", "-->", "-", "?>", "</a>", "\r\n", "\uFFFE"})
	return rapid.Map(rapid.SliceOfN(rapid.OneOf(marks, awkwardString()), 1, 3), func(parts []string) string { return strings.Join(parts, "") })
}

var beyondXML = regexp.MustCompile(`[\x00-\x08\x0b\x0c\x0e-\x1f\x{FFFE}\x{FFFF}]`)

// In each form of a file, expat reads the string at every kind of place, or it has a character that XML lacks.
func TestAnyStringArrivesInXML(t *testing.T) {
	const (
		content = "<a k=\"old\" q='old'>\n  <t>old</t>\n  <c><![CDATA[old]]></c>\n  <e/>\n  <u k=\"1\">o<!-- c -->ld</u>\n  <l>one</l>\n</a>\n"
		layer   = `{"a": {"@k": "§", "@q": "§", "@n": "§", "t": "§", "c": "§", "e": "§", "u": "x§", "l": {"$append": ["§"]}, "n": {"@k": "§", "t": "§"}}}`
		data    = `{"a": {"@k": "§", "@q": "§", "@n": "§", "t": "§", "c": "§", "e": "§", "u": {"@k": "1", "#text": "x§"}, "l": ["one", "§"], "n": {"@k": "§", "t": "§"}}}`

		template = "<!--{{ v }}--><a k=\"{{ v }}\" q='x{{ v }}'>\n  <t>{{ v }}</t><!-- -{{ v }}- -->\n  <c><![CDATA[]{{ v }}>]]></c>\n  <m>]{{ v }}>&lt;</m>\n</a>\n"
		filled   = `{"a": {"@k": "§", "@q": "x§", "t": "§", "c": "]§>", "m": "]§><"}}`
	)
	var results readings
	check(t, func(t *rapid.T) {
		s := xmlString().Draw(t, "s")
		quoted, _ := value.String(s).MarshalJSON()
		with := func(pattern string) value.Value {
			return parseJSON(strings.ReplaceAll(pattern, "§", string(quoted[1:len(quoted)-1])))
		}
		head := rapid.SampledFrom([]string{"", `<?xml version="1.0" encoding="ISO-8859-1"?>`}).Draw(t, "head")
		saved := func(text string) string { return head + text }
		if way := rapid.IntRange(0, 5).Draw(t, "way"); way < 3 && head == "" {
			saved = func(text string) string { return savedAs(text, way) }
		}
		for want, request := range map[string]Request{
			data:   {Format: XML, Content: saved(content), Overrides: with(layer)},
			filled: {Format: XML, Content: saved(template), Vars: one("v", value.String(s))},
		} {
			switch result, err := Render(request); {
			case beyondXML.MatchString(s):
				if err == nil || !strings.Contains(err.Error(), "control character") {
					t.Fatalf("got %q, %v", result.Content, err)
				}
			case err != nil:
				t.Fatal(err)
			default:
				results.expect(t, XML, result.Content, with(want))
			}
		}
	})
	results.confirm(t)
}

func TestExpatReadsAnyNameThatIsTaken(t *testing.T) {
	var results readings
	check(t, func(t *rapid.T) {
		name := rapid.OneOf(rapid.StringN(1, 2, -1), rapid.StringMatching(`[a1_.·é̀中⁰-]{1,3}`)).Draw(t, "name")
		if strings.ContainsAny(name, "$@#") {
			return
		}
		data := one("a", with(one("@"+name, value.String("1")), one(name, value.String("2"))))
		if result, err := Render(Request{Format: XML, Content: "<a/>", Overrides: data}); err == nil {
			results.expect(t, XML, result.Content, data)
		} else if !strings.Contains(err.Error(), "no such name") {
			t.Fatal(err)
		}
	})
	results.confirm(t)
}

// xmlContent writes what may stand between tags, in any layout.
func (a *author) xmlContent(depth int) string {
	if depth == 0 || depth < 3 && a.sometimes() {
		return pick(a, "", "x", "y", " x ", " ", "\n", "x\n y", "&#120;", "<![CDATA[x]]>", "<![CDATA[]]>", "x<!--c-->y", "\n<!-- c -->\n", "<!--c-->", "x<a/>", "&e;")
	}
	gap := func() string {
		return pick(a, "\n  ", "\n  ", "\n", "", " ", "\n\n\t", " <!-- c -->\n  ", "\n  <!-- c -->\n  ", "<?p?>")
	}
	pieces := []string{gap()}
	for range 1 + a.below(4) {
		name := pick(a, "a", "b", "c")
		pieces = append(pieces, "<", name, pick(a, "", "", ` k="1"`, ` k='2' m="x"`, "\n k = \"3\"\n m='' ", ` m="&e;"`))
		if a.sometimes() {
			pieces = append(pieces, pick(a, "/>", " />"), gap())
		} else {
			pieces = append(pieces, ">", a.xmlContent(depth-1), "</", name, ">", gap())
		}
	}
	return strings.Join(pieces, "")
}

// xmlPatch writes, as JSON, what a layer may say of an element.
func (a *author) xmlPatch(depth int) string {
	item := func() string {
		return pick(a, `"x"`, `"z"`, `""`, `{}`, `{"@k": 1}`, `{"@k": 2, "@m": "x"}`, `{"@k": 9, "#text": "z"}`, `{"a": "x"}`, `{"b": ["x", {"@k": 1}]}`, `{"$raw": "x<a/>"}`)
	}
	items := func() string { return "[" + item() + pick(a, "", ", "+item()) + "]" }
	position := func() string { return pick(a, "", "", `, "$before": `+item(), `, "$after": `+item()) }
	switch kind := a.below(12); {
	case kind == 0 || depth == 0:
		return pick(a, item(), items(), `"z\n"`, `" "`, `[]`, `{"$delete": true}`, `{"$delete": "comment"}`, `{"$raw": "\n<b/><!-- r -->\n"}`, `{"$separator": " ", "$append": ["w"]}`)
	case kind == 1:
		return fmt.Sprintf(`{%q: %s}`, pick(a, "$replace", "$default"), pick(a, item(), items()))
	case kind == 2:
		return fmt.Sprintf(`{%q: %s}`, pick(a, "$prepend", "$remove"), items())
	case kind == 3:
		return `{"$append": ` + items() + position() + "}"
	case kind == 4:
		return fmt.Sprintf(`{"$by": "@k", "$merge": [{"@k": %d, %s}]%s}`, 1+a.below(3), a.xmlFields(depth-1), position())
	case kind < 9:
		return fmt.Sprintf(`{"$merge": [{"$match": %s, %s}]}`, pick(a, `{}`, `{}`, `{"@k": 1}`, `{"a": "x"}`), a.xmlFields(depth-1))
	}
	return "{" + a.xmlFields(depth-1) + "}"
}

func (a *author) xmlFields(depth int) string {
	fields := []string{
		`"@m": ` + pick(a, `"x"`, `"z"`, `{"$delete": true}`), fmt.Sprintf("%q: %s", pick(a, "a", "b"), a.xmlPatch(depth)),
		fmt.Sprintf("%q: %s", pick(a, "c", "n"), a.xmlPatch(0)), `"#text": ` + pick(a, `"z"`, `""`, `{"$delete": true}`),
	}
	first := pick(a, 0, 1, 1, 1, 1, 2, 3)
	return strings.Join(fields[first:min(first+1+a.below(2), len(fields))], ", ")
}

// Any layer is refused by a rule, or else gives a file that expat reads as Inlay does, and that a second run leaves alone.
func TestLawsOnGeneratedXML(t *testing.T) {
	var results readings
	edited, all := 0, 0
	check(t, func(t *rapid.T) {
		a := &author{T: t, kind: XML}
		content := savedAs(`<!DOCTYPE r [<!ENTITY e "text">]>`+"\n<r>"+a.xmlContent(3)+"</r>\n", a.below(6))
		for range 3 {
			a.checkReadingMergesBack(content)
			layer := parseJSON(`{"r": {` + a.xmlFields(2) + `}}`)
			t.Logf("%s onto %q", show(layer), content)
			before := content
			reading, err := Read(Request{Format: XML, Content: content, Overrides: layer})
			if probe(t, XML, content, layer); err == nil {
				content = reading.Content
				results.expect(t, XML, content, reading.Data)
			}
			if all++; content != before {
				edited++
			}
		}
	})
	if results.confirm(t); edited < all/3 {
		t.Errorf("only %d of %d layers changed their file", edited, all)
	}
}

// Layers in one request share drafts, which a request for each cannot.
func TestLayersOnXMLDoWhatTheyWouldAlone(t *testing.T) {
	check(t, func(t *rapid.T) {
		a := &author{T: t, kind: XML}
		together := Request{Format: XML, Content: "<r>" + a.xmlContent(3) + "</r>\n"}
		content := together.Content
		for range 3 {
			layer := parseJSON(`{"r": {` + a.xmlFields(2) + `}}`)
			alone, err := Read(Request{Format: XML, Content: content, Overrides: layer})
			if err != nil {
				continue
			}
			content, together.Layers = alone.Content, append(together.Layers, layer)
			t.Logf("%s onto %q", show(value.List(together.Layers...)), together.Content)
			// What $raw wrote can only be replaced whole, and one edit cannot both comment out an element and give its parent a text.
			if got, err := Read(together); err != nil && regexp.MustCompile("can only be set whole|cannot be commented out").MatchString(err.Error()) {
				return
			} else if err != nil || !tree.Equal(tree.FromValue(got.Data), tree.FromValue(alone.Data)) {
				t.Fatalf("got %q, %v, want %q", got.Content, err, content)
			}
		}
	})
}

var dashesInComment = regexp.MustCompile(`<!--(?:[^-]|-[^-])*--[^>]`)

// Each value of the sample and of $INLAY_CORPUS/xml is set by itself, and no byte outside it changes.
func TestEveryValueOfXML(t *testing.T) {
	var results readings
	files, values := 0, 0
	for _, file := range samplesAndCorpus(t) {
		kind, content := readSample(t, file)
		if kind != XML {
			continue
		}
		reading, err := Read(Request{Format: XML, Content: content})
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		render := func(data value.Value) string {
			result, err := Render(Request{Format: XML, Content: content, Overrides: data, Name: file})
			if err != nil || len(result.Warnings) > 0 {
				t.Fatal(err, result.Warnings)
			}
			return result.Content
		}
		if render(reading.Data) != content {
			t.Errorf("%s changed when what was read was merged", file)
		}
		for i := 0; ; i++ {
			left := i
			data := withTexts(reading.Data, func(old string) string {
				if left--; left == -1 {
					return "PROBE"
				}
				return old
			})
			if left >= 0 {
				break
			}
			values++
			if got := render(data); !differsInOneValue(content, got) {
				t.Errorf("%s: value %d of it gave %s", file, i, clip(got[max(strings.Index(got, "PROBE")-200, 0):]))
			}
		}
		if files++; !dashesInComment.MatchString(content) { // which expat refuses
			data := withTexts(reading.Data, func(old string) string { return old + `<"&'>` })
			results.expect(t, XML, content, reading.Data)
			results.expect(t, XML, render(data), data)
		}
	}
	t.Logf("%d values in %d files", values, files)
	results.confirm(t)
}

// withTexts returns data with each text changed, but for those of $raw.
func withTexts(v value.Value, change func(string) string) value.Value {
	items, entries := slices.Clone(v.Items()), slices.Clone(v.Entries())
	for i := range items {
		items[i] = withTexts(items[i], change)
	}
	for i, entry := range entries {
		if entry.Key != tree.RawKey {
			entries[i].Value = withTexts(entry.Value, change)
		}
	}
	switch v.Kind() {
	case value.KindList:
		return value.List(items...)
	case value.KindMap:
		return value.Map(entries...)
	default:
		return value.String(change(v.Text()))
	}
}

var sections = regexp.MustCompile(`(?s)<!--.*?-->|<!\[CDATA\[.*?\]\]>`)

// differsInOneValue reports whether PROBE stands for one attribute's value or one element's text, and all else is as it was.
func differsInOneValue(old, got string) bool {
	head, tail, found := strings.Cut(got, "PROBE")
	if !found {
		return false
	}
	if mark := head[len(head)-1:]; mark == `"` || mark == "'" {
		rest, hasHead := strings.CutPrefix(old, head)
		return hasHead && strings.Index(rest, mark) == len(rest)-len(tail) && strings.HasSuffix(rest, tail)
	}
	endTag := len(regexp.MustCompile(`(?s)^(\]\]>)?(<!--.*?-->)*`).FindString(tail))
	head = strings.TrimSuffix(head, "<![CDATA[")
	if strings.HasPrefix(old, head) {
		return strings.HasSuffix(old, tail[endTag:]) && !strings.Contains(sections.ReplaceAllString(old[len(head):len(old)-len(tail)+endTag], ""), "<")
	}
	_, tail, _ = strings.Cut(tail, ">") // it was <a/>
	return strings.HasSuffix(old, tail) && strings.TrimRight(strings.TrimSuffix(old, tail), " \t\r\n/>")+">" == head
}

func TestWhatCountsInXML(t *testing.T) {
	const ours = `<?xml version="1.0"?><!DOCTYPE a [<!ENTITY e "1">]><a j="1" k="2"><b>x</b><c/>&e;</a>`
	for other, want := range map[string]bool{
		"<!DOCTYPE a [<!ENTITY e \"1\">]>\n<a k='2' j='1'>\n <!-- c --><b><![CDATA[x]]></b>\n <c></c>&e;\n</a>\n": true,
		strings.Replace(ours, "<b>x</b><c/>", "<c/><b>x</b>", 1):                                                  false,
		strings.Replace(ours, `e "1"`, `e "2"`, 1):                                                                false,
		strings.Replace(ours, "&e;", "", 1):                                                                       false,
		strings.Replace(ours, ">x<", "> x<", 1):                                                                   false,
	} {
		if SameData(Request{Format: XML}, ours, other) != want {
			t.Errorf("%q: want %v", other, want)
		}
	}
}

func TestXMLBeyondItsLimits(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("<a>", depth) + strings.Repeat("</a>", depth) }
	if _, err := Render(Request{Format: XML, Content: nested(200), Overrides: parseJSON(`{"a": {"@k": 1}}`)}); err != nil {
		t.Error(err)
	}
	for content, want := range map[string]string{
		nested(201):     "limit of 200",
		"<a>\n\xe9</a>": "line 2: the text is not UTF-8",
		"<?xml version='1.0' encoding='latin1'?><a>\xe9</a>": "latin1",
		"\xff\xfe<\x00a\x00/\x00>\x00":                       "UTF-16",
	} {
		if _, err := Render(Request{Format: XML, Content: content}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", clip(content), err)
		}
	}
}

func TestManyElementsDoNotAllocateTheirProduct(t *testing.T) {
	for name, c := range map[string]struct{ element, overrides, member string }{
		"all go":              {"<b§/>", `{"a": {%s}}`, `"b§": {"$delete": true}`},
		"a field that is one": {"<b><d>c</d><k> § </k></b>", `{"a": {"b": {"$by": ["d", "k"], "$merge": [%s]}}}`, `{"d": "c", "k": §, "v": 1}`},
	} {
		cost := func(n int) uint64 {
			request := Request{Format: XML, Content: "<a>" + numbered(n, c.element, "") + "</a>", Overrides: parseJSON(fmt.Sprintf(c.overrides, numbered(n, c.member, ",")))}
			return allocated(func() {
				if result, err := Render(request); err != nil || len(result.Changes) != n {
					t.Errorf("%s: got %d changes, %v", name, len(result.Changes), err)
				}
			})
		}
		if few, many := cost(200), cost(2000); many > 15*few {
			t.Errorf("%s: ten times the elements take %d times the memory", name, many/few)
		}
	}
}
