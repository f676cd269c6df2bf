package request

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core"
)

// Each refused request holds the word hunter2 wherever a secret could stand.
var refusals = []struct{ request, says string }{
	{``, "empty"},
	{`{"content": "hunter2`, "line 1"},
	{`{"content": hunter2}`, "column 13"},
	{`{} {"content": "hunter2"}`, "not valid"},
	{`["hunter2"]`, "object"},
	{"{\"content\": \"hunter2\xff\"}", "UTF-8"},
	{`{"content": "hunter2\ud800"}`, "surrogate"},
	{`{"yml_multiline": "hunter2"}`, "did you mean yml_multilines?"},
	{`{"overrides": "hunter2"}`, "config_overrides"},
	{`{"content": "", "d\u0065st2": "hunter2"}`, "did you mean dest?"},
	{`{"content": "a", "hunter2 b`, "not valid"},
	{`{"content": "a "b", "hunter2" c"}`, "not valid"},
	{`{"": "hunter2"}`, "unknown key"},
	{`{"config_type": "hunter2"}`, "config_type: this must be yaml, ini, toml"},
	{`{"content": true}`, "content: this must be text"},
	{`{"content": "", "src": "a.ini"}`, "content and src"},
	{`{"dest": ""}`, "dest is empty"},
	{`{"src": ""}`, "src is empty"},
	{`{"dest": "hunter2\u0000"}`, "NUL"},
	{`{"dest": ["hunter2"]}`, "dest must be a string"},
	{`{"layers": "hunter2"}`, "layers: this must be a list"},
	{`{"compat": "hunter2"}`, "compat: this must be true or false"},
	{`{"backup": []}`, "backup must be true or false"},
	{`{"compare": "hunter2"}`, "text or data"},
	{`{"path": "a.ini", "dest": "b.ini"}`, "excludes"},
	{`{"path": "a.ini", "list_extend": true}`, "$append"},
	{`{"dest": "a.ini", "create": true}`, "create needs path"},
	{`{"dest": "a.ini", "mode": "preserve"}`, "needs src"},
	{`{"mode": "hunter2"}`, "mode must be octal"},
	{`{"mode": "0888"}`, "mode must be octal"},
	{`{"mode": 4096}`, "out of range"},
	{`{"mode": -1}`, "out of range"},
	{`{"directory_mode": "preserve"}`, "directory_mode must be octal"},
	{`{"attributes": "hunter2"}`, "attributes must be"},
	{`{"validate": "check hunter2"}`, "%s"},
	{`{"validate": "check %s %s"}`, "%s"},
	{`{"validate": "check %%s"}`, "%s"},
	{`{"validate": "check %s 'hunter2"}`, "quote"},
	{`{"_inlay_diff_limit": "hunter2"}`, "whole number"},
	{`{"dest": "a.ini", "skip_missing": true}`, "skip_missing needs path"},
	{`{"path": "a.ini", "skip_missing": true, "create": true}`, "exclude each other"},
	{`{"userdata": {}, "content": "hunter2"}`, "nothing beside it"},
	{`{"file": ["hunter2"]}`, "did you mean files?"},
	{`{"files": "hunter2"}`, "files must be a list"},
	{`{"files": ["hunter2"]}`, "files[0]: an item must be a map"},
	{`{"files": [{"path": "a.ini"}, {"content": "hunter2"}]}`, "files[1]: an item needs dest or path"},
	{`{"files": [{"pth": "hunter2"}]}`, "did you mean path?"},
	{`{"files": [{"path": "a.ini", "files": []}]}`, `unknown key "files"`},
	{`{"files": [{"path": "a.ini"}], "mode": "hunter2"}`, "files[0]: mode must be octal"},
	{`{"files": [` + strings.Repeat("{},", MaxFiles) + `{}]}`, "limit of 1000 items"},
}

func TestRefusals(t *testing.T) {
	for _, c := range refusals {
		_, err := Read(strings.NewReader(c.request))
		if err == nil || !strings.Contains(err.Error(), c.says) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.80s: got %v, want an error that says %q and quotes no value", c.request, err, c.says)
		}
	}
}

var accepted = []string{
	`{"path": "a.json", "create": "yes", "list_extend": "false"}`,
	`{"dest": "a.json", "config_type": "ini", "_ansible_new_key": [1]}`,
	"\ufeff" + `{"dest": "a.ini", "config_type": "", "layers": "", "mode": "", "backup": "", "owner": null}`,
	`{"dest": "a.ini", "mode": "u=rwX,g+s", "attributes": "+iA", "validate": "sh -c \"a \\\"%s\\\"\" 5%%"}`,
	`{"create": true, "list_extend": true, "src": "a", "files": [{"path": "b"}, {"dest": "c", "content": ""}, {"path": "d", "skip_missing": true}]}`,
	`{"userdata": {}, "dest": null, "_ansible_verbosity": 1}`,
}

func TestAccepted(t *testing.T) {
	for _, request := range accepted {
		if _, err := Read(strings.NewReader(request)); err != nil {
			t.Errorf("%s: %v", request, err)
		}
	}
}

func TestValidateIsSplitAsByAShell(t *testing.T) {
	encoded, _ := json.Marshal(map[string]string{"dest": "a", "validate": `grep "^a\.b \"c\"" '' #1 d\ e '\n' %s`})
	got, err := Read(bytes.NewReader(encoded))
	if err != nil {
		t.Fatal(err)
	}
	if words, want := got.Jobs[0].File.Validate, []string{"grep", `^a\.b "c"`, "", "#1", "d e", `\n`, "%s"}; !slices.Equal(words, want) {
		t.Errorf("got %q, want %q", words, want)
	}
}

func TestSizeLimits(t *testing.T) {
	full := `"` + strings.Repeat("x", core.MaxSize) + `"`
	items := strings.Repeat(`{"path": "a"},`, 99) + `{"path": "a"}`
	for _, c := range []struct {
		pieces []string
		says   string
	}{
		{[]string{`{"content":`, full, `, "layers": [`, full, `,`, full, `]}`}, ""},
		{[]string{`{"vars": [`, strings.Repeat("0,", core.MaxSize), `0]}`}, "limit"},
		{[]string{`{"layers": [`, strings.Repeat("0,", maxLayers), `0]}`}, "layers has more"},
		{[]string{`{"files": [`, items, `], "layers": [`, full, `]}`}, "files[1]: the files and their arguments are larger"},
		{[]string{`{"files": [`, items, `], "layers": [`, strings.Repeat("null,", maxLayers-1), `null]}`}, "64 MiB"},
		{slices.Repeat([]string{full}, 5), "128 MiB"},
	} {
		var pieces []io.Reader
		for _, piece := range c.pieces {
			pieces = append(pieces, strings.NewReader(piece))
		}
		_, err := Read(io.MultiReader(pieces...))
		if (err == nil) != (c.says == "") || err != nil && !strings.Contains(err.Error(), c.says) {
			t.Errorf("%.30q: got %v, want %q", c.pieces, err, c.says)
		}
	}
}

// FuzzRead checks that any input gets a request that makes sense, or a short error.
func FuzzRead(f *testing.F) {
	for _, c := range refusals {
		f.Add([]byte(c.request))
	}
	for _, request := range accepted {
		f.Add([]byte(request))
	}
	f.Fuzz(func(t *testing.T, encoded []byte) {
		got, err := Read(bytes.NewReader(encoded))
		if err != nil {
			// Only a key may be quoted.
			message := err.Error()
			quotes := strings.Contains(message, "hunter2") && !strings.Contains(message, "unknown key")
			if len(message) > 1500 || quotes {
				t.Fatalf("bad message: %s", message)
			}
			return
		}
		for _, job := range got.Jobs {
			checkJob(t, job)
		}
	})
}

func checkJob(t *testing.T, got Job) {
	switch {
	case got.Src != "" && got.Merge.Content != "":
		t.Fatal("two documents")
	case got.InPlace && (got.Src == "" || got.Src != got.Dest || got.Merge.ListExtend):
		t.Fatal("an edit that is not one")
	case got.Create && !got.InPlace:
		t.Fatal("a missing src would count as empty")
	case strings.ContainsRune(got.Src+got.Dest+got.File.Owner+got.File.Group, 0):
		t.Fatal("a NUL in a name")
	case got.File.Validate != nil && !strings.Contains(strings.Join(got.File.Validate, " "), "%s"):
		t.Fatal("validate would not see the file")
	case got.File.Mode.Apply(0o644, 0o022, false) > 0o7777:
		t.Fatal("a mode with more than permissions")
	}
}
