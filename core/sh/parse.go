package sh

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// standIn holds a value's place. It is part of a word, but of no variable's name.
const standIn = "…"

// maxScript keeps the parser, which recurses without a limit, within Go's stack.
const maxScript = 256 << 10

// script is the texts with a stand-in for each value.
type script struct {
	text  string
	holes []hole
	// heredocs are those that hold a value.
	heredocs []*syntax.Redirect
}

// hole is the place of one value.
type hole struct {
	at int
	// before and after are the script on either side of the value.
	before, after string
	// path leads from the root to the text that holds the stand-in.
	path []syntax.Node
}

func parse(texts []string) (script, error) {
	s := script{text: strings.Join(texts, standIn)}
	if len(s.text) > maxScript {
		return s, errors.New("the text around the values is longer than the limit of 256 KiB; split it into several scripts")
	}
	// The parser skips these, and a shell does not.
	if strings.ContainsAny(s.text, "\r\x00") {
		return s, errors.New("the text around the values holds a lone CR or a NUL; remove it")
	}
	at := 0
	for _, text := range texts[:len(texts)-1] {
		at += len(text)
		s.holes = append(s.holes, hole{at: at, before: s.text[:at], after: s.text[at+len(standIn):]})
		at += len(standIn)
	}
	parser := syntax.NewParser(syntax.Variant(syntax.LangBash), syntax.KeepComments(true))
	file, err := parser.Parse(strings.NewReader(s.text), "")
	if err != nil {
		return s, explain(err)
	}

	var path []syntax.Node
	syntax.Walk(file, func(node syntax.Node) bool {
		if node == nil {
			path = path[:len(path)-1]
			return true
		}
		path = append(path, node)
		switch node := node.(type) {
		case *syntax.Lit, *syntax.SglQuoted, *syntax.Comment:
			err = cmp.Or(err, checkPortable(node))
			holes := s.holesIn(node)
			for i := range holes {
				holes[i].path = slices.Clone(path)
			}
		case *syntax.Redirect:
			err = cmp.Or(err, checkClosed(node))
			if node.Hdoc != nil && len(s.holesIn(node.Hdoc)) > 0 {
				s.heredocs = append(s.heredocs, node)
			}
		}
		return true
	})
	return s, err
}

const valueAsName = `a value cannot be the name in an assignment; write export "NAME=VALUE", with the quotes`

func explain(err error) error {
	if fault, ok := errors.AsType[syntax.ParseError](err); ok && fault.Text == "invalid var name" {
		return fmt.Errorf("line %d: %s", fault.Pos.Line(), valueAsName)
	}
	return fmt.Errorf("a script with values must be whole shell commands, and this one does not parse at %w", err)
}

func (s script) holesIn(node syntax.Node) []hole {
	from := func(pos syntax.Pos) int {
		i, _ := slices.BinarySearchFunc(s.holes, offset(pos), func(h hole, at int) int { return h.at - at })
		return i
	}
	return s.holes[from(node.Pos()):from(node.End())]
}

func offset(pos syntax.Pos) int { return int(pos.Offset()) }

// checkPortable refuses the string that ends at one quote for bash and at another
// for dash, after which each takes the other's quoted text for code.
func checkPortable(node syntax.Node) error {
	if quoted, ok := node.(*syntax.SglQuoted); ok && quoted.Dollar && strings.Contains(quoted.Value, "'") {
		return fmt.Errorf(`line %d: shells differ on where $'...\'...' ends; write that string in double quotes`, node.Pos().Line())
	}
	return nil
}

// checkClosed refuses a here-document that would take in the next fragment.
func checkClosed(redirect *syntax.Redirect) error {
	if isHeredoc(redirect) && !redirect.ClosePos.IsValid() {
		return fmt.Errorf("line %d: this here-document has no end; put its delimiter alone on a line, indented no more than the least indented line", redirect.Pos().Line())
	}
	return nil
}

// up returns the node that many levels above the stand-in's text, or nil.
func (h hole) up(levels int) syntax.Node {
	if levels >= len(h.path) {
		return nil
	}
	return h.path[len(h.path)-1-levels]
}
