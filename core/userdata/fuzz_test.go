package userdata_test

import (
	"errors"
	"io"
	"mime/multipart"
	"net/mail"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/userdata"
	"github.com/inlay-config/inlay/core/value"
)

// Whatever a part holds, it is refused or it stays one part, by another MIME reader's count.
func FuzzAPartStaysOnePart(f *testing.F) {
	f.Add("#!/bin/sh\n", "", "a.sh", "")
	f.Add("## template: jinja\n#cloud-config\na: {{ b }}", "text/cloud-config", "é", "")
	f.Add("#cloud-config\na: &x [b, 'c\t']\nd: |\n  e\nf: *x # g\n", "text/plain; a=b", `"`, "list(append)+dict()")
	f.Fuzz(func(t *testing.T, content, contentType, filename, mergeType string) {
		result, err := userdata.Render(request{
			Script: []string{"true"}, Boundary: "B",
			Parts: parts{{Content: content, ContentType: contentType, Filename: filename, MergeType: mergeType}, {Content: "#!/bin/sh\nlast"}},
		})
		if _, ok := errors.AsType[*userdata.Error](err); ok {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		message, err := mail.ReadMessage(strings.NewReader(result.Content))
		if err != nil {
			t.Fatal(err)
		}
		var bodies []string
		reader := multipart.NewReader(message.Body, "B")
		for part, err := reader.NextPart(); !errors.Is(err, io.EOF); part, err = reader.NextPart() {
			if err != nil {
				t.Fatal(err)
			}
			body, _ := io.ReadAll(part)
			bodies = append(bodies, string(body))
		}
		isMIME := strings.Contains(strings.ToLower(content+contentType), "multipart/") // which is taken apart
		if len(bodies) < 2 || len(bodies) > 3 && !isMIME || bodies[len(bodies)-1] != "#!/bin/sh\nlast" {
			t.Errorf("got the parts %q", bodies)
		}
	})
}

// Whatever the inputs hold, the checks end in a result or an error that names an argument.
func FuzzChecks(f *testing.F) {
	f.Add(jinjaConfig+"runcmd: ['{{ a }}']\n", "users: [{name: {{ v1['a'] }}}]", "{% raw %}{{.a}}{% endraw %}", false)
	f.Add("write_files: [{path: /a, owner: a, content: {{ a }}}]\nusers: [a]", "runcmd: [[on], 'if a']", "#!/bin/sh\n[[ ${a} ]] <<E", true)
	f.Add("power_state: {condition: [a]}\nntp: &a {server: b}", "power_state: {condition: [b]}\nmounts: {$append: [1]}", "## template: jinja\n#!/bin/sh\n{{ a", false)
	f.Add(mimeOf("\n#cloud-config\nusers: [{name: a, sudo: b}]"), "users: [{name: a, sudo: [c]}]", mimeOf(mimeOf("\n#!/bin/sh -a -b")), false)
	f.Fuzz(func(t *testing.T, content, layer, text string, partial bool) {
		r := request{Content: content, Layers: texts(layer), Vars: data(`{"a": "b"}`), Partial: partial}
		withText := []request{r, r, r, r, {Content: content, Layers: texts(layer), Partial: partial}}
		withText[0].Script = []string{text, "", text}
		withText[1].Parts = parts{{Content: text}}
		withText[2].Files = files{"/a": {Content: text}}
		withText[3].Overrides = value.Map(value.Entry{Key: "runcmd", Value: value.List(value.String(text))})
		withText[4].Edits = map[string]userdata.Edit{"/a.yaml": {Layers: texts(layer), Validate: text}}
		for _, r := range withText {
			_, err := userdata.Render(r)
			if fault, ok := errors.AsType[*userdata.Error](err); err != nil && (!ok || !strings.HasPrefix(fault.Message, fault.Argument)) {
				t.Fatal(err)
			}
		}
	})
}
