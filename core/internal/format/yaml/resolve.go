package yaml

import (
	"math/big"
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// words are the plain scalars with a fixed meaning. The opaque ones have it in
// YAML 1.1 alone.
var words = func() map[string]tree.Node {
	words := map[string]tree.Node{}
	add := func(kind tree.Kind, text, spellings string) {
		for spelling := range strings.FieldsSeq(spellings) {
			words[spelling] = tree.Node{Kind: kind, Text: text}
			if kind == tree.Opaque {
				words[spelling] = tree.Node{Kind: kind, Text: spelling}
			}
		}
	}
	add(tree.Null, "", "~ null Null NULL")
	add(tree.Bool, "true", "true True TRUE")
	add(tree.Bool, "false", "false False FALSE")
	add(tree.Float, "inf", ".inf .Inf .INF +.inf +.Inf +.INF")
	add(tree.Float, "-inf", "-.inf -.Inf -.INF")
	add(tree.Float, "nan", ".nan .NaN .NAN")
	add(tree.Opaque, "", "y Y n N yes Yes YES no No NO on On ON off Off OFF = <<")
	return words
}()

var (
	agreedFloat = text.Lazily(`^([-+]?\d+\.\d*|\.\d+)([eE][-+]\d+)?$`)
	agreedHex   = text.Lazily(`^0x[0-9a-fA-F]{1,64}$`)
	// anyNumber and anyTime are what one reader or another takes for no string.
	anyNumber = text.Lazily(`^[-+]?(0[xX][0-9a-fA-F]+|0[oO][-+]?[0-7]+|0[bB][-+]?[01]+|(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|\d+(:[0-5]?\d)+(\.\d*)?)$`)
	anyTime   = text.Lazily(`^\d{4}-\d\d?-\d\d?(([Tt]|[ \t]+)\d\d?:\d\d?:\d\d?([.,]\d*)?([ \t]*(Z|[-+]\d\d?(:\d\d)?))?)?$`)
)

// resolve returns what YAML 1.1 and 1.2 readers both take a plain scalar for,
// or Opaque if they differ.
func resolve(plain string) (tree.Kind, string) {
	if plain == "" {
		return tree.Null, ""
	}
	first := plain[0]
	if len(plain) <= len("false") && (first < '0' || first > '9') {
		if word, found := words[plain]; found {
			return word.Kind, word.Text
		}
	}
	if first > '9' || first < '0' && !isOneOf(first, "+-.") {
		return tree.String, plain
	}
	switch {
	case isDecimal(plain):
		return tree.Int, strings.TrimPrefix(plain, "+")
	case strings.Count(plain, ".") > 1:
		return tree.String, plain
	case agreedFloat().MatchString(plain):
		return tree.Float, plain
	case agreedHex().MatchString(plain):
		number, _ := new(big.Int).SetString(plain, 0)
		return tree.Int, number.String()
	// Some readers drop underscores first, and some take them for digits.
	case anyNumber().MatchString(strings.ReplaceAll(plain, "_", "")),
		strings.Contains(plain, "_") && anyNumber().MatchString(strings.ReplaceAll(plain, "_", "0")),
		anyTime().MatchString(plain):
		return tree.Opaque, plain
	}
	return tree.String, plain
}

func (sp speller) resolve(plain string) (tree.Kind, string) {
	if sp.frozen && isLetter(plain) {
		return tree.String, plain
	}
	return resolve(plain)
}

func isDecimal(s string) bool {
	if s[0] == '-' || s[0] == '+' {
		s = s[1:]
	}
	return s == "0" || s != "" && s[0] != '0' && !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

// isLetter reports whether s is a boolean of YAML 1.1 that PyYAML and Ruby take for a string.
func isLetter(s string) bool { return len(s) == 1 && strings.Contains("yYnN", s) }

// rubyValue is the numbers with commas and the times that only Ruby's reader knows.
var rubyValue = text.Lazily(`^([-+]?(0b[01_,]+|0x[0-9a-fA-F_,]+|\d[\d_,]*|\d[\d_,]*\.[\d_]*([eE][-+]\d+)?|\.[eE][-+]\d+)|` +
	`-?\d{4}-\d\d?-\d\d?([Tt]|\s+)\d\d?:\d\d:\d\d(\.\d*)?(\s*(Z|[-+]\d\d?:?(\d\d)?))?)$`)

// rubyConverts reports whether Ruby's reader takes for no string what the others take for one.
func rubyConverts(plain string) bool {
	if len(plain) <= len("false")+1 {
		for _, word := range []string{"null", "true", "false", "yes", "no", "on", "off", ".inf", "+.inf", "-.inf", ".nan"} {
			if strings.EqualFold(plain, word) {
				return true
			}
		}
	}
	isSymbol := len(plain) > 1 && plain[0] == ':'
	return isSymbol || strings.Contains("0123456789+-.", plain[:1]) && strings.Count(plain, ".") < 2 && rubyValue().MatchString(plain)
}
