// Package shell finds what would stop a boot script, without running it.
package shell

import (
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// MaxSize is the largest script that is judged. No cloud takes more as plain text.
const MaxSize = 256 << 10

// Fault is the first thing that is wrong with a script.
type Fault struct {
	// Line counts from 1.
	Line int
	// Message quotes nothing of the script, which the parser's own would.
	Message string
	// Syntax says that no shell reads it. Otherwise it needs bash.
	Syntax bool
}

// WithRemedy returns the message and, where the script needs bash, how to get that.
func (f Fault) WithRemedy(forBash string) string {
	if f.Syntax {
		return f.Message
	}
	return f.Message + "; " + forBash
}

// Quote returns a word that the shell reads as the text.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// Check judges a script for the named interpreter, if that is sh, dash or bash.
func Check(script, program string) (fault Fault, found bool) {
	if len(script) > MaxSize || !slices.Contains([]string{"sh", "dash", "bash"}, program) {
		return Fault{}, false
	}
	file, err := parse(script, syntax.LangBash)
	if err != nil && strings.Contains(err.Error(), "nesting is deeper") { // the parser's limit, not the shell's
		return Fault{}, false
	}
	// A script that looks at this variable knows which shell it is in.
	if program == "bash" || strings.Contains(script, "BASH_VERSION") {
		return syntaxFault(err), err != nil
	}
	_, posixErr := parse(script, syntax.LangPOSIX)
	if err != nil {
		return syntaxFault(err), posixErr != nil
	}
	line, feature := firstBashism(file)
	if posixErr != nil && (line == 0 || lineOf(posixErr) < line) {
		line, feature = lineOf(posixErr), "this syntax"
	}
	return Fault{Line: line, Message: feature + " needs bash, and it runs under /bin/sh, which is dash on Debian and Ubuntu"}, line > 0
}

func parse(script string, language syntax.LangVariant) (*syntax.File, error) {
	return syntax.NewParser(syntax.Variant(language)).Parse(strings.NewReader(script), "")
}

func syntaxFault(err error) Fault {
	message := "the shell cannot parse this, and would stop here; look for a stray bracket, operator or keyword"
	if syntax.IsIncomplete(err) {
		message = "the shell cannot parse this, and would stop here; close the quote, block or here-document that it opens"
	}
	return Fault{Line: lineOf(err), Message: message, Syntax: true}
}

func lineOf(err error) int {
	var position syntax.Pos
	if fault, ok := errors.AsType[syntax.ParseError](err); ok {
		position = fault.Pos
	} else if fault, ok := errors.AsType[syntax.LangError](err); ok {
		position = fault.Pos
	}
	return max(int(position.Line()), 1)
}

// firstBashism finds what a POSIX shell parses, but takes for something else.
func firstBashism(file *syntax.File) (line int, feature string) {
	functions := map[string]bool{}
	syntax.Walk(file, func(node syntax.Node) bool {
		if declared, ok := node.(*syntax.FuncDecl); ok && declared.Name != nil {
			functions[declared.Name.Value] = true
		}
		found := bashism(node)
		if feature == "" && found != "" && !functions[found] {
			line, feature = int(node.Pos().Line()), found
		}
		return feature == ""
	})
	return line, feature
}

func bashism(node syntax.Node) string {
	switch n := node.(type) {
	case *syntax.TestClause:
		return "[["
	case *syntax.ArithmCmd:
		return "(("
	case *syntax.LetClause:
		return "let"
	case *syntax.DeclClause:
		if n.Variant.Value == "declare" || n.Variant.Value == "typeset" {
			return n.Variant.Value
		}
	case *syntax.SglQuoted:
		if n.Dollar {
			return "$'...'"
		}
	case *syntax.CallExpr:
		return bashCommand(n.Args)
	}
	return ""
}

func bashCommand(words []*syntax.Word) string {
	if len(words) == 0 {
		return ""
	}
	holds := func(text string) bool {
		return slices.ContainsFunc(words, func(word *syntax.Word) bool { return word.Lit() == text })
	}
	switch name := words[0].Lit(); {
	case slices.Contains([]string{"source", "pushd", "popd", "shopt", "mapfile", "readarray", "disown"}, name):
		return name
	case name == "set" && holds("pipefail"):
		return "pipefail"
	case name == "trap" && holds("ERR"):
		return "a trap on ERR"
	case (name == "[" || name == "test") && holds("=="):
		return "== in a test"
	case slices.ContainsFunc(words, expandsBraces):
		return "a list in braces"
	}
	return ""
}

func expandsBraces(word *syntax.Word) bool {
	split := *word
	return syntax.SplitBraces(&split) && slices.ContainsFunc(split.Parts, func(part syntax.WordPart) bool {
		_, isList := part.(*syntax.BraceExp)
		return isList
	})
}
