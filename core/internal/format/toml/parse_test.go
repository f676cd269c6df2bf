package toml

import (
	"strings"
	"testing"

	library "github.com/pelletier/go-toml/v2"
)

// FuzzValidity holds our rules on what may be defined where to the library's decoder.
func FuzzValidity(f *testing.F) {
	lines := []string{"a = 1", "a = []", "a = {}", "a = {b = 1}", "a.b = 1", "a.b.c = 1", "b = 1", "b.c = 1", "[a]", "[[a]]", "[a.b]", "[[a.b]]", "[a.b.c]"}
	for _, first := range lines {
		for _, second := range lines {
			for _, third := range lines[5:] {
				f.Add(first + "\n" + second + "\n" + third + "\n")
			}
		}
	}
	f.Add("a = 2026-02-30\nb = 9223372036854775808\n")
	f.Add("a = [1, 'x,', [2, 3,], {b = [4, 5]}, # c,\n 6, 7,]\n")
	f.Add("a = [1,, 2]\n")
	f.Add("[a, b]\n")
	// Each comma ends a run.
	defer func(usual int) { runLength = usual }(runLength)
	runLength = 1
	f.Fuzz(func(t *testing.T, source string) {
		_, err := parse(source)
		if err != nil && strings.Contains(err.Error(), "limit") {
			return
		}
		if want := library.Unmarshal([]byte(source), new(map[string]any)); (err == nil) != (want == nil) {
			t.Fatalf("%q: got %v, and the decoder %v", source, err, want)
		}
	})
}
