package core

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/inlay-config/inlay/core/value"
)

// TestEveryPath sets, deletes and adds at every key path of the samples, and of
// the files in $INLAY_CORPUS/FORMAT/ if that is set.
func TestEveryPath(t *testing.T) {
	for _, file := range samplesAndCorpus(t) {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			kind, content := readSample(t, file)
			layers := probes(kind, content)
			if _, err := Render(Request{Format: kind, Content: content}); err != nil {
				t.Fatal(err)
			}
			refused := map[string]int{}
			for i, layer := range layers {
				// Each way of saving a file gets a share of the edits.
				for _, variant := range []string{content, savedAs(content, i)} {
					rule := probe(t, kind, variant, layer)
					if rule == oddForm {
						t.Errorf("%s: an ordinary file was blamed for a failed check", show(layer))
					}
					if rule != "" {
						refused[rule]++
					}
				}
			}
			if want, isSample := sampleRefusals[filepath.ToSlash(file)]; isSample && (len(layers) == 0 || !maps.Equal(refused, want)) {
				t.Errorf("of %d edits, these were refused: %#v, want %v", len(layers), refused, want)
			} else if !isSample && strings.HasPrefix(file, "testdata") {
				t.Errorf("add the sample to sampleRefusals, with %#v", refused)
			}
		})
	}
}

// sampleRefusals counts the edits of each sample that a rule refuses, so that no rule grows unseen.
var sampleRefusals = map[string]map[string]int{
	"testdata/samples/ini/service.ini":   {"cannot hold a map": 114, "read back as itself": 30, "repeats of its section": 72},
	"testdata/samples/json/service.json": {},
	"testdata/samples/toml/service.toml": {},
	"testdata/samples/yaml/service.yaml": {"but this line uses it": 28},
	"testdata/samples/yaml/stream.yaml":  {"changes what its $match": 56},
	"testdata/samples/xml/service.xml": {
		"an entity stands here": 2, "can only be set whole": 110, "holds one text": 72, "holds others": 28,
		"one repeat cannot be a list": 24, "one root element": 14, "pick one with $by": 36, "the root element is": 20,
	},
}

func samplesAndCorpus(t *testing.T) []string {
	t.Helper()
	files := sampleFiles(t, "testdata/samples")
	if corpus := os.Getenv("INLAY_CORPUS"); corpus != "" {
		files = append(files, sampleFiles(t, corpus)...)
	}
	return files
}

func sampleFiles(t testing.TB, root string) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(root, "*", "*"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no files in %s: %v", root, err)
	}
	return files
}

func readSample(t testing.TB, file string) (Format, string) {
	t.Helper()
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return Format(filepath.Base(filepath.Dir(file))), string(content)
}

// savedAs returns content with CRLF, a byte order mark or no last newline.
func savedAs(content string, way int) string {
	switch way % 3 {
	case 0:
		return strings.ReplaceAll(strings.ReplaceAll(content, "\r\n", "\n"), "\n", "\r\n")
	case 1:
		return byteOrderMark + strings.TrimPrefix(content, byteOrderMark)
	}
	return strings.TrimRight(content, "\r\n")
}

const oddForm = "the edit would not read back as wanted"

// A rule is a documented reason to refuse a probe, with what must be there for it to apply.
type rule struct {
	words string
	// kind is empty for any format. The patterns are for the layer and for the line that the refusal names.
	kind        Format
	layer, line *regexp.Regexp
}

var rules = []rule{
	{words: "but this line uses it", kind: YAML, line: regexp.MustCompile(`\*`)},
	{words: "changes what its $match", kind: YAML, layer: regexp.MustCompile(`"\$match"`)},
	{words: "$by cannot tell", layer: regexp.MustCompile(`"\$by"`)},
	{words: "cannot change the field", layer: regexp.MustCompile(`"\$by"`)},
	{words: "is no directive", layer: regexp.MustCompile(`"\$(remove|replace)": \[.*"\$`)},
	{words: "limit of 200"},
	{words: oddForm, kind: YAML, line: regexp.MustCompile(`[\t!?\x{85}\x{2028}\x{2029}\x{feff}]|\S#`)},
	{words: oddForm, kind: INI, line: regexp.MustCompile(`\\\s*$|^\s+\S|\]\s*\S`)},
	{words: "a last backslash with no line to continue", kind: INI, line: regexp.MustCompile(`\\\s*$`)},
	{words: "cannot hold a map", kind: INI},
	{words: "may be a key of its own", kind: INI},
	{words: "starts with the new key and has no =", kind: INI, line: regexp.MustCompile(`^\s*[^\s=]+[ \t]`)},
	{words: "repeats of its section", kind: INI},
	{words: "read back as itself", kind: INI},
	{words: "both a section and", kind: INI},
	{words: "one root element", kind: XML},
	{words: "the root element is", kind: XML},
	{words: "overrides for XML are a map", kind: XML},
	{words: "pick one with $by", kind: XML},
	{words: "holds others", kind: XML},
	{words: "can only be set whole", kind: XML},
	{words: "one repeat cannot be a list", kind: XML},
	{words: "holds one text", kind: XML, layer: regexp.MustCompile(`"[@#]`)},
	{words: "cannot be edited inside", kind: XML, layer: regexp.MustCompile(`"\$separator"`)},
	{words: "commented out", kind: XML, layer: regexp.MustCompile(`"comment"`)},
	{words: "an entity stands here", kind: XML, line: regexp.MustCompile(`&`)},
	{words: "a second run would differ", kind: XML, layer: regexp.MustCompile(`"\$(match|before|after)"`)},
	{words: "no item other than", kind: XML, layer: regexp.MustCompile(`"\$(before|after)"`)},
}

func (r rule) explains(refusal *Error, request Request) bool {
	lines := regexp.MustCompile(`\r\n|\r|\n`).Split(request.Content, -1)
	return strings.Contains(refusal.Message, r.words) && (r.kind == "" || r.kind == request.Format) &&
		(r.layer == nil || r.layer.MatchString(show(request.Overrides))) &&
		(r.line == nil || refusal.Line > 0 && refusal.Line <= len(lines) && r.line.MatchString(lines[refusal.Line-1]))
}

// probe applies a layer, and returns the rule that refuses it, if one does. It fails
// the test on any other refusal, and on a result that a second run changes.
func probe(t rapid.TB, kind Format, content string, layer value.Value) string {
	t.Helper()
	request := Request{Format: kind, Content: content, Overrides: layer, Options: Options{INIMultilines: new(true)}}
	first, err := Render(request)
	if err != nil {
		refusal, refused := errors.AsType[*Error](err)
		i := slices.IndexFunc(rules, func(r rule) bool { return refused && r.explains(refusal, request) })
		if i < 0 {
			t.Fatalf("%s onto %s: %v", show(layer), clip(content), err)
		}
		return rules[i].words
	}
	request.Content = first.Content
	if second, err := Render(request); err != nil || second.Content != first.Content || len(second.Changes) > 0 {
		t.Fatalf("%s onto %s gave %s, then %s, %v, %v", show(layer), clip(content), clip(first.Content), clip(second.Content), second.Changes, err)
	}
	return ""
}

// A large YAML file is read by other code, and must be edited the same.
func TestALargeFileIsEditedAsASmallOne(t *testing.T) {
	padding := "#" + strings.Repeat("x", 64<<10) + "\n\n"
	for _, file := range sampleFiles(t, "testdata/samples") {
		kind, content := readSample(t, file)
		if kind != YAML {
			continue
		}
		for _, layer := range probes(kind, content) {
			small, smallErr := Render(Request{Format: kind, Content: content, Overrides: layer})
			large, largeErr := Render(Request{Format: kind, Content: padding + content, Overrides: layer})
			if got := strings.TrimPrefix(large.Content, padding); got != small.Content || (smallErr == nil) != (largeErr == nil) {
				t.Fatalf("%s: got %s, %v, want %s, %v", show(layer), clip(got), largeErr, clip(small.Content), smallErr)
			}
		}
	}
}

func clip(s string) string { return fmt.Sprintf("%.600q", s) }
