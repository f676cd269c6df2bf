package suggest

import "testing"

func TestNearest(t *testing.T) {
	for name, want := range map[string]string{"prot": "port", "pot": "port", "ports": "ports", "hosts": "host", "path": "", "": ""} {
		if got, found := Nearest(name, []string{"host", "port", "ports"}, 1); got != want || found != (want != "") {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestHint(t *testing.T) {
	candidates := []string{"host", "hosts", "config_overrides", "ssh_authorized_keys", "lock_passwd"}
	for name, want := range map[string]string{
		"HOST": "did you mean host?", "hosst": "did you mean host?", "overrides": "did you mean config_overrides?",
		"ssh-authorised-keys": "did you mean ssh_authorized_keys?", "lock_password": "did you mean lock_passwd?",
		"rides": "no", "path": "no", "": "no",
	} {
		if got := Hint(name, candidates, "no"); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}
