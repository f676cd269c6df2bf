package dialect

import (
	"fmt"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
)

// Short names, which keep a dialect's tables easy to read.
type (
	key    = statement.Key
	facts  = statement.Facts
	traits = []statement.Fact
	checks = []func(*statement.Review, statement.Edit) error
)

// onLines makes a list of a key's lines, an item each.
func onLines(k key) key {
	k.Repeats, k.Separator = statement.AddsUp, ""
	return k
}

func addsUp(k key) key {
	k.Repeats = statement.AddsUp
	return k
}

// eachApplies makes each line a setting of its own, and a list the words of one.
func eachApplies(k key) key {
	k.Repeats, k.Separator = statement.EachApplies, " "
	return k
}

func lastWins(k key) key {
	k.Repeats = statement.LastWins
	return k
}

func firstWins(k key) key {
	k.Repeats = statement.FirstWins
	return k
}

func include(k key) key {
	k.Include = true
	return onLines(k)
}

func isList(k key) key {
	k.IsList = true
	return k
}

func builtIn(k key) key {
	k.BuiltIn = true
	return isList(k)
}

func shared(k key) key {
	k.Shared = true
	return k
}

func flag(k key) key {
	k.TrueIsBare, k.FalseIsAbsent = true, true
	return k
}

func bareFlag(k key) key {
	k.MayBeBare = true
	return flag(shared(k))
}

func needsValue(k key) key {
	k.MayBeBare = false
	return k
}

// offIs gives a key another word for false, and for a list with no items.
func offIs(word string) statement.Trait {
	return func(k key) key {
		k.False, k.None = word, word
		return k
	}
}

func falseIsAbsent(k key) key {
	k.FalseIsAbsent = true
	return k
}

func octal(k key) key {
	k.Octal = true
	return k
}

// partedBy marks a list with this between its items.
func partedBy(separator string) statement.Trait {
	return func(k key) key { return listIn(k.Syntax, separator)(k) }
}

// written gives a key's values another syntax, and its lists another separator.
func written(syntax *statement.Syntax, separator string) statement.Trait {
	return func(k key) key {
		k.Syntax, k.Separator = syntax, separator
		return k
	}
}

// listIn is written for a key that is known to take a list.
func listIn(syntax *statement.Syntax, separator string) statement.Trait {
	return func(k key) key { return isList(written(syntax, separator)(k)) }
}

// namedBy lets the first word of a value tell a key's lines apart.
func namedBy(naming statement.Naming) statement.Trait {
	return func(k key) key {
		k.Naming = &naming
		return k
	}
}

// booleans gives a key other words for true and false.
func booleans(yes, no string) statement.Trait {
	return func(k key) key {
		k.True, k.False = yes, no
		return k
	}
}

// lastWord is the name in a key such as "export NAME".
func lastWord(name string) string { return name[strings.LastIndexAny(name, blanks)+1:] }

// longestLine refuses a line of more bytes than the program reads of one.
func longestLine(limit int) func(name, delimiter, value string) error {
	return func(name, delimiter, value string) error {
		if len(name)+len(delimiter)+len(value) > limit {
			return fmt.Errorf("the line would be longer than the %d bytes that the file's program reads of one; shorten the value", limit)
		}
		return nil
	}
}

// once marks a key whose second line the program refuses.
func once(k key) key {
	k.Once = true
	return k
}

func ranked(rank statement.Rank) statement.Trait {
	return func(k key) key {
		k.Rank = rank
		return k
	}
}

// both returns one trait for several, which apply in order.
func both(first, second statement.Trait) statement.Trait {
	return func(k key) key { return second(first(k)) }
}
