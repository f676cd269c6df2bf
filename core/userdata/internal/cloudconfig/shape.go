package cloudconfig

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// kinds is a set of the types that cloud-init's YAML reader gives.
type kinds uint8

const (
	isText kinds = 1 << iota
	isFlag
	isNumber
	isNull
	isList
	isMap
	isDate
)

// shape is what cloud-init takes at one place. A nil shape takes anything.
type shape struct {
	kinds kinds
	// words are the only texts allowed, if there are any.
	words []string
	// form is what a text must match, if there is one, and examples shows such texts.
	form     *regexp.Regexp
	examples string
	items    *shape
	keys     map[string]*shape
	// open allows keys beside those named. Their values have the shape of others.
	open   bool
	others *shape
	// required holds sets of keys. The map needs one key of each set.
	required [][]string
}

var (
	anything *shape
	text     = &shape{kinds: isText}
	flag     = &shape{kinds: isFlag}
	number   = &shape{kinds: isNumber}
	null     = &shape{kinds: isNull}
	texts    = listOf(text)
	anyMap   = mapOf(anything)
)

func oneOf(words string) *shape { return &shape{kinds: isText, words: strings.Fields(words)} }

func textLike(form, examples string) *shape {
	return &shape{kinds: isText, form: regexp.MustCompile(`^(` + form + `)$`), examples: examples}
}

func listOf(items *shape) *shape { return &shape{kinds: isList, items: items} }

// mapOf is a map whose keys the user chooses.
func mapOf(values *shape) *shape { return &shape{kinds: isMap, open: true, others: values} }

// keys gives shapes to names. Names with one shape share a line, and a name that
// ends in ! is required.
type keys map[string]*shape

func record(lines keys) *shape {
	s := &shape{kinds: isMap, keys: map[string]*shape{}}
	for _, line := range slices.Sorted(maps.Keys(lines)) {
		for name := range strings.FieldsSeq(line) {
			name, required := strings.CutSuffix(name, "!")
			s.keys[name] = lines[line]
			if required {
				s.required = append(s.required, []string{name})
			}
		}
	}
	return s
}

// andOthers lets a record hold keys that it does not name.
func (s *shape) andOthers() *shape {
	s.open = true
	return s
}

// needingOne makes a record need one of these keys.
func (s *shape) needingOne(names string) *shape {
	s.required = append(s.required, strings.Fields(names))
	return s
}

// either joins shapes of different kinds.
func either(choices ...*shape) *shape {
	joined := &shape{}
	for _, choice := range choices {
		joined.kinds |= choice.kinds
		if choice.kinds&isText != 0 {
			joined.words, joined.form, joined.examples = choice.words, choice.form, choice.examples
		}
		if choice.kinds&isList != 0 {
			joined.items = choice.items
		}
		if choice.kinds&isMap != 0 {
			joined.keys, joined.open, joined.others, joined.required = choice.keys, choice.open, choice.others, choice.required
		}
	}
	return joined
}

// String names the kinds in a phrase.
func (k kinds) String() string {
	var names []string
	for i, name := range []string{"text", "a boolean", "a number", "null", "a list", "a map", "a date"} {
		if k&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}
