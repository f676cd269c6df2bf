package toml

import (
	"strconv"
	"strings"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/flow"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// checkWritable refuses the data that TOML has no way to write.
func checkWritable(root *tree.Node) error {
	if root.Kind != tree.Map {
		return fault.At(nil, "a TOML document is a map; give a map")
	}
	found, path := root.Find(func(n *tree.Node) bool {
		if n.Kind == tree.Int && len(n.Text) > 18 {
			_, err := strconv.ParseInt(n.Text, 10, 64)
			return err != nil
		}
		return n.Kind == tree.Null || n.Kind == tree.Float && n.Raw == "" && !fitsFloat(n.Text)
	})
	switch {
	case found == nil:
		return nil
	case found.Kind == tree.Null:
		return fault.At(path, "TOML has no null; use $delete to remove the key, or ignore_nulls to skip it")
	}
	return fault.At(path, "the number does not fit the 64 bits that TOML allows; give it as a string")
}

const bareKeyCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

func spellKey(entry tree.Entry) string {
	switch {
	case entry.Raw != "":
		return entry.Raw
	case entry.Key != "" && strings.Trim(entry.Key, bareKeyCharacters) == "":
		return entry.Key
	}
	return format.Quote(entry.Key)
}

// spellString returns s in the quotes that old, a value's text, starts with if
// those can hold it. With long set, a string of several lines is written as such.
func spellString(s, old string, long bool) string {
	lines := long && strings.Contains(s, "\n")
	startsBelow := lines || isLong(old) && strings.IndexAny(old[3:], "\r\n") == 0
	switch {
	case lines || isLong(old):
		literal := strings.HasPrefix(old, "'''") && (lines || !strings.Contains(s, "\n"))
		return spellLong(s, literal, startsBelow)
	case strings.HasPrefix(old, "'") && format.AllPrintable(s, "\t") && !strings.Contains(s, "'"):
		return "'" + s + "'"
	}
	return format.Quote(s)
}

// respell returns an edit of the string old, in old's very style if that can hold it.
func respell(s, old string) string {
	if !isLong(old) {
		spelled := spellString(s, old, false)
		if old[0] == '\'' && spelled[0] != '\'' && fitsLongLiteral(s) {
			return spellString(s, "'''", true)
		}
		return spelled
	}
	return spellLong(s, old[0] == '\'', text.IsBreak(old[3]) || strings.HasPrefix(s, "\n"))
}

// spellLong returns s in triple quotes: single ones if a literal is wanted and can hold it.
func spellLong(s string, literal, startsBelow bool) string {
	opening := ""
	if startsBelow {
		opening = "\n"
	}
	if literal && fitsLongLiteral(s) {
		return "'''" + opening + s + "'''"
	}
	return `"""` + opening + escapeLong(s) + `"""`
}

func fitsLongLiteral(s string) bool {
	return format.AllPrintable(s, "\n\t") && !strings.Contains(s, "'''") && !strings.HasSuffix(s, "'")
}

// escapeLong returns s as it stands between triple double quotes.
func escapeLong(s string) string {
	var out strings.Builder
	quotes := 0
	for i, r := range s {
		quotes++
		if r != '"' {
			quotes = 0
		}
		if r == '\n' || r == '\t' || r == '"' && quotes%3 != 0 && i < len(s)-1 {
			out.WriteRune(r)
		} else {
			format.Escape(&out, r)
		}
	}
	return out.String()
}

// layout is how the neighbours write a pair.
type layout struct{ indent, equals string }

// spell returns a value as it stands after an equals sign, in the place of the text old.
func (l layout) spell(n *tree.Node, old string) string {
	if n.IsScalar() {
		return spellScalar(n, old)
	}
	scalar := func(n *tree.Node) string { return spellScalar(n, "") }
	key := func(entry tree.Entry) string { return spellKey(entry) + l.equals }
	return flow.Style{Scalar: scalar, Key: key, Gap: " ", Pad: " "}.Spell(n)
}

func spellScalar(n *tree.Node, old string) string {
	requoted := old != "" && strings.Contains(`"'`, old[:1])
	switch {
	case n.Kind == tree.String && !n.Date && (n.Raw == "" || requoted):
		return spellString(n.Text, old, true)
	case n.Raw != "":
		return n.Raw
	}
	return n.Text
}

func (l layout) spellPair(prefix string, entry tree.Entry) string {
	return prefix + spellKey(entry) + l.equals + l.spell(entry.Value, "")
}

// spellDotted gives the pairs for an entry of a dotted table, whose maps stay dotted.
func (l layout) spellDotted(prefix string, entry tree.Entry, add func(pair string)) {
	if prefix == "" || entry.Value.Kind != tree.Map || entry.Value.IsEmpty() {
		add(l.spellPair(prefix, entry))
		return
	}
	prefix += spellKey(entry) + "."
	for inner := range entry.Value.Entries() {
		l.spellDotted(prefix, inner, add)
	}
}

// needsHeader reports whether a new value is a table or an array of tables.
func needsHeader(n *tree.Node) bool {
	for _, item := range n.Items {
		if item.Kind != tree.Map {
			return false
		}
	}
	return n.Kind == tree.Map || len(n.Items) > 0
}

// spellTables gives the runs of lines for a table or an array of tables, each
// with its header, which is indented by margin.
func (l layout) spellTables(margin, name string, n *tree.Node, isItem bool, add func(lines string)) {
	for _, item := range n.Items {
		l.spellTables(margin, name, item, true, add)
	}
	if n.Kind == tree.List {
		return
	}
	var lines budget.Builder
	for entry := range n.Entries() {
		if !needsHeader(entry.Value) {
			lines.Add(l.indent, l.spellPair("", entry), "\n")
		}
	}
	if isItem {
		add(margin + "[[" + name + "]]\n" + lines.String())
	} else if lines.String() != "" || n.IsEmpty() { // else its subtables imply it
		add(margin + "[" + name + "]\n" + lines.String())
	}
	for entry := range n.Entries() {
		if needsHeader(entry.Value) {
			l.spellTables(margin, name+"."+spellKey(entry), entry.Value, false, add)
		}
	}
}
