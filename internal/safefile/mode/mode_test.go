package mode

import "testing"

func TestParse(t *testing.T) {
	for _, c := range []struct {
		text          string
		current, want Bits
		directory     bool
	}{
		{text: "640", current: 0o777, want: 0o640},
		{text: "0o4755", want: 0o4755},
		{text: "u=rw,g=r,o=", current: 0o7777, want: 0o640},
		{text: "go-rwx", current: 0o664, want: 0o600},
		{text: "a+X", current: 0o644, want: 0o644},
		{text: "a+X", current: 0o744, want: 0o755},
		{text: "a+X", current: 0o644, want: 0o755, directory: true},
		{text: "g=u-w", current: 0o700, want: 0o750},
		{text: "u=rw,g=u,o=g", want: 0o666},
		{text: "a-g", current: 0o545, want: 0o105},
		{text: "=u", current: 0o600, want: 0o666},
		{text: "+w", current: 0o444, want: 0o644},
		{text: "=rw", current: 0o777, want: 0o644},
		{text: "ug+s,o+t", current: 0o755, want: 0o7755},
		{text: "o+s,u+t", current: 0o755, want: 0o755},
	} {
		spec, err := Parse(c.text)
		if got := spec.Apply(c.current, 0o022, c.directory); err != nil || got != c.want {
			t.Errorf("%s on %v: got %v, %v; want %v", c.text, c.current, got, err, c.want)
		}
	}
	for _, text := range []string{"rw", "u", "u=r,", "x=r", "u=q", "10000", "0o", "-1", "u=r\n"} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
