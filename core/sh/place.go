package sh

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// quoting is how the shell reads the text at a place.
type quoting int

const (
	bare quoting = iota
	singleQuoted
	doubleQuoted
	heredoc
	quotedHeredoc
	comment
	// number is where bash evaluates even quoted text.
	number
)

// quoting returns an error for a place where no value is safe.
func (h hole) quoting() (quoting, error) {
	if err := h.checkEnclosing(); err != nil {
		return 0, err
	}
	if h.isEvaluated() {
		return number, nil
	}
	switch leaf := h.up(0).(type) {
	case *syntax.Comment:
		return comment, nil
	case *syntax.SglQuoted:
		if leaf.Dollar {
			return 0, errors.New("shells differ on $'...'; put the value outside it")
		}
		return singleQuoted, nil
	}
	switch parent := h.up(1).(type) {
	case *syntax.DblQuoted:
		if parent.Dollar {
			return 0, errors.New(`bash translates $"..."; use plain double quotes`)
		}
		return doubleQuoted, nil
	case *syntax.Word:
		redirect, ok := h.up(2).(*syntax.Redirect)
		switch {
		case !ok || redirect.Hdoc != parent:
			return bare, nil
		case isQuoted(redirect.Word):
			return quotedHeredoc, nil
		}
		return heredoc, nil
	}
	return 0, errors.New("a value cannot be a name or part of an extended pattern; assign it to a variable first")
}

// checkEnclosing refuses the constructs in which quotes do not mean what they do elsewhere.
func (h hole) checkEnclosing() error {
	for i, node := range h.path {
		switch node := node.(type) {
		case *syntax.CmdSubst:
			if node.Backquotes {
				return errors.New("the shell reads what is in backquotes twice; use $(...)")
			}
		case *syntax.ArrayExpr:
			if h.isInCommandSubstitution(i) {
				return errors.New("bash 5.2 misreads quotes in an array inside $(...); assign the value to a variable first")
			}
		case *syntax.ParamExp:
			return errors.New("shells differ on quotes inside ${...}; assign the value to a variable first")
		case *syntax.Redirect:
			if isHeredoc(node) && h.path[i+1] == node.Word {
				return errors.New("a here-document's delimiter cannot hold a value; use a fixed word")
			}
		}
	}
	return nil
}

// isInCommandSubstitution reports whether the node at that depth of the path is inside $(...).
func (h hole) isInCommandSubstitution(depth int) bool {
	return slices.ContainsFunc(h.path[:depth], func(node syntax.Node) bool {
		_, substitutes := node.(*syntax.CmdSubst)
		return substitutes
	})
}

var (
	numericTests = []syntax.BinTestOperator{syntax.TsEql, syntax.TsNeq, syntax.TsLeq, syntax.TsGeq, syntax.TsLss, syntax.TsGtr}
	// rangeStart and rangeEnd surround a bound of {1..5}, which quotes would turn off.
	rangeStart = regexp.MustCompile(`\{([-0-9` + standIn + `]+\.\.){0,2}$`)
	rangeEnd   = regexp.MustCompile(`^(\.\.[-0-9` + standIn + `]+){0,2}\}`)
)

func (h hole) isEvaluated() bool {
	for i, node := range h.path {
		evaluated := false
		switch node := node.(type) {
		case *syntax.ArithmExp, *syntax.ArithmCmd, *syntax.LetClause, *syntax.CStyleLoop:
			evaluated = true
		case *syntax.Assign:
			evaluated = h.path[i+1] == node.Index
		case *syntax.ArrayElem:
			evaluated = h.path[i+1] == node.Index
		case *syntax.BinaryTest:
			evaluated = slices.Contains(numericTests, node.Op)
		case *syntax.UnaryTest:
			evaluated = node.Op == syntax.TsVarSet
		case *syntax.Redirect:
			evaluated = node.Op == syntax.DplOut || node.Op == syntax.DplIn
		}
		if evaluated {
			return true
		}
	}
	return false
}

func (h hole) isRangeBound() bool {
	start := rangeStart.FindString(h.before[max(0, h.at-64):])
	end := rangeEnd.FindString(h.after)
	return start != "" && end != "" && strings.Contains(start+end, "..")
}

// isWordOfList reports whether the value is, by itself, one of the words of a
// command, a for loop or an array.
func (h hole) isWordOfList() bool {
	word, ok := h.up(1).(*syntax.Word)
	if !ok || word.Lit() != standIn {
		return false
	}
	switch parent := h.up(2).(type) {
	case *syntax.CallExpr, *syntax.WordIter:
		return true
	case *syntax.ArrayElem:
		return parent.Index == nil
	}
	return false
}

// command returns the command that the value is in the name of, or nil.
func (h hole) command() *syntax.CallExpr {
	if call, ok := h.up(2).(*syntax.CallExpr); ok && len(call.Args) > 0 && call.Args[0] == h.up(1) {
		return call
	}
	return nil
}

// variableBefore returns the $name that the value follows directly, or nil.
func (h hole) variableBefore() *syntax.ParamExp {
	var parts []syntax.WordPart
	switch parent := h.up(1).(type) {
	case *syntax.Word:
		parts = parent.Parts
	case *syntax.DblQuoted:
		parts = parent.Parts
	}
	before := withoutContinuations(h.before)
	next, _ := slices.BinarySearchFunc(parts, len(before), func(part syntax.WordPart, at int) int { return offset(part.Pos()) - at })
	if next == 0 {
		return nil
	}
	if variable, ok := parts[next-1].(*syntax.ParamExp); ok && variable.Short && offset(variable.End()) >= len(before) {
		return variable
	}
	return nil
}
