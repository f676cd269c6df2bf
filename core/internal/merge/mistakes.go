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
		m.Warn(`a map replaces this list and all its items; to change some, use $by with $merge ($by: "=" for NAME=value), ` +
			"or $replace if the list should go")
	case old.IsText() && old.Style == tree.Bare && strings.Contains(old.Text, ":"+noBreakSpace):
		m.Warn("a map replaces this string, which would be a map but for a no-break space after a colon; retype that space in the file")
	case old.IsText() && strings.Contains(old.Text, "\n"):
		m.Warn("a map replaces this text and all its lines; to change the document in it, use $as with $merge, or $replace if the text should go")
	}
}

// warnOfTwin is for a new key that looks the same as one that the map has.
func (m *Merger) warnOfTwin(holder *tree.Node, key string) {
	plain := strings.TrimSpace(strings.ReplaceAll(key, noBreakSpace, " "))
	twins := []string{key + noBreakSpace, noBreakSpace + key, strings.ReplaceAll(key, " ", noBreakSpace)}
	if strings.Contains(key, noBreakSpace) {
		twins = append(twins, plain)
	}
	for _, twin := range twins {
		if holder.Get(twin) != nil {
			m.Warn("this new key differs from one beside it only by a no-break space, as pasted text often has; retype that key")
			return
		}
	}
}

// warnOfStrayValue is for a flag that gains a value while its old one stays behind, as in [--port, "80"].
func (m *Merger) warnOfStrayValue(flag, next, merged *tree.Node) {
	isFlag := func(item *tree.Node) bool { return strings.HasPrefix(item.Text, "-") }
	if isFlag(flag) && !strings.Contains(flag.Text, nameEnd) && strings.Contains(merged.Text, nameEnd) && !isFlag(next) {
		m.Warn("a flag that had no = is given one, and the item after it stays; if that is its old value, add it to $remove")
	}
}
