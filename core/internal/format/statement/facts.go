package statement

import (
	"cmp"
	"strings"
	"sync"
)

// Facts is a table of what is known about single keys. Each list in it is folded names with blanks between.
type Facts struct {
	// Synonyms has pairs written other=usual. Opposites has those in which true for one is false for the other.
	Synonyms, Opposites string
	// Traits apply in their order.
	Traits []Fact

	// The indexes are made on first use, so that a dialect costs nothing until then.
	once      sync.Once
	usual     map[string]string
	opposites map[string]string
	traits    map[string][]Trait
	patterns  []pattern
}

// Fact gives some keys a trait. A name may start or end in *, for any text. Such patterns apply first.
type Fact struct {
	Trait Trait
	Keys  string
}

// pattern is a fact about the names with a start and an end.
type pattern struct {
	trait      Trait
	start, end string
}

// Trait returns the usual rule with one difference.
type Trait func(Key) Key

// Pairs returns the map that a list of pairs such as other=usual spells.
func Pairs(list string) map[string]string {
	pairs := map[string]string{}
	for pair := range strings.FieldsSeq(list) {
		name, value, _ := strings.Cut(pair, "=")
		pairs[name] = value
	}
	return pairs
}

func (f *Facts) index() {
	f.usual, f.opposites, f.traits = Pairs(f.Synonyms), Pairs(f.Opposites), map[string][]Trait{}
	for _, fact := range f.Traits {
		for name := range strings.FieldsSeq(fact.Keys) {
			if start, end, isPattern := strings.Cut(name, "*"); isPattern {
				f.patterns = append(f.patterns, pattern{fact.Trait, start, end})
			} else {
				f.traits[name] = append(f.traits[name], fact.Trait)
			}
		}
	}
}

func (f *Facts) apply(key *Key) {
	f.once.Do(f.index)
	key.ID = cmp.Or(f.usual[key.ID], key.ID)
	if opposite, has := f.opposites[key.ID]; has {
		key.ID, key.Negated = opposite, true
	}
	for _, pattern := range f.patterns {
		if strings.HasPrefix(key.ID, pattern.start) && strings.HasSuffix(key.ID, pattern.end) {
			*key = pattern.trait(*key)
			key.IsUnlisted = false
		}
	}
	for _, trait := range f.traits[key.ID] {
		*key = trait(*key)
		key.IsUnlisted = false
	}
}
