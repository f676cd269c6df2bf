package dialect

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// arguments are the syntaxes of a program whose directives take words, each with quotes of its own.
type arguments struct {
	// word is one argument. words is several, into which a string is cut at its spaces.
	word, words statement.Syntax
	// value is one argument if it is a string, and several if it is a list.
	value statement.Syntax
	// either is for a directive that may take one or several. Old quotes say that it takes one.
	either statement.Syntax
}

// newArguments takes the syntax of a word, whose Read gets just one, and where the words of a value stand.
func newArguments(one statement.Syntax, wordsOf func(spelling string) []text.Span) *arguments {
	a := &arguments{word: one}
	readAll := func(spelling string) (words []string, literal bool) {
		literal = true
		for _, span := range wordsOf(spelling) {
			word, isLiteral := one.Read(spelling[span.Start:span.End])
			words, literal = append(words, word), literal && isLiteral
		}
		return words, literal
	}
	a.word.Read = func(spelling string) (string, bool) {
		if spelling != "" && madeOf(spelling, "_-./:") { // as most are
			return spelling, true
		}
		words, literal := readAll(spelling)
		return strings.Join(words, " "), literal && len(words) == 1
	}
	a.value = a.word
	a.value.Item, a.value.Words = &a.word, wordsOf
	a.words = statement.Syntax{
		Read: func(spelling string) (string, bool) {
			words, literal := readAll(spelling)
			isOdd := func(word string) bool { return word == "" || strings.Contains(word, " ") }
			return strings.Join(words, " "), literal && !slices.ContainsFunc(words, isOdd)
		},
		Bare: spellWords(one), Item: &a.word, Words: wordsOf, CutsAtSpaces: true,
		Limits: "quotes, spaces other than one between words, " + one.Limits + ", and a list gives each argument as it is",
	}
	a.either = a.value
	a.either.Bare = a.words.Bare
	a.either.Read = func(spelling string) (string, bool) {
		if value, literal := a.word.Read(spelling); literal {
			return value, true
		}
		return a.words.Read(spelling)
	}
	return a
}

// spellWords writes a string as the words between its spaces, each in the syntax of one.
func spellWords(one statement.Syntax) statement.Escape {
	return func(value string) (string, bool) {
		words, fits := strings.Split(value, " "), true
		for i, word := range words {
			if bare, can := one.Bare(word); can {
				words[i] = bare
				continue
			}
			escaped, can := one.Double(word)
			// Quotes among several words are surely meant to group them, which text cannot do.
			words[i], fits = `"`+escaped+`"`, fits && can && word != "" && (len(words) == 1 || !strings.ContainsAny(word, `"'`))
		}
		return strings.Join(words, " "), fits
	}
}

// read returns the words of a block's header.
func (a *arguments) read(header string) (words []string) {
	for _, span := range a.value.Words(header) {
		word, _ := a.word.Read(header[span.Start:span.End])
		words = append(words, strings.ReplaceAll(word, "\n", `\n`))
	}
	return words
}

func (a *arguments) refuseUnclearSpace(_ *statement.Review, edit statement.Edit) error {
	isUnclear := func(line *tree.Node) bool { return line.Raw == "" && statement.HasSpace(line) }
	if edit.Key.Syntax == &a.either && slices.ContainsFunc(edit.New, isUnclear) && !slices.ContainsFunc(edit.Old, statement.HasSpace) {
		return fault.ForNewKey("a string with a space could be one argument or several; give a list, with an item for each argument")
	}
	return nil
}

// refuseLines returns the check that refuses a new line of some keys by its arguments.
// It is for the shapes that a list or a string takes on its way into the file, and not for a value that is plainly wrong.
func (a *arguments) refuseLines(keys string, isWrong func(arguments []string) bool, message string) func(*statement.Review, statement.Edit) error {
	isKey := words(keys)
	return func(_ *statement.Review, edit statement.Edit) error {
		if !isKey(edit.Key.ID) {
			return nil
		}
		had := statement.TextsOf(edit.Old)
		for _, line := range edit.New {
			if given := a.read(cmp.Or(line.Raw, line.Text)); !had[line.Text] && len(given) > 0 && isWrong(given) {
				return errors.New(message)
			}
		}
		return nil
	}
}

// asLines is the remedy for a list whose items were meant as lines.
const asLines = "a list is the arguments of one line, so give several lines with $repeat"

func hasSpace(argument string) bool { return strings.Contains(argument, " ") }
