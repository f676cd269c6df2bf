package late_test

import (
	"os/exec"
	"regexp"
	"slices"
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

// Any other user of these packages would find them not yet started.
func TestOnlyTheLibraryUsesWhatIsPutOff(t *testing.T) {
	putOff := regexp.MustCompile(`golang.org/x/text/(language|message|feature/plural|internal/(language|catmsg|number|format)|internal$)`)
	for _, program := range []string{"ansible-module", "terraform-provider"} {
		listed, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{.ImportPath}} {{.Imports}}",
			"github.com/inlay-config/inlay/"+program).Output()
		if err != nil {
			t.Fatal(err)
		}
		var users []string
		for line := range strings.Lines(string(listed)) {
			if name, imports, _ := strings.Cut(line, " "); putOff.MatchString(imports) && !putOff.MatchString(name) {
				users = append(users, name)
			}
		}
		want := []string{"github.com/santhosh-tekuri/jsonschema/v6/kind", "github.com/santhosh-tekuri/jsonschema/v6"}
		if !slices.Equal(users, want) {
			t.Errorf("in %s they are imported by %v, want %v", program, users, want)
		}
	}
}
