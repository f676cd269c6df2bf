package userdata

import "testing"

func TestFinishedDocumentIsHeldToItsData(t *testing.T) {
	const jinja = jinjaHeader + "\n"
	for _, c := range []struct {
		merged, finished string
		passes           bool
	}{
		{"a: 1\n", "a: 1\n", true},
		{"a: 1\n", "a: 2\n", false},
		{"a: 1\n", "a: 1\n---\nb: 2\n", false},
		{"a: 1\n", "a: [\n", false},
		{jinja + `a: "{{ v1[\"x\"] }}"`, jinja + `a: "{{ v1["x"] }}"`, true},
		{jinja + "a: '{{ v1.x }}'\nb: 1\n", jinja + "a: '{{ v1.x }}'\n", false},
		{jinja + "a: '{{ v1.x }}'\nb: 1\n", jinja + "a: '{{ v1.x }}'\nb: '{{ v1.x }}'\n", false},
		{jinja + "a: '{{ v1.x }}'\n", jinja + "a: lost\n", false},
		{jinja + "a: ['{{ v1.x }}, y']\n", jinja + "a: [{{ v1.x }}, y]\n", false},
	} {
		want, err := read(c.merged, nil)
		if err != nil {
			t.Fatal(err)
		}
		if err := confirm(documentPiece(c.finished), want); (err == nil) != c.passes {
			t.Errorf("%q as %q: got %v", c.merged, c.finished, err)
		}
	}
}
