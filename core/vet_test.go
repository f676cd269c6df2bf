package core

import (
	"slices"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/value"
)

// A refusal here would stop a plan that works. If a new one depends on the file, mark it with fault.Unless,
// and such a warning with ForThisFile.
func TestVetPassesWhatWorksOnSomeDocument(t *testing.T) {
	for _, c := range allCases(t) {
		result, err := Render(c.request)
		if c.undecoded != nil || err != nil {
			continue
		}
		vetted, err := Vet(c.request)
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		}
		for _, warning := range vetted.Warnings {
			if !slices.Contains(result.Warnings, warning) && !strings.Contains(warning, ": unless the file ") {
				t.Errorf("%s: only Vet warns: %s", c.name, warning)
			}
		}
	}
}

func TestVetRefusesWhatWorksOnNone(t *testing.T) {
	for _, test := range []struct {
		format      Format
		layer, want string
	}{
		{"sshd", `{"AllowUsers": {"$apend": ["hunter2"]}}`, "layers[1], at AllowUsers: $apend is no directive"},
		{"sshd", `{"Banner": "a\nhunter2"}`, "layers[1], at Banner: this value would not read back"},
		{"sshd", `{"AllowUsers": {"$append": ["a\nhunter2"]}}`, "layers[1], at AllowUsers"},
		{"sysctl", `{"a": {"b": "hunter2"}}`, "has no sections"},
		{"hosts", `{"$merge": [{"address": "::1", "name": ["hunter2"]}]}`, "did you mean names?"},
		{"hosts", `{"$append": [{"address": "::1"}]}`, "a row needs"},
		{YAML, `{"$match": {"kind": "a"}, "b": {"$delete": "hunter2"}}`, "$delete takes"},
		{YAML, `{"a": {"$as": "hunter2", "$merge": {}}}`, "$as takes a config_type"},
		{"xml", `{"a": {"b c": "hunter2"}}`, "no such name"},
		{YAML, `"a: [hunter2"`, "layers[1], line 1: not valid YAML"},
	} {
		layer, err := value.FromJSON([]byte(test.layer))
		if err != nil {
			t.Fatal(err)
		}
		_, err = Vet(Request{Format: test.format, Layers: []value.Value{{}, layer}})
		if err == nil || !strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want %q and no value", test.layer, err, test.want)
		}
	}
}
