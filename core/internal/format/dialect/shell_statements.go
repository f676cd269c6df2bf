package dialect

import (
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// Go cannot recover from a stack that overflows, so the parser and the walk are kept from deep code.
const (
	maxShellFrames = 5000
	maxShellWalk   = 256 << 10
)

// maxShellStatement bounds the syntax tree, which is many times the size of its text.
const maxShellStatement = 1 << 20

var errShellLimit = errors.New("the statement is too long, or nests too deeply")

// shellScanner sorts a script's top-level statements into assignments and code.
type shellScanner struct {
	text.Source
	lines []scan.Statement
	// done is where the next line to note may start, and base where the parser did.
	done, base int
}

// shellGrammar is the [scan.Grammar] of a script.
type shellGrammar struct{}

func (shellGrammar) Punctuation() scan.Punctuation { return scan.Punctuation{Marks: "#"} }

// Scan spares the parser the plain lines, which are nearly all.
func (shellGrammar) Scan(source text.Source) ([]scan.Statement, error) {
	s, parser := shellScanner{Source: source, lines: scan.Room(source)}, syntax.NewParser()
	for s.takePlainLines(); s.goesOn(); s.takePlainLines() {
		s.parse(parser, s.plainLinesFollow)
	}
	if len(s.lines) > scan.MaxStatements {
		return nil, scan.TooMany(source, s.lines[scan.MaxStatements].Start)
	}
	return s.lines, nil
}

func (s *shellScanner) goesOn() bool {
	return s.done < len(s.Source) && len(s.lines) <= scan.MaxStatements
}

// parse notes statements until the source ends, or stop says so after one.
func (s *shellScanner) parse(parser *syntax.Parser, stop func() bool) {
	s.base = s.done
	// The body of a here-document may look like any other lines.
	var hereDocument *syntax.Stmt
	var opener int
	for statement, err := range parser.StmtsSeq(&shellReader{scanner: s, at: s.base}) {
		if err != nil {
			s.skipComments(len(s.Source))
			s.lines = append(s.lines, scan.Statement{
				Kind: scan.Fatal, Span: text.Span{Start: min(s.done, len(s.Source)), End: len(s.Source)}, PastLimit: errors.Is(err, errShellLimit),
			})
			s.done = len(s.Source)
			return
		}
		from := s.done
		s.between(s.offset(statement.Pos()))
		s.statement(statement)
		if strings.Contains(string(s.Source[from:s.done]), "<<") {
			hereDocument, opener = statement, len(s.lines)-1
		}
		if len(s.lines) > scan.MaxStatements || hereDocument == nil && stop() {
			return
		}
	}
	if hereDocument != nil && s.isUnended(hereDocument) {
		s.lines[opener].Kind = scan.Fatal
	}
	s.between(len(s.Source))
	s.done = len(s.Source)
}

// isUnended reports a here-document that takes in the rest of the file, which the parser allows.
func (s *shellScanner) isUnended(statement *syntax.Stmt) (unended bool) {
	if whole := s.spanOf(statement); whole.End-whole.Start > maxShellWalk {
		return false
	}
	syntax.Walk(statement, func(node syntax.Node) bool {
		if r, is := node.(*syntax.Redirect); is && (r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc) && !r.ClosePos.IsValid() {
			unended = true
		}
		return true
	})
	return unended
}

// shellReader gives the parser ASCII alone, since a file may be in any encoding.
type shellReader struct {
	scanner *shellScanner
	at      int
}

func (r *shellReader) Read(buffer []byte) (int, error) {
	if r.at == len(r.scanner.Source) {
		return 0, io.EOF
	}
	if r.at-r.scanner.done > maxShellStatement || runtime.Callers(maxShellFrames, make([]uintptr, 1)) > 0 {
		return 0, errShellLimit
	}
	count := copy(buffer, r.scanner.Source[r.at:])
	for i, c := range buffer[:count] {
		if c >= 0x80 {
			buffer[i] = '%'
		}
	}
	r.at += count
	return count, nil
}

func (s *shellScanner) offset(position syntax.Pos) int { return s.base + int(position.Offset()) }

func (s *shellScanner) spanOf(node syntax.Node) text.Span {
	end := min(s.offset(node.End()), len(s.Source))
	if s.At(end-1) == '\r' { // the parser counts it to the word
		end--
	}
	return text.Span{Start: min(s.offset(node.Pos()), end), End: end}
}

// skipComments notes the comment lines up to the next text, or up to end.
func (s *shellScanner) skipComments(end int) {
	for s.done < end {
		switch c := s.At(s.done); {
		case c == '#':
			lineEnd := s.LineEnd(s.done)
			if s.StartsLine(s.done) {
				s.lines = append(s.lines, scan.Statement{Span: text.Span{Start: s.done, End: s.BackBlanks(lineEnd)}})
			}
			s.done = lineEnd
		case c == ';' || text.IsBlank(c) || text.IsBreak(c):
			s.done++
		default:
			return
		}
	}
}

// between notes what no statement covers. Other than comments, that is the body of a here-document.
func (s *shellScanner) between(end int) {
	if s.skipComments(end); s.done < end {
		rest := strings.TrimRight(string(s.Source[s.done:end]), " \t\r\n")
		s.lines = append(s.lines, scan.Statement{Kind: scan.Code, Span: text.Span{Start: s.done, End: s.done + len(rest)}})
	}
}

func (s *shellScanner) statement(statement *syntax.Stmt) {
	whole := s.spanOf(statement)
	s.done = max(s.done, whole.End)
	if len(statement.Redirs) == 0 && !statement.Background && !statement.Negated {
		switch command := statement.Cmd.(type) {
		case *syntax.CallExpr:
			if len(command.Args) == 0 && s.assignments(command.Assigns, -1) {
				return
			}
			if name, broken := s.brokenAssignment(command); broken {
				s.lines = append(s.lines, scan.Statement{Kind: scan.Unreadable, Span: whole, Name: name})
				return
			}
		case *syntax.DeclClause:
			if s.assignments(command.Args, whole.Start) {
				return
			}
		}
	}
	s.code(statement, whole)
}

// assignments notes a statement that only assigns. The word that declares them starts at declared, if there is one.
func (s *shellScanner) assignments(assigns []*syntax.Assign, declared int) bool {
	if len(assigns) == 0 || slices.ContainsFunc(assigns, func(a *syntax.Assign) bool { return a.Naked || a.Append || a.Index != nil }) {
		return false
	}
	for _, assign := range assigns {
		line := scan.Statement{Kind: scan.Setting, Span: s.spanOf(assign), Name: s.spanOf(assign.Name), Inseparable: declared >= 0 && len(assigns) > 1}
		line.End = max(line.End, line.Name.End+1)
		line.Value = text.Span{Start: min(line.Name.End+1, len(s.Source)), End: line.End}
		if declared >= 0 && !line.Inseparable {
			line.Start, line.Name.Start = declared, declared
		}
		s.lines = append(s.lines, line)
	}
	return true
}

// brokenAssignment finds the name in A = 1 or A=two words, which run a command and set nothing.
// It also reports a [header], and a command that only looks like an assignment, as with a no-break space in its name.
func (s *shellScanner) brokenAssignment(call *syntax.CallExpr) (name text.Span, broken bool) {
	if len(call.Args) == 0 {
		return name, false
	}
	first := s.spanOf(call.Args[0])
	switch {
	case len(call.Assigns) > 0:
		return s.spanOf(call.Assigns[len(call.Assigns)-1].Name), true
	case s.At(s.SkipBlanks(first.End)) == '=':
		return first, true
	case hasBadName(s.Slice(first)):
		return name, true
	}
	return name, len(call.Args) == 1 && s.At(first.Start) == '[' && s.At(first.End-1) == ']'
}

// hasBadName reports a command's word in which plain text that is no path stands before an =.
func hasBadName(word string) bool {
	return strings.Contains(word[:upTo(word, "/$`\"'\\")], "=")
}

// code notes a statement that is no setting, with each name that it assigns.
func (s *shellScanner) code(statement *syntax.Stmt, whole text.Span) {
	body := &scan.Body{}
	s.lines = append(s.lines, scan.Statement{Kind: scan.Code, Span: whole, Body: body})
	if whole.End-whole.Start > maxShellWalk {
		return
	}
	add := func(name syntax.Node) {
		body.Statements = append(body.Statements, scan.Statement{Kind: scan.Code, Name: s.spanOf(name)})
	}
	note := func(assigns []*syntax.Assign) {
		for _, assign := range assigns {
			if !assign.Naked && !s.onlyExtends(assign) {
				add(assign.Name)
			}
		}
	}
	syntax.Walk(statement, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.DeclClause:
			if node.Variant.Value != "local" {
				note(node.Args)
			}
		case *syntax.CallExpr:
			if len(node.Args) == 0 {
				note(node.Assigns)
			} else if node.Args[0].Lit() == "unset" {
				for _, name := range node.Args[1:] {
					add(name)
				}
			}
		}
		return true
	})
}

// onlyExtends reports an assignment that keeps the value which its variable had.
func (s *shellScanner) onlyExtends(assign *syntax.Assign) bool {
	keeps := assign.Append
	if assign.Value != nil {
		expandShell(s.Slice(s.spanOf(assign.Value)), func(name string) (string, bool) {
			keeps = keeps || name == assign.Name.Value
			return "", true
		})
	}
	return keeps
}
