package fill

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/internal/suggest"
)

// placeholder is one {{ reference }} in the template.
type placeholder struct {
	text.Span
	reference string
	value     *tree.Node
}

// find returns the template's placeholders with their values.
func (t Template) find(vars *tree.Node) ([]placeholder, error) {
	opener, closer := cmp.Or(t.Start, "{{"), cmp.Or(t.End, "}}")
	source := text.Source(t.Text)
	// cloud-init fills the names that we do not know, at boot.
	firstLine := strings.ToLower(strings.Join(strings.Fields(source.Slice(text.Span{End: source.LineEnd(0)})), ""))
	shared := firstLine == "##template:jinja"
	var found []placeholder
	lastCloser := strings.LastIndex(t.Text, closer)
	for at := 0; ; at++ {
		skip := strings.Index(t.Text[at:], opener)
		if skip < 0 {
			return found, nil
		}
		at += skip
		inside := at + len(opener)
		if inside > lastCloser {
			return found, nil
		}
		ref := readReference(t.Text[inside:], closer, vars)
		if source.At(at-1) == '$' || ref.path == nil {
			continue
		}
		name, _ := ref.path[0].(string)
		switch known := vars.Get(name) != nil; {
		case !known && (shared || ref.length == 0):
		case ref.length == 0:
			return nil, fault.OnLine(source.Line(at), "the placeholder for %s holds a filter or an expression; "+
				"write the name alone, since its value is indented and quoted as needed", name)
		default:
			value, err := lookUp(vars, ref.path)
			if err != nil {
				fault.From(err).Line = source.Line(at)
				return nil, err
			}
			found = append(found, placeholder{text.Span{Start: at, End: inside + ref.length}, ref.path.String(), value})
			at = inside + ref.length - 1
		}
	}
}

// reference is what stands after an opening brace.
type reference struct {
	// path is nil unless a name comes first.
	path tree.Path
	// length reaches past the closing brace. It is 0 if more than a path comes before that.
	length int
}

func readReference(s, closer string, vars *tree.Node) reference {
	const space = " \t\r\n"
	// Jinja's {{- is an expression to us.
	inner, controlled := strings.CutPrefix(s, "-")
	inner = strings.TrimLeft(inner, space)
	name, rest := cutName(inner, "_-")
	if vars.Get(name) == nil { // then a hyphen is a minus
		name, rest = cutName(inner, "_")
	}
	if name == "" || unicode.IsDigit(rune(name[0])) {
		return reference{}
	}
	ref := reference{path: tree.Path{name}}
	for !controlled {
		rest = strings.TrimLeft(rest, space)
		if after, closed := strings.CutPrefix(rest, closer); closed {
			ref.length = len(s) - len(after)
			return ref
		}
		step, after, found := cutStep(rest)
		if !found {
			return ref
		}
		ref.path, rest = append(ref.path, step), after
	}
	return ref
}

func cutName(s, marks string) (name, rest string) {
	rest = strings.TrimLeftFunc(s, func(r rune) bool { return strings.ContainsRune(marks, r) || unicode.IsLetter(r) || unicode.IsDigit(r) })
	return s[:len(s)-len(rest)], rest
}

// cutStep reads .key, ['key'], ["key"] or [0].
func cutStep(s string) (step any, rest string, found bool) {
	if after, dotted := strings.CutPrefix(s, "."); dotted {
		name, rest := cutName(after, "_")
		return name, rest, name != ""
	}
	inner, bracketed := strings.CutPrefix(s, "[")
	if inner = strings.TrimLeft(inner, " "); !bracketed || inner == "" {
		return nil, "", false
	}
	if quote := inner[:1]; quote == "'" || quote == `"` {
		step, rest, found = strings.Cut(inner[1:], quote)
	} else {
		digits, after := cutName(inner, "")
		index, err := strconv.Atoi(digits)
		step, rest, found = index, after, err == nil
	}
	rest, closed := strings.CutPrefix(strings.TrimLeft(rest, " "), "]")
	return step, rest, found && closed
}

func lookUp(vars *tree.Node, path tree.Path) (*tree.Node, error) {
	n := vars
	for i, step := range path {
		key := fmt.Sprint(step)
		next := n.Get(key)
		if index, err := strconv.Atoi(key); err == nil && index >= 0 && index < len(n.Items) {
			next = n.Items[index]
		}
		if next == nil {
			return nil, fault.At(nil, "vars has no %s; %s", path[:i+1], remedy(n, key, i == 0))
		}
		n = next
	}
	return n, nil
}

func remedy(parent *tree.Node, key string, top bool) string {
	var names []string
	if top { // deeper keys are part of a value, which no message may show
		for entry := range parent.Entries() {
			names = append(names, entry.Key)
		}
	}
	return suggest.Hint(key, names, "add it, or change the braces with variable_start_string if this is no placeholder")
}
