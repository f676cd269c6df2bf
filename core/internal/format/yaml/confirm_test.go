package yaml

import (
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/internal/tree"
)

func setString(t *testing.T, s string) (string, error) {
	t.Helper()
	file, err := Frozen.Open("a: 1\n")
	if err != nil {
		t.Fatal(err)
	}
	root := file.Roots()[0].Draft()
	root.Set("a", tree.NewString(s))
	file, err = file.ApplyAndVerify([]*tree.Node{root})
	return file.Text, err
}

// With a word gone from the table, the writer leaves it bare and our reader agrees.
func TestAWriterThatLeavesAWordBareIsCaught(t *testing.T) {
	for _, word := range []string{"no", "ON", "true", "~", ".inf"} {
		meaning := words[word]
		delete(words, word)
		_, err := setString(t, word)
		words[word] = meaning
		if err == nil || !strings.Contains(err.Error(), "another reader") {
			t.Errorf("%s: got %v", word, err)
		}
	}
}

func TestTheLibraryKnowsTheNumbersOfBothVersions(t *testing.T) {
	for plain, isString := range map[string]bool{"22:22": false, "1e3": false, "0o17": false, "2026-01-02": false, "80:80": true, "none": true} {
		if libraryTakesAsString(plain) != isString {
			t.Errorf("%s: want %v", plain, isString)
		}
	}
}

func FuzzSecondReader(f *testing.F) {
	for _, s := range []string{"0b-1", "1_0", "+.5e3", "1:2:3._", "2001-1-1t1:1:1Z", "0x_", "Off", "-:1"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if (speller{frozen: true}).isPlain(s, false) && !libraryTakesAsString(s) {
			t.Errorf("%q would be written plain", s)
		}
	})
}
