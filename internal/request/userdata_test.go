package request_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/arguments"
	"github.com/inlay-config/inlay/internal/request"
)

func TestUserdataTakesEveryKeyOfAnEditInPlace(t *testing.T) {
	_, err := request.Read(strings.NewReader(`{"none of them": 1}`))
	_, keys, _ := strings.Cut(err.Error(), "the keys are ")
	others := strings.Fields("compare content dest effective files force keep_floats list_extend path read src userdata")
	if got, want := slices.Sorted(slices.Values(slices.Concat(arguments.EditNames, others))), strings.Split(keys, ", "); !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestEachKeyOfAnEditReachesTheMachine(t *testing.T) {
	samples := map[string]string{
		"layers": `["a = 1"]`, "config_overrides": `{"a": 1}`, "vars": `{"a": 1}`, "schema": `{"type": "object"}`, "config_type": `"toml"`,
		"glob": `["/a.toml"]`, "root": `"/mnt"`, "conflicts": `"error"`, "validate": `"a %s"`, "attributes": `"+i"`,
		"mode": `"0600"`, "directory_mode": `"0700"`, "follow": "false",
	}
	for _, name := range arguments.EditNames {
		sample, found := samples[name]
		if !found {
			sample = `"yes"` // a boolean, or a name
		}
		given, err := value.FromJSON([]byte(`{"edits": {"/a.toml": {"` + name + `": ` + sample + `}}}`))
		if err != nil {
			t.Fatal(err)
		}
		outcome := arguments.Userdata.Run(given)
		rendered, _ := outcome.Outputs.Get("rendered")
		_, batch, _ := strings.Cut(rendered.Text(), "<<'EDITS'\n")
		batch, _, _ = strings.Cut(batch, "\nEDITS\n")
		direct := `"path": "/a.toml", `
		if name == "glob" {
			direct = ""
		}
		got, want := onlyJob(t, batch), onlyJob(t, `{"files": [{`+direct+`"keep_floats": true, "`+name+`": `+sample+`}]}`)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: the machine gets %s", name, batch)
		}
	}
}

// onlyJob returns it with the bits of its modes, since functions cannot be compared.
func onlyJob(t *testing.T, batch string) []any {
	t.Helper()
	r, err := request.Read(strings.NewReader(batch))
	if err != nil {
		t.Fatalf("%s: %v", batch, err)
	}
	job := r.Jobs[0]
	file, folder := job.File.Mode.Apply(0, 0, false), job.File.DirectoryMode.Apply(0, 0, true)
	job.File.Mode, job.File.DirectoryMode = nil, nil
	return []any{job, file, folder}
}
