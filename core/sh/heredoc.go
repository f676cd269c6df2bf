package sh

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"
)

func isHeredoc(redirect *syntax.Redirect) bool {
	return redirect.Op == syntax.Hdoc || redirect.Op == syntax.DashHdoc
}

// isQuoted reports whether a delimiter turns off expansion in its here-document.
func isQuoted(delimiter *syntax.Word) bool {
	return delimiter.Lit() == "" || strings.Contains(delimiter.Lit(), `\`)
}

// checkHeredocs refuses text that a here-document around it would change.
func (h hole) checkHeredocs(text string) error {
	for i, node := range h.path {
		redirect, ok := node.(*syntax.Redirect)
		if !ok || !isHeredoc(redirect) {
			continue
		}
		inBody := h.path[i+1] == h.up(1)
		if !inBody && (strings.Contains(text, "\n") || strings.HasSuffix(text, `\`)) {
			return errors.New("shells differ on its line break or last backslash, in a command inside a here-document; assign the value to a variable first")
		}
		if h.isInCommandSubstitution(i) && strings.ContainsAny(text, "\x01\x7f") {
			return errors.New("bash garbles its control character, in a here-document inside $(...); use printf")
		}
		if redirect.Op == syntax.DashHdoc && (strings.Contains(text, "\n\t") || strings.HasPrefix(text, "\t") && h.mayStartLine()) {
			return errors.New("<<- would strip the tab that a line of it starts with; use <<")
		}
	}
	return nil
}

// mayStartLine allows for the values before this one, which may be empty or end a line.
func (h hole) mayStartLine() bool {
	before := strings.TrimRight(h.before, "\t")
	return strings.HasSuffix(before, "\n") || strings.HasSuffix(before, standIn)
}

// safeDelimiters renames the delimiter of each here-document that a shell would
// misread with the values in it. filled holds the values' splices, in order.
func (s script) safeDelimiters(filled []splice) ([]splice, error) {
	var renames []splice
	for _, redirect := range s.heredocs {
		closing := offset(redirect.ClosePos)
		delimiter, _, _ := strings.Cut(s.text[closing:], "\n")
		body := s.spliced(offset(redirect.Hdoc.Pos()), closing, filled)
		if !clashes(body, delimiter) {
			continue
		}
		name, found := delimiterFor(body)
		if !found {
			return nil, fmt.Errorf("line %d: no delimiter keeps this here-document whole in every shell; use printf", redirect.Pos().Line())
		}
		opening := name
		if isQuoted(redirect.Word) {
			opening = "'" + name + "'"
		}
		renames = append(renames,
			splice{offset(redirect.Word.Pos()), offset(redirect.Word.End()), opening},
			splice{closing, closing + len(delimiter), name})
	}
	return renames, nil
}

// delimiterFor makes a delimiter from the hash of the body, which the body cannot hold.
func delimiterFor(body string) (name string, found bool) {
	hash := sha256.Sum256([]byte(body))
	for _, start := range []string{"EOF_", "_EOF_", "%EOF_", "@EOF_"} {
		name = fmt.Sprintf("%s%x", start, hash[:8])
		if !clashes(body, name) {
			return name, true
		}
	}
	return "", false
}

// clashes reports a line that a shell may take for the delimiter. Inside $(...), bash also
// stops at a line that only starts with it. And dash 0.5.12 drops a byte of a
// non-ASCII character that follows any start of the delimiter.
func clashes(body, delimiter string) bool {
	for line := range strings.Lines(body + strings.ReplaceAll(body, "\\\n", "")) {
		line = strings.TrimLeft(line, "\t")
		shared := len(commonPrefix([]string{line, delimiter}))
		if shared == len(delimiter) || shared > 0 && shared < len(line) && line[shared] >= utf8.RuneSelf {
			return true
		}
	}
	return false
}
