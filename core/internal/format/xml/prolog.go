package xml

import (
	"strings"
	"unicode/utf8"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func parse(source string) (format.Document, error) {
	c, err := declared(source)
	if err != nil {
		return nil, err
	}
	return scan(source, c)
}

var (
	declaration = text.Lazily(`^<\?xml\s+version\s*=\s*("1\.\d+"|'1\.\d+')(?:\s+encoding\s*=\s*("[\w.-]{1,40}"|'[\w.-]{1,40}'))?` +
		`(?:\s+standalone\s*=\s*(?:"yes"|"no"|'yes'|'no'))?\s*\?>`)
	extendsASCII = text.Lazily(`(?i)^((us-)?ascii|iso[-_]?8859[-_]\d+|latin-?\d+|(windows-|cp)125\d)$`)
)

// declared reads the declaration, and refuses an encoding in which the text means something else than in UTF-8.
func declared(source string) (c charset, err error) {
	if !isDeclaration(text.Source(source), 0) {
		return c, nil
	}
	found := declaration().FindStringSubmatch(source[:max(sectionLength(source), 0)])
	if found == nil {
		return c, fault.Syntax(1, "XML", `the declaration is not of the form <?xml version="1.0" encoding="UTF-8"?>`)
	}
	c.isVersion11 = strings.Trim(found[1], `"'`) == "1.1"
	encoding := strings.Trim(found[2], `"'`)
	switch {
	case encoding == "" || strings.EqualFold(encoding, "UTF-8") || strings.EqualFold(encoding, "UTF8"):
		return c, nil
	case !extendsASCII().MatchString(encoding):
		return c, fault.OnLine(1, "the file is declared as %s, which Inlay does not read; convert it to UTF-8, and declare that", encoding)
	case !isASCII(source):
		line := text.Source(source).Line(strings.IndexFunc(source, func(r rune) bool { return r >= utf8.RuneSelf }))
		return c, fault.OnLine(line, "the file is declared as %s, of which Inlay reads only ASCII; convert it to UTF-8, and declare that", encoding)
	}
	c.encoding = encoding
	return c, nil
}

func isDeclaration(source text.Source, at int) bool {
	return source.HasAt(at, "<?") && strings.EqualFold(string(source[at+2:nameEnd(source, at+2)]), "xml")
}

// checkCharacters refuses those that may stand nowhere in a document.
func (s *scanner) checkCharacters() error {
	for at := 0; at < len(s.source); at++ {
		c := s.source[at]
		if ' ' <= c && c < utf8.RuneSelf || isSpace(c) {
			continue
		}
		r, size := utf8.DecodeRuneInString(string(s.source[at:]))
		switch {
		case r == utf8.RuneError && size == 1:
			return fault.OnLine(s.source.Line(at), "the text is not UTF-8; convert it, as in iconv -f latin1 -t UTF-8")
		case r < ' ' || !s.holds(r):
			return s.refuse(at, "it holds a control character")
		}
		at += size - 1
	}
	return nil
}

// top reads the root and what stands around it.
func (s *scanner) top() (err error) {
	root := &tree.Node{}
	for s.at = skipSpace(s.source, 0); s.at < len(s.source) && err == nil; s.at = skipSpace(s.source, s.at) {
		switch index := len(s.parts); {
		case s.source[s.at] != '<' || s.has(cdataOpen):
			err = s.refuse(s.at, "text stands outside the root element")
		case s.has(commentOpen) || s.has("<?"):
			err = s.section()
		case s.has("<!DOCTYPE") && s.doctype == "" && root.Kind == tree.Null:
			err = s.readDoctype()
		case s.has("</"):
			err = s.refuse(s.at, "an end tag closes no element")
		case root.Kind != tree.Null:
			err = s.refuse(s.at, "a second root element follows the first")
		default:
			if err = s.element(1); err == nil {
				root = tree.NewPair(s.name(index), s.parts[index].data)
			}
		}
	}
	whole := text.Span{End: len(s.source)}
	s.parts[0] = part{Span: whole, content: whole, next: len(s.parts), data: root}
	return err
}

// readDoctype only finds its end. What it declares is neither expanded nor fetched.
func (s *scanner) readDoctype() error {
	start, inSubset := s.at, false
	for ; s.at < len(s.source); s.at++ {
		switch c := s.source[s.at]; {
		case c == '"' || c == '\'':
			length := strings.IndexByte(string(s.source[s.at+1:]), c)
			if length < 0 {
				return s.refuse(s.at, "a quote in the DOCTYPE is not closed")
			}
			s.at += length + 1
		case s.has(commentOpen) || s.has("<?"):
			length := sectionLength(string(s.source[s.at:]))
			if length < 0 {
				return s.refuse(s.at, unendedSection)
			}
			s.at += length - 1
		case c == '[' || c == ']':
			inSubset = c == '['
		case c == '>' && !inSubset:
			s.at++
			s.doctype = string(s.source[start:s.at])
			return s.addInert(text.Span{Start: start, End: s.at})
		}
	}
	return s.refuse(start, "the DOCTYPE is not closed")
}
