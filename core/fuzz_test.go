package core

import (
	"errors"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/value"
)

func FuzzYAML(f *testing.F) { fuzzEdits(f, YAML) }
func FuzzINI(f *testing.F)  { fuzzEdits(f, INI) }
func FuzzTOML(f *testing.F) { fuzzEdits(f, TOML) }
func FuzzJSON(f *testing.F) { fuzzEdits(f, JSON) }
func FuzzXML(f *testing.F)  { fuzzEdits(f, XML) }

// fuzzEdits checks that a text is refused clearly, or else comes back whole and takes edits.
func fuzzEdits(f *testing.F, kind Format) {
	for _, file := range sampleFiles(f, "testdata/samples") {
		if sampleKind, content := readSample(f, file); sampleKind == kind {
			f.Add(content, uint16(0))
			for part := range strings.SplitSeq(content, "\n\n") {
				f.Add(part+"\n", uint16(len(part)))
			}
		}
	}
	for _, c := range allCases(f) {
		if c.request.Format == kind {
			f.Add(c.request.Content, uint16(len(c.name)))
		}
	}
	f.Fuzz(func(t *testing.T, content string, pick uint16) {
		result, err := Render(Request{Format: kind, Content: content})
		if err != nil {
			checkRefusal(t, err)
			return
		}
		if result.Content != content {
			t.Fatalf("%q came back as %q", content, result.Content)
		}
		if len(content) > 2000 {
			return
		}
		layers := probes(kind, content)
		for i := 0; i < 8 && len(layers) > 0; i++ {
			probe(t, kind, content, layers[(int(pick)+i*97)%len(layers)])
		}
	})
}

func FuzzPlaceholders(f *testing.F) {
	f.Add("xml", `<a k="{{ v }}"><!--{{ v }}--><b>x{{ v }}<![CDATA[{{ v }}]]></b></a>`, "]]>'&--")
	for kind, places := range placeholderPlaces {
		for _, place := range places {
			f.Add(string(kind), place.template, "it's \"x\": #y\n z\n")
		}
	}
	f.Fuzz(func(t *testing.T, kind, template, filling string) {
		_, err := Render(Request{Format: Format(kind), Content: template, Vars: one("v", value.String(filling))})
		if err != nil {
			checkRefusal(t, err)
		}
	})
}

// checkRefusal fails on an error that is no refusal, or that admits to a fault of ours.
func checkRefusal(t *testing.T, err error) {
	t.Helper()
	if refusal, ok := errors.AsType[*Error](err); !ok || strings.Contains(refusal.Message, "report it as a bug") {
		t.Fatal(err)
	}
}
