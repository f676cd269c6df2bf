package tree

import "testing"

func TestReadings(t *testing.T) {
	yes, no := &Node{Kind: Bool, Text: "true"}, &Node{Kind: Bool, Text: "false"}
	for plain, want := range map[string][2]*Node{
		"on": {yes}, "N": {no}, "2026-01-02": {}, "=": {}, "0x_": {},
		"0640":     {NewNumber("416"), NewNumber("640")},
		"0o17":     {nil, NewNumber("15")},
		"089":      {nil, NewNumber("89")},
		"1e3":      {nil, NewNumber("1000.0")},
		"-.5":      {nil, NewNumber("-0.5")},
		"1_000":    {NewNumber("1000")},
		"-0x1F":    {NewNumber("-31")},
		"0b11":     {NewNumber("3")},
		"2222:22":  {NewNumber("133342")},
		"-1:30.50": {NewNumber("-90.5")},
	} {
		v11, v12 := (&Node{Kind: Opaque, Text: plain}).Readings()
		for i, got := range []*Node{v11, v12} {
			if want[i] == nil {
				want[i] = NewString(plain)
			}
			if !Equal(got, want[i]) || (got.Value().Kind() != want[i].Value().Kind()) {
				t.Errorf("%s in 1.%d: got %+v, want %+v", plain, i+1, got, want[i])
			}
		}
	}
}

func TestAStringFindsWhatYAML12ReadsAsThatString(t *testing.T) {
	for plain, found := range map[string]bool{"2222:22": true, "no": true, "2026-01-02": true, "0640": false, "1e3": false} {
		held, asked := NewList(&Node{Kind: Opaque, Text: plain}), NewList(NewString(plain))
		if Same(held, asked) != found || Same(asked, held) != found || Contains(held, asked) != found {
			t.Errorf("%s: want %v", plain, found)
		}
		if Equal(held, asked) || Hash(held) != Hash(asked) {
			t.Errorf("%s: it must not be equal, and must hash alike", plain)
		}
	}
}
