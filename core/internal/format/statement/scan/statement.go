// Package scan cuts a text into a tree of statements. A few grammars serve all
// dialects: [Lines], [Braces], [Tags] and [Rows].
package scan

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// MaxStatements is the most that a file may have, its comments included.
const MaxStatements = tree.MaxNodes / 2

// TooMany returns the fault of a file that passes [MaxStatements] at an offset.
func TooMany(source text.Source, at int) error {
	return fault.Limit(source.Line(at), "the file has more than the limit of 2 million lines with text; split it")
}

// Grammar is how a program cuts its file into statements.
type Grammar interface {
	// Scan returns the statements at the top of a text. With an error, it returns those that it got to.
	Scan(source text.Source) ([]Statement, error)
	Punctuation() Punctuation
}

// Punctuation is what an editor must know of a grammar to write in it.
type Punctuation struct {
	// Marks open a comment.
	Marks string
	// Mark, if set, is what to write before a line to make it a comment, where no one of the Marks will do.
	Mark string
	// Terminator ends a setting.
	Terminator string
	// HeaderStart and HeaderEnd stand around the name of a block.
	HeaderStart, HeaderEnd string
	// Closer ends a block. With none, a block runs up to the next, and holds no others.
	// A * in it stands for the first word of the block's name.
	Closer string
	Continuation
}

// CloserOf returns what ends the block with a name.
func (p Punctuation) CloserOf(name string) string {
	keyword, _, _ := strings.Cut(strings.ReplaceAll(name, "\t", " "), " ")
	return strings.Replace(p.Closer, "*", keyword, 1)
}

// HasClosers reports whether blocks end by themselves, and so may hold others.
func (p Punctuation) HasClosers() bool { return p.Closer != "" }

// HasSections reports whether blocks are sections as INI has them, named by any text in brackets.
func (p Punctuation) HasSections() bool { return p.HeaderStart != "" && !p.HasClosers() }

// Continuation is how a value goes on over several lines whose indentation is no part of it.
type Continuation struct {
	// Continues reports whether a line asks for the next one. With Verbatim, that
	// is taken even if it looks like a comment, and keeps its last blanks.
	Continues func(line string) bool
	Verbatim  bool
	// Deeper makes a line that is indented deeper than a key continue its value.
	Deeper bool
}

// Kind is what a statement is to its program.
type Kind uint8

// The kinds. Those from Include on hold no data, but are not for people alone.
const (
	Comment Kind = iota
	// Setting is a key with its value, or a cell of a row.
	Setting
	// Block is a header with the statements below or inside it.
	Block
	// Row is a line of a table. Its body has one statement for each column.
	Row
	// Absent is a column that a row leaves out.
	Absent
	// Include reads in another file, and is no key.
	Include
	// Code is for the program to run. Its body has the names that it assigns.
	Code
	// Unreadable is a line that the program skips or refuses.
	Unreadable
	// Fatal is a line after which nothing can be read.
	Fatal
)

// Statement is a line of INI, a directive of nginx or a row of hosts. It may span several lines, or share one.
type Statement struct {
	// Span leaves out the indentation and a comment at the end. Of a block it is the header.
	text.Span
	// Name is that of a key or a block. An unreadable line has one if it seems to set a key.
	Name text.Span
	// Value is a setting's value, or its first line. For a bare key it is empty, at the name's end.
	Value text.Span
	Body  *Body
	Kind  Kind
	// Open marks a setting that would take in a line put below it.
	Open bool
	// Inseparable marks a setting that shares its keyword with others, as in export A=1 B=2.
	Inseparable bool
	// PastLimit marks a Fatal statement that is too large or deep to scan, and may well be right.
	PastLimit bool
}

// Body is what a statement holds.
type Body struct {
	Statements []Statement
	// Closer is where the body ends. It is empty for a block that runs up to the next.
	Closer text.Span
	// continued is all that the body of a setting has.
	continued []text.Span
}

// Continued returns the lines of a value's [Continuation].
func (s *Statement) Continued() []text.Span {
	if s.Body == nil {
		return nil
	}
	return s.Body.continued
}

// IsBare reports whether a setting has nothing after its name.
func (s *Statement) IsBare() bool { return s.Value.End == s.Name.End }

// Whole returns a statement's span, with its body if a closer ends that.
func (s *Statement) Whole() text.Span {
	if s.Body == nil || s.Body.Closer.Start == s.Body.Closer.End {
		return s.Span
	}
	return text.Span{Start: s.Start, End: s.Body.Closer.End}
}

// Room returns an empty list that will hold about as many statements as a source has.
func Room(source text.Source) []Statement {
	return make([]Statement, 0, min(strings.Count(string(source), "\n"), len(source)/16)+1)
}
