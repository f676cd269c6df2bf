package tree

import (
	"math/big"
	"regexp"
	"strings"
	"sync"
)

// The numbers of YAML 1.2's core schema, and those of 1.1.
var (
	number12 = lazily(`^(0o[0-7]+|0x[0-9a-fA-F]+|[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?)$`)
	whole11  = lazily(`^[-+]?(0b[01_]+|0[0-7_]*|[1-9][\d_]*(:[0-5]?\d)*|0x[0-9a-fA-F_]+)$`)
	float11  = lazily(`^([-+]?\d[\d_]*\.[\d_]*([eE][-+]\d+)?|\.\d[\d_]*([eE][-+]\d+)?|[-+]?\d[\d_]*(:[0-5]?\d)+\.[\d_]*)$`)
)

// IsText reports whether n is a string, to YAML 1.2 at least.
func (n *Node) IsText() bool {
	return n.Kind == String || n.Kind == Opaque && n.Tag == "" && !number12().MatchString(n.Text)
}

// Readings returns what YAML 1.1 and YAML 1.2 take an [Opaque] scalar for, a date
// as its text. Any other node is both of its readings.
func (n *Node) Readings() (v11, v12 *Node) {
	const longest = 1000 // converting a number's base takes quadratic time
	switch {
	case n.Kind != Opaque:
		return n, n
	case len(n.Text) > longest:
		return NewString(n.Text), NewString(n.Text)
	}
	return reading11(n.Text), reading12(n.Text)
}

func reading12(plain string) *Node {
	switch {
	case !number12().MatchString(plain):
		return NewString(plain)
	case strings.HasPrefix(plain, "0o") || strings.HasPrefix(plain, "0x"):
		number, _ := new(big.Int).SetString(plain, 0)
		return NewNumber(number.String())
	}
	return NewNumber(plain)
}

func reading11(plain string) *Node {
	switch strings.ToLower(plain) {
	case "y", "yes", "on":
		return &Node{Kind: Bool, Text: "true"}
	case "n", "no", "off":
		return &Node{Kind: Bool, Text: "false"}
	}
	digits := strings.ReplaceAll(plain, "_", "")
	switch {
	case !whole11().MatchString(plain) && !float11().MatchString(plain):
		return NewString(plain)
	case strings.Contains(digits, ":"):
		return NewNumber(fromBase60(digits))
	case strings.Contains(digits, "."):
		return NewNumber(digits)
	}
	number, valid := new(big.Int).SetString(digits, 0)
	if !valid { // as 0x_ is not
		return NewString(plain)
	}
	return NewNumber(number.String())
}

func fromBase60(number string) string {
	unsigned := strings.TrimLeft(number, "+-")
	places, _, _ := strings.Cut(unsigned, ".")
	sum := new(big.Int)
	for place := range strings.SplitSeq(places, ":") {
		digit, _ := new(big.Int).SetString(place, 10)
		sum.Mul(sum, big.NewInt(60)).Add(sum, digit)
	}
	return number[:len(number)-len(unsigned)] + sum.String() + unsigned[len(places):]
}

// lazily compiles a pattern at its first use. Package text has the same, but stands above this one.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
