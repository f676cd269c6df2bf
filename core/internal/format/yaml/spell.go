package yaml

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/flow"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// maxSimpleKey is the longest key that may stand without a ? before it.
const maxSimpleKey = 1000

// speller writes values on one line.
type speller struct {
	// frozen keeps to the strings that userdata has always left plain.
	frozen bool
}

// isPlain reports whether every reader takes s, unquoted, for that string.
func (sp speller) isPlain(s string, inFlow bool) bool {
	kind, _ := resolve(s)
	return kind == tree.String && fitsPlain(s, inFlow) && (sp.frozen || !rubyConverts(s))
}

// fitsPlain reports whether s, unquoted, is one scalar.
func fitsPlain(s string, inFlow bool) bool {
	switch {
	case s == "" || s != strings.TrimSpace(s) || !format.AllPrintable(s, ""),
		strings.Contains(s, ": ") || strings.Contains(s, " #") || strings.HasSuffix(s, ":"),
		inFlow && (strings.ContainsAny(s, ",[]{}?") || s[0] == ':'):
		return false
	}
	first, _, _ := strings.Cut(s, " ")
	return first != "-" && first != "?" && first != "---" && first != "..." && !strings.Contains(",[]{}#&*!|>'\"%@`", s[:1])
}

// spellString returns s on one line, in the quote that it had if that can hold it.
func (sp speller) spellString(s string, quote byte, inFlow bool) string {
	switch {
	case quote == '\'' && format.AllPrintable(s, ""):
		return "'" + strings.ReplaceAll(s, "'", "''") + "'"
	case quote != '"' && sp.isPlain(s, inFlow):
		return s
	}
	return format.Quote(s)
}

// spellScalar returns a scalar on one line, without its tag.
func (sp speller) spellScalar(n *tree.Node, quote byte, inFlow bool) string {
	requoted := n.Kind == tree.String && quote != 0
	if n.Raw != "" && !requoted && (n.Style == tree.Quoted || !inFlow || n.Kind == tree.Opaque || fitsPlain(n.Raw, true)) {
		return n.Raw
	}
	switch n.Kind {
	case tree.Null:
		return "null"
	case tree.Float:
		return spellFloat(n.Text)
	case tree.Bool, tree.Int:
		return n.Text
	default:
		return sp.spellString(n.Text, quote, inFlow)
	}
}

// spellFloat adds the point and the exponent's sign that YAML 1.1 needs.
func spellFloat(number string) string {
	if strings.Contains(number, "n") {
		return strings.NewReplacer("inf", ".inf", "nan", ".nan").Replace(number)
	}
	at := strings.IndexAny(number, "eE")
	if at < 0 {
		return number
	}
	mantissa, power := number[:at], number[at+1:]
	if !strings.Contains(mantissa, ".") {
		mantissa += ".0"
	}
	if power[0] != '-' && power[0] != '+' {
		power = "+" + power
	}
	return mantissa + number[at:at+1] + power
}

func (sp speller) spellKey(entry tree.Entry, inFlow bool) string {
	if key, isComplex := strings.CutPrefix(entry.Key, complexKey); isComplex {
		return key
	}
	if entry.Raw != "" && (strings.Contains(`"'`, entry.Raw[:1]) || fitsPlain(entry.Raw, inFlow)) {
		return entry.Raw
	}
	return sp.spellString(entry.Key, 0, inFlow)
}

// spellFlow returns any value on one line, without its own tag.
func (sp speller) spellFlow(n *tree.Node, quote byte, inFlow bool) string {
	if n.IsScalar() {
		return sp.spellScalar(n, quote, inFlow)
	}
	scalar := func(n *tree.Node) string { return sp.spellScalar(n, 0, true) }
	return flow.Style{Scalar: scalar, Key: sp.spellFlowKey, Gap: " "}.Spell(n)
}

// spellFlowKey returns a key in braces, with its colon.
func (sp speller) spellFlowKey(entry tree.Entry) string {
	key := sp.spellKey(entry, true)
	if len(key) > maxSimpleKey {
		key = "? " + key
	}
	return key + ": "
}
