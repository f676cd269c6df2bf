package statement

import (
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Key is the rule for one key's name.
type Key struct {
	// ID is the same for all the spellings of the name.
	ID      string
	Repeats Repeats
	Syntax  *Syntax
	// Separator stands between the items of a list in one value. With none, a list is a line an item.
	Separator string
	// OrBlanks means that blanks part the items too.
	OrBlanks bool
	// True and False are for a line that has no such word to go by.
	True, False string
	// None, if set, is the word for a list with no items.
	None string
	// MayBeBare lets the key stand with no value.
	MayBeBare bool
	// TrueIsBare and FalseIsAbsent are for a key that says a boolean by no word. A flag has both.
	TrueIsBare, FalseIsAbsent bool
	// BooleansVary marks a key whose program is not known, so that its twin says more than True and False do.
	BooleansVary bool
	// Octal marks a key that takes the mode of a file.
	Octal bool
	// Enclosed marks a list whose separator also stands before its first item, and after its last.
	Enclosed bool
	// Negated marks a name for the opposite of the boolean that the ID stands for.
	Negated bool
	// Keyword is set where several keywords set one thing, as daily and weekly do. They share
	// an ID, and each line has its own as its Tag. Opposite is the one that false writes.
	Keyword, Opposite string
	// Include marks a key that reads in another file.
	Include bool
	// Default returns what a row that lacks this column gets, or "". Before stands in for the layout's delimiter.
	Default func(Row) string
	Before  string
	// IsList marks a key whose one value is known to be a list.
	IsList bool
	// ReadsAsItems marks a list that is data only as its items, since a string would be one of them.
	ReadsAsItems bool
	// BuiltIn marks a list that the program has by itself, until a file sets the key.
	BuiltIn bool
	// Shared marks a list to which each file of a family brings its own lines, so that none of them sets it whole.
	Shared bool
	// Once marks a key whose second line the program refuses. If it is Shared, that is one with the same value.
	Once bool
	// IsUnlisted marks a key of which no fact speaks, in a program whose keys repeat in several ways.
	IsUnlisted bool
	// Restarts, if set, reports a line that takes the place of the family's earlier ones. It is told if that is its file's first.
	Restarts func(line *tree.Node, isFirst bool) bool
	Rank     Rank
	// IfEmptied, if set, refuses an edit that leaves the key no line in the whole family.
	IfEmptied error
	// Naming is set where the first word of a value tells the key's lines apart.
	Naming *Naming
	// Reset, if set, returns the line that empties the list so far and must stay, or nil.
	Reset func(lines []*tree.Node, verb format.Verb) *tree.Node
	// Values, if set, stands in for the usual way to write values in Syntax.
	Values func(format.Options) Values
}

// Repeats is what it means for a key to stand on several lines.
type Repeats uint8

// The meanings.
const (
	// Unknown is for a file whose program is not known.
	Unknown Repeats = iota
	LastWins
	FirstWins
	// RunsInOrder is LastWins where the lines between may use the earlier values.
	RunsInOrder
	// AddsUp makes one list of the items of all lines.
	AddsUp
	// EachApplies makes each line a setting of its own, with its own list of words.
	EachApplies
)

// InForce returns the index of the line that counts, of this many.
func (r Repeats) InForce(lines int) int {
	if r == FirstWins {
		return 0
	}
	return lines - 1
}

// HasOneValue reports whether only one of the lines counts.
func (r Repeats) HasOneValue() bool { return r == LastWins || r == FirstWins || r == RunsInOrder }

// Keys are the rules for all of a program's keys. Only Usual is required.
type Keys struct {
	// Usual is the rule for a key of which no fact speaks.
	Usual Key
	// Fold returns a name in the one form that all its spellings have, as in lower case.
	Fold func(name string) string
	// Names spells a name in the file. Otherwise it is written as it is given.
	Names *Syntax
	Facts *Facts
	// Adjust applies what depends on the key's block, or on more than a table can say.
	Adjust func(block string, key Key) Key
}

func (k *Keys) find(block, name string) Key {
	key := k.Usual
	key.ID = name
	if k.Fold != nil {
		key.ID = k.Fold(name)
	}
	if k.Facts != nil {
		k.Facts.apply(&key)
	}
	if k.Adjust != nil {
		key = k.Adjust(block, key)
	}
	return key
}
