package scan

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
)

// Braces is the [Grammar] in which a statement is words up to a semicolon, or up to a block in braces.
type Braces struct {
	// Name is what errors call the language.
	Name string
	// Marks and Mark are those of its [Punctuation].
	Marks, Mark string
	// WordEnd returns where the word that starts at an offset ends, or -1 for a quote that is never closed.
	WordEnd func(source text.Source, start int) int

	// The rest are optional.

	// CommentEnd returns where the comment that a mark opens ends: at the mark if it opens none,
	// and -1 if it is never closed. By default each mark opens one, up to the end of its line.
	CommentEnd func(source text.Source, start int) int
	// CodeEnd returns the offset after the closing brace of a block that holds
	// another language, given its keyword and where its body starts. For any other it is 0.
	CodeEnd func(source text.Source, keyword string, start int) int
	// Loose lets a semicolon be left out before a closing brace, and stand where it ends nothing.
	Loose bool
}

func (g Braces) Punctuation() Punctuation {
	return Punctuation{Marks: g.Marks, Mark: g.Mark, Terminator: ";", HeaderEnd: " {", Closer: "}"}
}

func (g Braces) Scan(source text.Source) ([]Statement, error) {
	s := braceScanner{g, Cursor{Source: source, Language: g.Name}}
	found := s.body(0)
	if !s.AtEnd() {
		s.Fail(s.Offset, "this } closes no block")
	}
	return found, s.Err
}

type braceScanner struct {
	Braces
	Cursor
}

// body reads statements up to a closing brace or the end.
func (s *braceScanner) body(depth int) (found []Statement) {
	if depth == 0 {
		found = Room(s.Source)
	}
	for found = s.skip(found); !s.AtEnd() && s.At(s.Offset) != '}'; found = s.skip(found) {
		if s.Loose && s.At(s.Offset) == ';' {
			s.Offset++
			continue
		}
		statement, comments := s.statement(depth)
		found = append(append(found, statement), comments...)
	}
	return found
}

// skip passes white space, and adds the comments in it.
func (s *braceScanner) skip(found []Statement) []Statement {
	for s.SkipSpace() && strings.IndexByte(s.Marks, s.At(s.Offset)) >= 0 {
		var end int
		if s.CommentEnd != nil {
			end = s.CommentEnd(s.Source, s.Offset)
		} else {
			end = s.LineEnd(s.Offset)
		}
		if end < 0 {
			s.Fail(s.Offset, "a comment is never closed")
		}
		if end <= s.Offset {
			break
		}
		found = append(found, Statement{Kind: Comment, Span: text.Span{Start: s.Offset, End: s.BackBlanks(end)}})
		s.Offset = end
		s.Count()
	}
	return found
}

// statement reads one statement, and also returns the comments between its words.
func (s *braceScanner) statement(depth int) (found Statement, comments []Statement) {
	found.Kind, found.Start = Unreadable, s.Offset
	for words := 0; !s.AtEnd() && strings.IndexByte(";{}", s.At(s.Offset)) < 0; words++ {
		word := text.Span{Start: s.Offset, End: s.WordEnd(s.Source, s.Offset)}
		switch {
		case word.End < 0:
			s.Fail(word.Start, "a quote is never closed")
			return found, nil
		case words == 0:
			found.Name, found.Value = word, text.Span{Start: word.End, End: word.End}
		case words == 1:
			found.Value = word
		}
		s.Offset, found.Value.End = word.End, word.End
		comments = s.skip(comments)
	}
	s.Count()
	ender := s.At(s.Offset)
	if ender == '}' && s.Loose {
		found.Kind, found.End = Setting, found.Value.End
		return found, comments
	}
	s.Offset = min(s.Offset+1, len(s.Source))
	found.End = s.Offset
	switch {
	case found.Name.End == 0:
		s.Fail(found.Start, "a ; or { has no name before it")
	case ender == ';':
		found.Kind = Setting
	case ender == '{':
		s.block(&found, depth)
	default:
		s.Fail(found.Start, "a statement lacks its ;")
	}
	return found, comments
}

func (s *braceScanner) block(header *Statement, depth int) {
	if s.CodeEnd != nil {
		if end := s.CodeEnd(s.Source, s.Slice(header.Name), s.Offset); end > 0 {
			*header, s.Offset = Statement{Kind: Code, Span: text.Span{Start: header.Start, End: end}}, end
			return
		}
	}
	s.enter(header, depth)
	header.Kind, header.Name.End, header.Value = Block, header.Value.End, text.Span{}
	header.Body = &Body{Statements: s.body(depth + 1)}
	if s.AtEnd() {
		s.Fail(header.Start, "this block lacks its }")
		return
	}
	closer := text.Span{Start: s.Offset, End: s.Offset + 1}
	if next := s.SkipBlanks(closer.End); s.Loose && s.At(next) == ';' {
		closer.End = next + 1
	}
	header.Body.Closer, s.Offset = closer, closer.End
}
