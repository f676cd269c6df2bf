package userdata_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/inlay-config/inlay/core/userdata"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/cloudinittest"
)

func TestALayersJinjaArrivesAsTyped(t *testing.T) {
	typed := map[string]string{
		`{{ v1["instance_id"] }}`:                              "i-123",
		`{{ v1['instance_id'] }}`:                              "i-123",
		`echo "a: {{ v1["instance_id"] | replace('-', "") }}"`: `echo "a: i123"`,
		`{{ "a\\b".split('\\')[1] }} \ '"`:                     `b \ '"`,
		"{{ v1[\n\"instance_id\"] }}\t#":                       "i-123\t#",
		"a\n{{ v1[\"instance_id\"] }}\n":                       "a\ni-123\n",
		`{% if v1["instance_id"] %}a{% endif %}`:               "a",
		`docker ps --format {{ "{{" }}.Names}}`:                "docker ps --format {{.Names}}",
		`docker ps --format {% raw %}{{.Names}}{% endraw %}`:   "docker ps --format {{.Names}}",
		"a\n{% raw %}{{.Names}}{% endraw %}\n":                 "a\n{{.Names}}\n",
	}
	var blobs [][]byte
	var want []string
	for text, rendered := range typed {
		// The old value's quotes decide how the new one is written.
		for _, old := range []string{"a", "'a'", `"a"`} {
			overrides := value.Map(value.Entry{Key: "final_message", Value: value.String(text)})
			blobs = append(blobs, render(t, request{Content: jinjaConfig + "final_message: " + old + "\nfqdn: a\n", Overrides: overrides}).Bytes)
			want = append(want, rendered)
		}
	}
	for _, layer := range []string{
		`final_message: {{ v1["instance_id"] }}`, `final_message: "{{ v1["instance_id"] }}"`,
		`final_message: '{{ v1["instance_id"] }}'`, `final_message: "{{ v1[\"instance_id\"] }}"`,
	} {
		blobs = append(blobs, render(t, request{Content: jinjaConfig + "fqdn: a\n", Layers: texts(layer)}).Bytes)
		want = append(want, "i-123")
	}
	for i, got := range cloudinittest.ReadAll(t, blobs) {
		if len(got.Complaints) > 0 || got.Config["final_message"] != want[i] || got.Config["fqdn"] != "a" {
			t.Errorf("%s\ngives %q and %q, want %q", blobs[i], got.Config, got.Complaints, want[i])
		}
	}
}

func TestHeadersCountAsTheyDoForCloudInit(t *testing.T) {
	const rest = "\n#cloud-config\nhostname: '{{ v1.instance_id }}'\n"
	headers := []string{"## template: jinja", "## Template: JINJA  ", "## template: jinja\r", "## template: jinja2", "## template: jinja # a", "## template:jinja", "##template: jinja", "# template: jinja"}
	var blobs [][]byte
	for _, header := range headers {
		blobs = append(blobs, []byte(header+rest))
	}
	for i, bare := range cloudinittest.ReadAll(t, blobs) {
		result, err := userdata.Render(request{Content: headers[i] + rest})
		if renders, quiet := bare.Config["hostname"] == "i-123", err == nil && result.Warnings == nil; renders != quiet {
			t.Errorf("%q: cloud-init gives %v, and we give %v and %v", headers[i], bare.Config, result.Warnings, err)
		}
	}
	typed := boot(t, request{Parts: parts{{Content: "## template:jinja" + rest, ContentType: "text/jinja2"}}})
	equal(t, typed.Config["hostname"], any("i-123"))
}

// A template that cloud-init renders is never refused, and most that it drops are.
func TestJinjaIsJudgedAsCloudInitJudgesIt(t *testing.T) {
	token := rapid.SampledFrom(strings.Fields(`v1 v1 v1.instance_id 'a' "}}" 1 1.5 . | upper nope ( ) [ ] { } , : = == + - * ~ $ % # not in is defined if else and () [0] '`))
	inner := rapid.Map(rapid.SliceOfN(token, 0, 4), func(tokens []string) string { return strings.Join(tokens, " ") })
	piece := rapid.Custom(func(t *rapid.T) string {
		form := rapid.SampledFrom([]string{
			"{{ @ }}", "{{ @ }}", "{{ v1 @ }}", "{{ v1 @ }}", "{{- [@] -}}", "{{ dict(@) }}", "{% if @ %}a{% else %}b{% endif %}", "{% if v1 %}", "{% endif %}",
			"{% for a in v1 %}{{ a }}{% endfor %}", "{% set a = 1 %}", "{% set a %}@{% endset %}", "{% raw %}{{@{% endraw %}", "{# @ #}", "{# @", "@",
		}).Draw(t, "form")
		return strings.Replace(form, "@", inner.Draw(t, "inner"), 1)
	})
	templates := rapid.Map(rapid.SliceOfN(piece, 1, 2), func(pieces []string) string { return strings.Join(pieces, " ") })
	var bodies []string
	for seed := range 3000 {
		bodies = append(bodies, "## template: jinja\n#!/bin/true\n"+templates.Example(seed)+"\n")
	}
	broken, caught := 0, 0
	for i, verdict := range cloudinittest.Templates(t, bodies) {
		_, err := userdata.Render(request{Parts: parts{{Content: bodies[i]}}})
		if verdict == cloudinittest.Renders && err != nil {
			t.Errorf("cloud-init renders %q, and we say: %v", bodies[i], err)
		}
		if verdict == cloudinittest.Broken {
			broken++
			caught += strings.Count(fmt.Sprint(err), "would drop the whole template")
		}
	}
	t.Logf("refused %d of %d broken templates", caught, broken)
	if broken < 1000 || broken > 2500 || caught*100 < broken*95 {
		t.Errorf("refused %d of %d broken templates", caught, broken)
	}
}
