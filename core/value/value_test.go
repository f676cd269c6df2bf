package value_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/value"
)

func ExampleFromJSON() {
	v, _ := value.FromJSON([]byte(`{"z": 1.10, "a": "\ud83d\udd25", "z": 12345678901234567890}`))
	for _, entry := range v.Entries() {
		fmt.Println(entry.Key, entry.Value.Text())
	}
	// Output:
	// z 12345678901234567890
	// a 🔥
}

func TestFromJSONRefuses(t *testing.T) {
	for input, want := range map[string]string{
		"{\n\"a\": hunter2}":        "line 2, column 6",
		"":                          "not valid",
		"1 2":                       "not valid",
		"\"\xff\"":                  "not UTF-8",
		`["\\ud800", "\ud800"]`:     "surrogate pair at line 1, column 14",
		`"\udc00\ud800"`:            "surrogate",
		strings.Repeat("[", 20_000): "200 levels",
	} {
		if _, err := value.FromJSON([]byte(input)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.30q: got %v, want %q", input, err, want)
		}
	}
}

func TestNumber(t *testing.T) {
	for spelling, valid := range map[string]bool{"-1.10e+3": true, "0": true, "0644": false, "1.": false, "+1": false, "true": false, "": false} {
		if v, err := value.Number(spelling); (err == nil) != valid || valid && v.Text() != spelling {
			t.Errorf("%q: got %q, %v", spelling, v.Text(), err)
		}
	}
}

// FuzzFromJSON holds the decoder to the standard library's.
func FuzzFromJSON(f *testing.F) {
	f.Add(` {"a": [1, -2.5e3, true, null, {}], "b\"\\": "\u00e9\n", "a": [[ ]]} `)
	f.Add("0")
	f.Fuzz(func(t *testing.T, input string) {
		got, err := value.FromJSON([]byte(input))
		if err != nil {
			return
		}
		var want any
		decoder := json.NewDecoder(strings.NewReader(input))
		if decoder.UseNumber(); decoder.Decode(&want) != nil || !reflect.DeepEqual(plain(got), want) {
			t.Fatalf("%q: got %v, want %v", input, plain(got), want)
		}
	})
}

func plain(v value.Value) any {
	items, entries := []any{}, map[string]any{}
	for _, item := range v.Items() {
		items = append(items, plain(item))
	}
	for _, entry := range v.Entries() {
		entries[entry.Key] = plain(entry.Value)
	}
	return []any{nil, v.Text() == "true", json.Number(v.Text()), v.Text(), items, entries}[v.Kind()]
}

func TestMarshalJSON(t *testing.T) {
	const text = `{"z":[1.10,1e3,true,null,[],{}],"a\n":"<é>\"\u0000"}`
	read, err := value.FromJSON([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	if written, err := read.MarshalJSON(); err != nil || string(written) != text {
		t.Errorf("got %s, %v", written, err)
	}
	if _, err := value.List(value.String("\xe9")).MarshalJSON(); err == nil {
		t.Error("Latin-1 was written")
	}
}

func TestFromJSONCountsValuesAndNotText(t *testing.T) {
	digits := strings.Repeat("0,", value.MaxNodes) + "0"
	if _, err := value.FromJSON([]byte("[" + digits + "]")); err == nil || !strings.Contains(err.Error(), "limit of 4 million") {
		t.Errorf("got %v", err)
	}
	if _, err := value.FromJSON([]byte(`["\"` + digits + `"]`)); err != nil {
		t.Error(err)
	}
}
