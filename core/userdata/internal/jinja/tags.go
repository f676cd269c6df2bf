// Package jinja reads the tags of a template as cloud-init's Jinja does, far enough
// to tell whether it would compile. It renders nothing.
package jinja

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
)

// Tag is an expression in {{ }} or a statement in {% %}.
type Tag struct {
	// Start and End are offsets, and take in the braces.
	Start, End int
	Statement  bool
	tokens     []string
}

// Fault is the first tag that Jinja would refuse.
type Fault struct {
	Offset int
	// Message quotes nothing of the template.
	Message string
}

var (
	opener = text.Lazily(`\{[{%#]`)
	raw    = text.Lazily(`^\{%[-+]?\s*raw\s*-?%\}`)
	endRaw = text.Lazily(`\{%[-+]?\s*endraw\s*[-+]?%\}`)
	token  = text.Lazily(`^(?s:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[\pL_][\pL\pN\pM_]*|0[xXoObB][\da-fA-F_]+|\d[\d_]*(?:[eE][-+]?\d+)?|\*\*|//|[=!<>]=|[-+*/%~<>=.,:|()\[\]{}])`)
)

// Tags returns the expressions and statements of a template, up to any fault.
func Tags(template string) ([]Tag, *Fault) {
	var tags []Tag
	for at := 0; ; {
		found := opener().FindStringIndex(template[at:])
		if found == nil {
			return tags, nil
		}
		at += found[0]
		rest := template[at:]
		switch {
		case rest[1] == '#':
			length := strings.Index(rest[2:], "#}")
			if length < 0 && len(rest) > 2 {
				return tags, &Fault{at, "{# opens a comment that nothing closes"}
			}
			at = min(at+length+len("{##}"), len(template))
		case raw().MatchString(rest):
			end := endRaw().FindStringIndex(rest)
			if end == nil {
				return tags, &Fault{at, "no endraw closes this raw block"}
			}
			at += end[1]
		default:
			tag, ok := readTag(template, at)
			if !ok {
				return tags, &Fault{at, notJinja}
			}
			tags, at = append(tags, tag), tag.End
		}
	}
}

const notJinja = "these braces hold no valid Jinja"

func readTag(template string, start int) (Tag, bool) {
	tag := Tag{Start: start, Statement: template[start+1] == '%'}
	closers := []string{"}}", "-}}"}
	if tag.Statement {
		closers = []string{"%}", "-%}", "+%}"}
	}
	rest := template[start+2:]
	if strings.HasPrefix(rest, "-") || strings.HasPrefix(rest, "+") {
		rest = rest[1:]
	}
	var open []string
	for {
		rest = strings.TrimLeft(rest, " \t\r\n\f\v\u00a0")
		for _, closer := range closers {
			if len(open) == 0 && strings.HasPrefix(rest, closer) {
				tag.End = len(template) - len(rest) + len(closer)
				return tag, true
			}
		}
		next := token().FindString(rest)
		switch {
		case next == "":
			return tag, false
		case closing[next] != "":
			open = append(open, closing[next])
		case isCloser(next):
			if len(open) == 0 || open[len(open)-1] != next {
				return tag, false
			}
			open = open[:len(open)-1]
		}
		tag.tokens, rest = append(tag.tokens, next), rest[len(next):]
	}
}

var closing = map[string]string{"(": ")", "[": "]", "{": "}"}

func isCloser(token string) bool { return token == ")" || token == "]" || token == "}" }
