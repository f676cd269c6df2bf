// The cases are the txtar files under testdata/cases, one for each topic:
//
//	# Fields above the first case hold for every case of the file.
//	config_type: "yaml"
//
//	-- case quotes-stay --
//	# A comment, where the name does not say enough.
//	config_overrides: {"a": "new"}
//	-- content --
//	a: 'old'
//	-- text --
//	a: 'new'
//
// A field is a line "name: JSON", which may go on in indented lines. A string
// reads better as a section, "-- name --", whose last empty lines do not count.
// So a text is escaped only where CR, a BOM, trailing blanks or its end is the
// point. Each "-- layer --" adds a text to layers.
//
// The fields are the arguments of the JSON interface, a filename for the result,
// and these expectations:
//
//	text            the exact result
//	data_of         a text that holds the same data as the result
//	data            what Read gives, in its order
//	error           words that the error must hold, in any letter case
//	argument_error  the same, for arguments that make no request
//	documents       what Read gives for several YAML documents
//	warns           words that the warnings must hold; without it there must be none
//	hides           words that no message may hold; "hunter2" always is one
//	changes         every change in order, as in ["set a.b", "add l[0]"]
//
// A case needs one of the first five. Its request must also change nothing
// when it runs again on its own result.

package core

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/value"
)

func TestCases(t *testing.T) {
	for _, c := range allCases(t) {
		t.Run(c.name, func(t *testing.T) {
			if _, refused := c.want["argument_error"]; refused {
				c.checkMessage(t, fmt.Sprint(c.undecoded), "argument_error")
				return
			}
			result, err := Render(c.request)
			if _, refused := c.want["error"]; refused {
				c.checkError(t, result, err)
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			c.checkResult(t, result)
			c.checkReading(t)
			c.checkSecondRun(t, result)
		})
	}
}

func (c testCase) checkError(t *testing.T, result Result, err error) {
	if err == nil {
		t.Fatalf("got %q, want an error", result.Content)
	}
	checkRefusal(t, err)
	c.checkMessage(t, err.Error(), "error")
}

func (c testCase) checkResult(t *testing.T, result Result) {
	if want, given := c.want["text"]; given && result.Content != want.Text() {
		t.Errorf("got  %q\nwant %q", result.Content, want.Text())
	}
	if want, given := c.want["data_of"]; given && !SameData(c.request, result.Content, want.Text()) {
		t.Errorf("got %q, want the data of %q", result.Content, want.Text())
	}
	var changes []string
	for _, change := range result.Changes {
		changes = append(changes, strings.TrimSpace(string(change.Action)+" "+change.Path.String()))
	}
	if want, given := c.want["changes"]; given && !slices.Equal(changes, texts(want)) {
		t.Errorf("got the changes %q, want %q", changes, texts(want))
	}
	if len(result.Warnings) > 0 && len(c.want["warns"].Items()) == 0 {
		t.Errorf("got the warnings %q, want none", result.Warnings)
	}
	c.checkMessage(t, strings.Join(result.Warnings, "\n"), "warns")
}

func (c testCase) checkReading(t *testing.T) {
	for _, field := range []string{"data", "documents"} {
		want, given := c.want[field]
		if !given {
			continue
		}
		reading, err := Read(c.request)
		got := reading.Data
		if field == "documents" {
			got = value.List(reading.Documents...)
		}
		if err != nil || show(got) != show(want) {
			t.Errorf("%s: got %s, %v, want %s", field, show(got), err, show(want))
		}
	}
}

// checkMessage looks for the words that the named field lists.
func (c testCase) checkMessage(t *testing.T, message, field string) {
	for _, word := range texts(c.want[field]) {
		if !strings.Contains(strings.ToLower(message), strings.ToLower(word)) {
			t.Errorf("%s: %q lacks %q", field, message, word)
		}
	}
	for _, word := range append(texts(c.want["hides"]), "hunter2") {
		if strings.Contains(message, word) {
			t.Errorf("%q quotes a value", message)
		}
	}
}

func (c testCase) checkSecondRun(t *testing.T, first Result) {
	if c.request.ListExtend {
		return // it adds its items each time
	}
	request := c.request
	request.Content, request.Data, request.Vars = first.Content, value.Value{}, value.Value{}
	if again, err := Render(request); err != nil || again.Content != first.Content {
		t.Errorf("a second run gave %q, %v", again.Content, err)
	}
}
