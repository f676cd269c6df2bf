package toml

import (
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// prescan finds the comments and the runs. It refuses deep nesting and too many
// values before the library spends time and memory on them.
func (p *parser) prescan() (comments []text.Span, err error) {
	var open []byte // the brackets and braces around this place
	dots, count, run := 0, 0, 0
	for at := 0; at < len(p.Source); at++ {
		switch c := p.Source[at]; c {
		case '\n':
			dots = 0
		case '=':
			dots, count = 0, count+2
		case ',':
			dots = 0
			if len(open) > 0 && open[len(open)-1] == '[' {
				count++
				run = p.noteRun(run, at+1)
			}
		case '.':
			dots++
		case '[', '{':
			open, count, run = append(open, c), count+1, at+1
		case ']', '}':
			open, run = open[:max(len(open)-1, 0)], tree.None
		case '#':
			end := p.LineEnd(at)
			comments, at = tree.Push(comments, text.Span{Start: at, End: p.BackBlanks(end)}), end-1
		case '"', '\'':
			at = stringEnd(p.Source, at) - 1
		}
		switch {
		case dots > tree.MaxDepth || len(open) > tree.MaxDepth:
			return nil, fault.TooDeep(p.Line(at))
		case count > tree.MaxNodes:
			return nil, fault.TooMany(p.Line(at))
		}
	}
	return comments, nil
}

// noteRun takes the end of a comma in an array, and returns where the open run starts.
func (p *parser) noteRun(start, end int) int {
	if start == tree.None {
		return end
	}
	if end-start < runLength {
		return start
	}
	p.runs = append(p.runs, text.Span{Start: start, End: end})
	return end
}

func stringEnd(source text.Source, start int) int {
	quote, closer := source.At(start), string(source[start:start+1])
	if source.At(start+1) == quote && source.At(start+2) == quote {
		closer = string(source[start : start+3])
	}
	for at := start + len(closer); at < len(source); at++ {
		if c := source[at]; c == '\\' && quote == '"' {
			at++
		} else if c == quote && source.HasAt(at, closer) && (len(closer) == 1 || source.At(at+3) != quote) {
			return at + len(closer)
		}
	}
	return len(source)
}
