package core

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/inlay-config/inlay/core/value"
)

func violations(t *testing.T, request Request) []Violation {
	t.Helper()
	_, err := Render(request)
	refusal, _ := errors.AsType[*Error](err)
	if refusal == nil || refusal.Argument != "content" {
		t.Fatalf("got %v, want a fault in the content", err)
	}
	return refusal.Violations
}

func TestViolationsHavePathLineAndRule(t *testing.T) {
	schema := value.String(`
properties:
  server:
    required: [host]
    properties: {port: {type: integer, maximum: 65535}, names: {type: array, items: {minLength: 2}}}
    additionalProperties: false`)
	for kind, content := range map[Format]string{
		YAML: "server:\n  port: 70000\n  prot: 1\n  names: [ab,\n    c]\n",
		TOML: "[server]\nport = 70000\nprot = 1\nnames = ['ab',\n 'c']\n",
		JSON: "{\"server\": {\n\"port\": 70000,\n\"prot\": 1,\n\"names\": [\"ab\",\n\"c\"]}}\n",
		INI:  "[server]\nport = 70000\nprot = 1\nnames = ab\nnames = c\n",
	} {
		want := []Violation{
			{Path{"server"}, 1, "must have host (required)"},
			{Path{"server", "port"}, 2, "must be at most 65535 (maximum)"},
			{Path{"server", "prot"}, 3, "is not a key that the schema allows (additionalProperties)"},
			{Path{"server", "names", 1}, 5, "must have 2 or more characters (minLength)"},
		}
		if diff := cmp.Diff(want, violations(t, Request{Format: kind, Content: content, Schema: schema})); diff != "" {
			t.Errorf("%s:\n%s", kind, diff)
		}
	}
}

func TestViolationsAreCapped(t *testing.T) {
	request := Request{Format: YAML, Content: strings.Repeat("- a\n", 150), Schema: parseJSON(`{"items": {"type": "integer"}}`)}
	if got := violations(t, request); len(got) != 100 || got[99].Line != 100 {
		t.Errorf("got %v, want the first hundred", got)
	}
	if _, err := Render(request); !strings.HasSuffix(err.Error(), "and 50 more") {
		t.Errorf("got %v", err)
	}
}

func TestSchemaReadsNoFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "other.json")
	if err := os.WriteFile(path, []byte("{}"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := Render(Request{Format: JSON, Content: "{}", Schema: one("$ref", value.String("file://"+filepath.ToSlash(path)))})
	if err == nil || !strings.Contains(err.Error(), "nothing is fetched") {
		t.Errorf("got %v", err)
	}
}

func TestSchemaLimits(t *testing.T) {
	var doubling strings.Builder
	doubling.WriteString("$ref: '#/$defs/d0'\n$defs:\n  d60: {type: string}\n")
	for i := range 60 {
		fmt.Fprintf(&doubling, "  d%d: {anyOf: [{$ref: '#/$defs/d%d'}, {$ref: '#/$defs/d%[2]d'}]}\n", i, i+1)
	}
	for want, schema := range map[string]string{"steps": doubling.String(), "20,000 maps": "allOf: [" + strings.Repeat("{},", 20_000) + "]"} {
		_, err := Render(Request{Format: JSON, Content: "{}", Schema: value.String(schema)})
		if refusal, _ := errors.AsType[*Error](err); refusal == nil || refusal.Argument != "schema" || !strings.Contains(refusal.Message, want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// A long enum is looked up by other code than a short one.
func TestALongEnumJudgesAsAShortOne(t *testing.T) {
	for kind, content := range map[Format]string{
		YAML: "a: c1\nb: other\nc: 1\nd: [c1]\ne: no\nf: '1'\n",
		INI:  "[s]\na = c1\nb = other\nc = 1\nd = c1\nd = other\n",
	} {
		for _, draft := range []string{"http://json-schema.org/draft-04/schema#", "http://json-schema.org/draft-07/schema#", "https://json-schema.org/draft/2020-12/schema"} {
			for _, part := range []string{`{"enum": §}`, `{"not": {"enum": §}}`, `{"anyOf": [{"enum": §}, {"type": "array"}]}`} {
				judged := func(n int) []Violation {
					each := `{"additionalProperties": ` + strings.Replace(part, "§", `["1", "no", `+numbered(n, `"c§"`, ",")+"]", 1) + "}"
					schema := fmt.Sprintf(`{"$schema": %q, "properties": {"s": %s}, %s`, draft, each, each[1:])
					return violations(t, Request{Format: kind, Content: content, Schema: parseJSON(schema)})
				}
				if diff := cmp.Diff(judged(2), judged(200)); diff != "" {
					t.Errorf("%s, %s, %s:\n%s", kind, draft, part, diff)
				}
			}
		}
	}
}
