package merge

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/tree"
)

const noBreakSpace = "\u00a0"

// warnOfWipe is for a value that a map replaces, where the layer was likely meant to reach into it.
func (m *Merger) warnOfWipe(old *tree.Node) {
	switch {
	case old == nil || m.Wipes:
	case len(old.Items) > 0:
		m.warn(`a map replaces this list and all its items; to change some, use $by with $merge ($by: "=" for NAME=value), ` +
			"or $replace if the list should go")
	case old.IsText() && old.Style == tree.Bare && strings.Contains(old.Text, ":"+noBreakSpace):
		m.warn("a map replaces this string, which would be a map but for a no-break space after a colon; retype that space in the file")
	case old.IsText() && (strings.Contains(old.Text, "\n") || strings.HasPrefix(old.Text, `{"`)):
		m.warn("a map replaces this text and all that it holds; to change the document in it, use $as with $merge, or $replace if the text should go")
	}
}

// warnOfNoBreakSpace is for a new key that looks the same as one that the map has.
func (m *Merger) warnOfNoBreakSpace(holder *tree.Node, key string) {
	plain := strings.TrimSpace(strings.ReplaceAll(key, noBreakSpace, " "))
	lookalikes := []string{key + noBreakSpace, noBreakSpace + key, strings.ReplaceAll(key, " ", noBreakSpace)}
	if strings.Contains(key, noBreakSpace) {
		lookalikes = append(lookalikes, plain)
	}
	for _, lookalike := range lookalikes {
		if holder.Get(lookalike) != nil {
			m.warn("this new key differs from one beside it only by a no-break space, as pasted text often has; retype that key")
			return
		}
	}
}

// mayPair reports whether two items look like a long flag and its value, as in [--port, "80"].
func mayPair(flag, next *tree.Node) bool {
	return len(flag.Text) > len("--") && strings.HasPrefix(flag.Text, "--") && isBareFlag(flag) && next.IsScalar() && !isFlag(next)
}

func isFlag(item *tree.Node) bool { return strings.HasPrefix(item.Text, "-") }

func isBareFlag(item *tree.Node) bool { return isFlag(item) && !strings.Contains(item.Text, nameEnd) }

// warnOfStrayValue is for a flag that gains a value while its old one stays behind.
func (m *Merger) warnOfStrayValue(flag, next, merged *tree.Node) {
	if isBareFlag(flag) && strings.Contains(merged.Text, nameEnd) && !isFlag(next) {
		m.warn("a flag that had no = is given one, and the item after it stays; if that is its old value, add it to $remove")
	}
}

// warnOfPartedValue is for a flag and its value that $merge gave as two items, and that did not end up together.
func (m *Merger) warnOfPartedValue(items, given []*tree.Node) {
	parted := map[[2]string]bool{}
	for i := 1; i < len(given); i++ {
		if mayPair(given[i-1], given[i]) {
			parted[[2]string{given[i-1].Text, given[i].Text}] = true
		}
	}
	for i := 1; i < len(items) && len(parted) > 0; i++ {
		delete(parted, [2]string{items[i-1].Text, items[i].Text})
	}
	if len(parted) > 0 {
		m.warn("an item that follows a flag in $merge does not follow it in the result; if it is that flag's value, " +
			"write the two as one item with =, or set the whole list")
	}
}

// warnOfRemoval is for a $remove by name that takes more or less than it seems to.
func (m *Merger) warnOfRemoval(items, removed []*tree.Node) {
	whole := map[string]bool{}
	for _, item := range removed {
		whole[item.Text] = true
	}
	goes, takesOther, leavesValue := namedAmong(removed), false, false
	for i, item := range items {
		if goes(item) {
			takesOther = takesOther || !whole[item.Text] && !whole[nameOf(item)]
			leavesValue = leavesValue || i+1 < len(items) && mayPair(item, items[i+1]) && !goes(items[i+1])
		}
	}
	if takesOther {
		m.warn(`beside $by: "=", $remove goes by name, so an item with another value went; ` +
			"give the name alone, or remove one exact item in a layer without $by")
	}
	if leavesValue {
		m.warn("a flag that has no = is removed, and the item after it stays; if that is its value, add it to $remove")
	}
}
