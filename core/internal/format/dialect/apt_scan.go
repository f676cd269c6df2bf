package dialect

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// aptGrammar is braces in which a word by itself is an item of a list.
type aptGrammar struct{ scan.Braces }

// maxAPTPrefix limits the names of the blocks around a key, which each key repeats.
const maxAPTPrefix = 250

func (g aptGrammar) Scan(source text.Source) ([]scan.Statement, error) {
	found, err := g.Braces.Scan(source)
	if err != nil {
		return found, err
	}
	r := aptReviser{source, map[string]bool{}}
	return found, r.revise(found, "")
}

// aptReviser goes through the statements from the last to the first.
type aptReviser struct {
	text.Source
	// cleared holds the keys that a later #clear names.
	cleared map[string]bool
}

func (r aptReviser) revise(statements []scan.Statement, prefix string) error {
	for i := range slices.Backward(statements) {
		s := &statements[i]
		if s.Kind == scan.Setting && s.IsBare() {
			s.Name, s.Value = text.Span{Start: s.Start, End: s.Start}, s.Name
		}
		switch name := r.Slice(s.Name); {
		case s.Kind == scan.Comment:
		case s.Kind == scan.Setting && r.runsOn(s.Value):
			return fault.Syntax(r.Line(s.Start), "apt's configuration", "more follows this value, which may lack its ; or its quotes")
		case s.Kind == scan.Setting && name == "#clear":
			key, _ := readAPTItem(r.Slice(s.Value))
			r.cleared[strings.ToLower(key)] = true
		case s.Kind == scan.Setting:
			if len(r.cleared) > 0 && r.isCleared(prefix+name) { // so it holds no data
				*s = scan.Statement{Kind: scan.Code, Span: s.Span}
			}
		case aptWordEnd(r.Source, s.Start) < s.Name.End:
			return fault.OnLine(r.Line(s.Start), "this block has a value of its own, or the line above lacks its ;, so give each a statement of its own")
		case len(prefix)+len(name) > maxAPTPrefix:
			return fault.Limit(r.Line(s.Start), "the names of the blocks here are past the limit of 250 bytes together; shorten them")
		default:
			if err := r.revise(s.Body.Statements, prefix+name+aptJoint); err != nil {
				return err
			}
		}
	}
	return nil
}

// runsOn reports a value of several words. apt takes those only if all have quotes.
func (r aptReviser) runsOn(value text.Span) bool {
	end := aptWordEnd(r.Source, value.Start)
	return end < value.End && (r.At(value.Start) != '"' || !strings.HasPrefix(strings.TrimSpace(string(r.Source[end:value.End])), `"`))
}

func (r aptReviser) isCleared(name string) bool {
	name = strings.ToLower(name[:min(len(name), 2*maxAPTPrefix)])
	for end := len(name); end > 0; end = strings.LastIndex(name[:end], aptJoint) {
		if r.cleared[name[:end]] {
			return true
		}
	}
	return false
}

// aptWordEnd ends a word at a blank, a brace, a semicolon or a comment. Quotes in it hide those, within one line.
func aptWordEnd(source text.Source, start int) int {
	for at := start; ; at++ {
		switch c := source.At(at); {
		case at >= len(source) || strings.IndexByte(" \t\r\n;{}", c) >= 0 || opensAPTComment(source, at):
			return at
		case c == '"':
			if at += 1 + upTo(string(source[at+1:]), "\"\r\n"); source.At(at) != '"' {
				return -1
			}
		}
	}
}

func opensAPTComment(source text.Source, at int) bool {
	if source.At(at) == '#' {
		return !source.HasAt(at, "#clear") && !source.HasAt(at, "#include") && !source.HasAt(at, "#x-apt-configure-index")
	}
	return source.HasAt(at, "//") || source.HasAt(at, "/*")
}

func aptCommentEnd(source text.Source, start int) int {
	switch {
	case !opensAPTComment(source, start):
		return start
	case !source.HasAt(start, "/*"):
		return source.LineEnd(start)
	}
	if length := strings.Index(string(source[start+2:]), "*/"); length >= 0 {
		return start + 2 + length + 2
	}
	return -1
}
