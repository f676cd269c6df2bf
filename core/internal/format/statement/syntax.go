package statement

import (
	"errors"
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
)

// Syntax is how a key's values are spelt.
type Syntax struct {
	// Read returns what the program makes of a spelling. It is not literal if it
	// depends on more than its text, as one with a variable does.
	Read func(spelling string) (value string, literal bool)
	// Bare, Double and Single write a value without quotes and between each kind.
	// They share no code with Read, which checks them. Those that a program lacks are nil.
	Bare, Double, Single Escape
	// Loose, if set, stands in for Bare where the old value is bare and only Loose could have written it.
	Loose Escape
	// Item, if set, spells each item of a list by itself. Inner spells one inside the quotes of the whole.
	Item, Inner *Syntax
	// Fold, if set, returns a value in the one form that all its spellings have, to find it among a key's lines or a table's rows.
	Fold func(value string) string
	// Words, if set, returns where the words of a spelling stand. What lies between them is no part of the value.
	Words func(spelling string) []text.Span
	// Normalize, if set, returns a value as Read gives it, where the program takes several forms for one.
	Normalize func(value string) string
	// Indent, if set, lays out the later lines of a new spelling, given its key's indentation and what one level adds.
	Indent func(spelling, indent, step string) string
	// CutsAtSpaces marks a syntax in which a string is several words, so that an item with a space can only be a whole line.
	CutsAtSpaces bool
	// Static marks a syntax in which nothing expands, so that what is not literal is malformed.
	Static bool
	// Varies, if set, reports the exception: a spelling that is well formed, but that releases of the program read differently.
	Varies func(spelling string) bool
	// Limits names what no spelling can hold.
	Limits string
}

// Escape returns a value as it is written, and false if it cannot be.
type Escape func(value string) (string, bool)

// The quotes, of which the first is none.
const (
	noQuote     = ""
	doubleQuote = `"`
	singleQuote = "'"
)

// inside returns a value as it stands between these quotes.
func (s *Syntax) inside(quote, value string) (string, bool) {
	escape := s.Bare
	switch quote {
	case doubleQuote:
		escape = s.Double
	case singleQuote:
		escape = s.Single
	}
	if escape == nil {
		return "", false
	}
	escaped, fits := escape(value)
	return escaped, fits && !strings.ContainsAny(escaped, "\x00\r")
}

// quoteOf returns the quote around a spelling.
func (s *Syntax) quoteOf(spelling string) string {
	if len(spelling) < 2 || spelling[0] != spelling[len(spelling)-1] || s.Words != nil && len(s.Words(spelling)) > 1 {
		return noQuote
	}
	if quote := spelling[:1]; quote == doubleQuote && s.Double != nil || quote == singleQuote && s.Single != nil {
		return quote
	}
	return noQuote
}

// spell writes a value in the quotes of the old spelling if they can hold it, or
// else bare. New quotes are double, unless single ones spare an escape.
func (s *Syntax) spell(value, old string) (string, error) {
	if s.Loose != nil {
		_, wasPlain := s.Bare(old)
		_, wasLoose := s.Loose(old)
		if loose, fits := s.Loose(value); fits && wasLoose && !wasPlain {
			return loose, nil
		}
	}
	quotes := []string{s.quoteOf(old), noQuote, doubleQuote, singleQuote}
	double, _ := s.inside(doubleQuote, value)
	if single, fits := s.inside(singleQuote, value); fits && single == value && double != value {
		quotes[2] = singleQuote
	}
	for _, quote := range quotes {
		if escaped, fits := s.inside(quote, value); fits {
			return quote + escaped + quote, nil
		}
	}
	return "", s.refusal()
}

func (s *Syntax) refusal() error {
	return errors.New("this value would not read back as itself from this kind of file; leave out " + s.Limits)
}

func (s *Syntax) fold(value string) string {
	if s.Fold == nil {
		return value
	}
	return s.Fold(value)
}
