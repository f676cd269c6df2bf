package late_test

import (
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	_ "github.com/inlay-config/inlay/internal/schemainit/late"
)

// startedEarly is taken before any test runs.
var startedEarly = canCompile()

func canCompile() (can bool) {
	defer func() { can = recover() == nil }()
	compiler := jsonschema.NewCompiler()
	return compiler.AddResource("schema:///", true) == nil && compiler.MustCompile("schema:///") != nil
}

func TestLibraryStartsWithTheFirstSchema(t *testing.T) {
	if startedEarly {
		t.Error("the library started with the program; compare late.go with this Go's runtime.initTask, and widen its build constraint")
	}
	for schema, want := range map[string]string{"required: [port]": "must have port", "type: 5": "not a valid JSON Schema"} {
		_, err := core.Render(core.Request{Format: core.JSON, Content: "{}", Schema: value.String(schema)})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", schema, err, want)
		}
	}
}
