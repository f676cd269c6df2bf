package jinja

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Check returns the first fault among a template's tags that would lose it at boot, or nil.
// Where it cannot tell, it lets the template pass.
func Check(tags []Tag) *Fault {
	// Jinja looks for a filter under a condition only if it comes to use it.
	conditional := slices.ContainsFunc(tags, func(tag Tag) bool { return slices.Contains(tag.tokens, "if") })
	var blocks []Tag
	for _, tag := range tags {
		message := ""
		switch {
		case len(tag.tokens) == 0, !tag.Statement && !isExpression(tag.tokens):
			message = notJinja
		case !conditional && hasUnknownFilter(tag.tokens):
			message = "Jinja has no such filter, and cloud-init adds none"
		case tag.Statement:
			blocks, message = nest(blocks, tag)
		}
		if message != "" {
			return &Fault{tag.Start, message}
		}
	}
	if len(blocks) > 0 {
		last := blocks[len(blocks)-1]
		return &Fault{last.Start, "no end" + last.tokens[0] + " closes this block"}
	}
	// Without statements every expression runs, and one that looks into nothing raises.
	if !slices.ContainsFunc(tags, func(tag Tag) bool { return tag.Statement }) {
		for _, tag := range Undefined(tags) {
			if len(tag.tokens) > 1 && among(tag.tokens[1], ". [ (") {
				return &Fault{tag.Start, "these braces look into a name that cloud-init does not define"}
			}
		}
	}
	return nil
}

// nest returns the blocks that are open after a statement, or what is wrong with it.
func nest(blocks []Tag, tag Tag) (open []Tag, message string) {
	name, inner := tag.tokens[0], ""
	if len(blocks) > 0 {
		inner = blocks[len(blocks)-1].tokens[0]
	}
	switch {
	case (name == "if" || name == "elif") && !isExpression(withoutLast(tag.tokens[1:], ":")), name == "for" && !slices.Contains(tag.tokens, "in"):
		return nil, notJinja
	case among(name, "if for block macro call filter with autoescape"), name == "set" && !slices.Contains(tag.tokens, "="):
		return append(blocks, tag), ""
	case inner != "" && name == "end"+inner:
		return blocks[:len(blocks)-1], ""
	case name == "endset": // its opening held a = only among a filter's arguments
	case among(name, "set do print include import from extends"):
	case name == "elif" && inner == "if", name == "else" && (inner == "if" || inner == "for"):
	default:
		return nil, "Jinja expects no such statement here"
	}
	return blocks, ""
}

func withoutLast(tokens []string, last string) []string {
	if len(tokens) > 0 && tokens[len(tokens)-1] == last {
		return tokens[:len(tokens)-1]
	}
	return tokens
}

// isExpression checks that operands and operators take turns. The brackets are
// known to match.
func isExpression(tokens []string) bool {
	depth, afterOperand, before := 0, false, ""
	for i, token := range tokens {
		switch isOperand := isName(token) || strings.ContainsAny(token[:1], `"'0123456789`); {
		case before == "." || before == "|":
			if !isOperand || isString(token) {
				return false
			}
			afterOperand = true
		case closing[token] != "":
			depth, afterOperand = depth+1, false
		case isCloser(token):
			if !afterOperand && !among(before, "( [ { , :") {
				return false
			}
			depth, afterOperand = depth-1, true
		case !afterOperand && (among(token, "+ - not") || (depth > 0 && among(token, "* ** : ,"))):
		case !afterOperand:
			if !isOperand {
				return false
			}
			afterOperand = true
		case among(token, "and or not in is if else"), !isOperand && (depth > 0 || (token != "=" && token != ":")):
			afterOperand = false
		case isString(token) && isString(before), isOperand && followsTest(tokens[:i]):
		default:
			return false
		}
		before = token
	}
	return afterOperand || before == ","
}

// followsTest reports whether the tokens end in a test's name, which may take an
// argument without brackets.
func followsTest(tokens []string) bool {
	tokens = withoutLast(tokens[:len(tokens)-1], "not")
	return len(tokens) > 0 && tokens[len(tokens)-1] == "is"
}

const filters = "abs attr batch capitalize center count d default dictsort e escape filesizeformat first float forceescape " +
	"format groupby indent int items join last length list lower map max min pprint random reject rejectattr replace reverse " +
	"round safe select selectattr slice sort string striptags sum title tojson trim truncate unique upper urlencode urlize " +
	"wordcount wordwrap xmlattr"

func hasUnknownFilter(tokens []string) bool {
	for i, token := range tokens[1:] {
		if tokens[i] == "|" && !among(token, filters) {
			return true
		}
	}
	return false
}

func among(word, words string) bool { return slices.Contains(strings.Fields(words), word) }

func isName(token string) bool {
	first, _ := utf8.DecodeRuneInString(token)
	return first == '_' || unicode.IsLetter(first)
}

func isString(token string) bool {
	return strings.HasPrefix(token, `"`) || strings.HasPrefix(token, "'")
}
