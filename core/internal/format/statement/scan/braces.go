package scan

import (
	"cmp"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Braces is the [Grammar] in which a statement is words up to a semicolon, or up to a block in braces.
type Braces struct {
	// Name is what errors call the language.
	Name string
	// Marks open a comment, where a word could start.
	Marks string
	// WordEnd returns where the word that starts at an offset ends, or -1 for a quote that is never closed.
	WordEnd func(source text.Source, start int) int
	// CodeEnd, if set, returns the offset after the closing brace of a block that holds
	// another language, given its keyword and where its body starts. For any other it is 0.
	CodeEnd func(source text.Source, keyword string, start int) int
}

func (g Braces) Punctuation() Punctuation {
	return Punctuation{Marks: g.Marks, Terminator: ";", HeaderEnd: " {", Closer: "}"}
}

func (g Braces) Scan(source text.Source) ([]Statement, error) {
	s := braceScanner{Braces: g, Source: source}
	found := s.body(0)
	if s.at < len(source) {
		s.fail(s.at, "this } closes no block")
	}
	return found, s.err
}

type braceScanner struct {
	Braces
	text.Source
	at, count int
	err       error
}

// fail notes the first fault, and ends the scan.
func (s *braceScanner) fail(at int, problem string) {
	s.err = cmp.Or(s.err, fault.Syntax(s.Line(at), s.Name, problem))
	s.at = len(s.Source)
}

// body reads statements up to a closing brace or the end.
func (s *braceScanner) body(depth int) (found []Statement) {
	for found = s.skip(found); s.at < len(s.Source) && s.At(s.at) != '}'; found = s.skip(found) {
		statement, comments := s.statement(depth)
		found = append(append(found, statement), comments...)
	}
	return found
}

// skip passes white space, and adds the comments in it.
func (s *braceScanner) skip(found []Statement) []Statement {
	for s.at < len(s.Source) {
		switch c := s.At(s.at); {
		case text.IsBlank(c) || text.IsBreak(c):
			s.at++
		case strings.IndexByte(s.Marks, c) >= 0:
			end := s.LineEnd(s.at)
			found = append(found, Statement{Kind: Comment, Span: text.Span{Start: s.at, End: s.BackBlanks(end)}})
			s.at = end
			s.countOne()
		default:
			return found
		}
	}
	return found
}

func (s *braceScanner) countOne() {
	s.count++
	if s.count > MaxStatements {
		s.err, s.at = TooMany(s.Source, s.at), len(s.Source)
	}
}

// statement reads one statement, and also returns the comments between its words.
func (s *braceScanner) statement(depth int) (found Statement, comments []Statement) {
	found.Kind, found.Start = Unreadable, s.at
	for words := 0; s.at < len(s.Source) && strings.IndexByte(";{}", s.At(s.at)) < 0; words++ {
		word := text.Span{Start: s.at, End: s.WordEnd(s.Source, s.at)}
		switch {
		case word.End < 0:
			s.fail(word.Start, "a quote is never closed")
			return found, nil
		case words == 0:
			found.Name, found.Value = word, text.Span{Start: word.End, End: word.End}
		case words == 1:
			found.Value = word
		}
		s.at, found.Value.End = word.End, word.End
		comments = s.skip(comments)
	}
	ender := s.At(s.at)
	s.at = min(s.at+1, len(s.Source))
	found.End = s.at
	switch {
	case found.Name.End == 0:
		s.fail(found.Start, "a ; or { has no name before it")
	case ender == ';':
		found.Kind = Setting
	case ender == '{':
		s.block(&found, depth)
	default:
		s.fail(found.Start, "a statement lacks its ;")
	}
	s.countOne()
	return found, comments
}

func (s *braceScanner) block(header *Statement, depth int) {
	if s.CodeEnd != nil {
		if end := s.CodeEnd(s.Source, s.Slice(header.Name), s.at); end > 0 {
			*header, s.at = Statement{Kind: Code, Span: text.Span{Start: header.Start, End: end}}, end
			return
		}
	}
	// In the data a block is two levels: its repeats, and its keys.
	if 2*depth >= tree.MaxDepth {
		s.err, s.at = fault.TooDeep(s.Line(header.Start)), len(s.Source)
	}
	header.Kind, header.Name.End, header.Value = Block, header.Value.End, text.Span{}
	header.Body = &Body{Statements: s.body(depth + 1)}
	if s.at == len(s.Source) {
		s.fail(header.Start, "this block lacks its }")
		return
	}
	s.at++
	header.Body.Closer = text.Span{Start: s.at - 1, End: s.at}
}
