package tree

import (
	"hash/maphash"
	"math/big"
	"strings"
)

// Equal reports whether have already is the wanted value. The order of keys and
// the spelling of numbers do not count, nor does a tag that only have carries,
// unless want is [Untagged].
func Equal(have, want *Node) bool {
	var c comparer
	return c.equal(have, want)
}

// Same is Equal for finding an item: a string is also the [Expression] of its
// spelling, and the [Opaque] scalar if YAML 1.2 reads that as a string.
func Same(have, want *Node) bool {
	c := comparer{lenient: true}
	return c.equal(have, want)
}

// comparer compares an anchored value once, however many aliases repeat it.
type comparer struct {
	known   map[[2]*Node]bool
	lenient bool
}

func (c *comparer) equal(have, want *Node) bool {
	if have == want {
		return true
	}
	if have == nil || want == nil || want.Tag != have.Tag && (want.Tag != "" || want.Untagged && strings.HasPrefix(have.Tag, "!")) {
		return false
	}
	if want.Date && !have.Date || want.Negated && !have.Negated {
		return false
	}
	if have.Kind != want.Kind {
		return c.lenient && have.Text == want.Text && (have.IsText() || have.Kind == Expression) && (want.IsText() || want.Kind == Expression)
	}
	if !have.Anchored {
		return c.sameContent(have, want)
	}
	pair := [2]*Node{have, want}
	equal, known := c.known[pair]
	if !known {
		if c.known == nil {
			c.known = map[[2]*Node]bool{}
		}
		equal = c.sameContent(have, want)
		c.known[pair] = equal
	}
	return equal
}

func (c *comparer) sameContent(have, want *Node) bool {
	if have.IsScalar() {
		return have.Text == want.Text || have.meaning() == want.meaning()
	}
	if have.Len() != want.Len() {
		return false
	}
	for i, item := range want.Items {
		if !c.equal(have.Items[i], item) {
			return false
		}
	}
	for i, entry := range want.entries() {
		if entry.Value != nil && !c.equal(have.getNear(i, entry.Key), entry.Value) {
			return false
		}
	}
	return true
}

// getNear is Get for a key that is likely the i-th, which spares the index.
func (n *Node) getNear(i int, key string) *Node {
	if i < len(n.entries()) && n.entries()[i].Key == key {
		return n.entries()[i].Value
	}
	return n.Get(key)
}

// Contains is [Same], except that a map may hold more keys than the pattern.
func Contains(have, pattern *Node) bool {
	if !have.Is(Map) || !pattern.Is(Map) {
		return Same(have, pattern)
	}
	for entry := range pattern.Entries() {
		if !Contains(have.Get(entry.Key), entry.Value) {
			return false
		}
	}
	return true
}

// meaning returns one text for all the spellings of a scalar.
func (n *Node) meaning() string {
	if n.Kind != Int && n.Kind != Float || strings.Contains(n.Text, "n") {
		return n.Text
	}
	if n.Kind == Int && n.Text[0] > '0' {
		return n.Text
	}
	mantissa, power, _ := strings.Cut(strings.ToLower(n.Text), "e")
	mantissa, negative := strings.CutPrefix(mantissa, "-")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimLeft(whole+fraction, "+0")
	switch {
	case digits == "":
		return "0"
	case negative:
		digits = "-" + digits
	}
	if n.Kind == Int {
		return digits
	}
	significant := strings.TrimRight(digits, "0")
	exponent := big.NewInt(int64(len(digits) - len(significant) - len(fraction)))
	if given, ok := new(big.Int).SetString(power, 10); ok {
		exponent.Add(exponent, given)
	}
	return significant + "e" + exponent.String()
}

var seed = maphash.MakeSeed()

// Hash is the same for nodes that are [Equal] or [Same].
func Hash(n *Node) uint64 {
	sum := maphash.String(seed, n.meaning())
	if n.Kind != Opaque && n.Kind != String && n.Kind != Expression {
		sum += uint64(n.Kind) + 1
	}
	for _, item := range n.Items {
		sum = maphash.Comparable(seed, [2]uint64{sum, Hash(item)})
	}
	for entry := range n.Entries() {
		sum += maphash.Comparable(seed, [2]uint64{maphash.String(seed, entry.Key), Hash(entry.Value)})
	}
	return sum
}
