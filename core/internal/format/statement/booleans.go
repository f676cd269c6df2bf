package statement

import "strings"

var opposites = [][2]string{{"true", "false"}, {"yes", "no"}, {"on", "off"}, {"1", "0"}}

// readBoolean returns what a word says, and its pair, true first.
func readBoolean(word string) (value bool, pair [2]string, found bool) {
	for _, pair := range opposites {
		if strings.EqualFold(word, pair[0]) || strings.EqualFold(word, pair[1]) {
			return strings.EqualFold(word, pair[0]), pair, true
		}
	}
	return false, pair, false
}

// booleanLike returns the word for a value from the pair of another, in its letter case.
func booleanLike(other string, value bool) (string, bool) {
	same, pair, found := readBoolean(other)
	if !found || same == value {
		return other, found
	}
	word := pair[1]
	if value {
		word = pair[0]
	}
	switch other {
	case strings.ToLower(other):
		return word, true
	case strings.ToUpper(other):
		return strings.ToUpper(word), true
	}
	return strings.ToUpper(word[:1]) + word[1:], true
}
