package yaml

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
)

// layout is how a file indents, in columns.
type layout struct {
	step int // of a map below a key
	dash int // of a list below a key
	item int // from a dash to its item
}

const unknown = -1

// fileLayout returns the first indentation of each sort that the file shows.
func fileLayout(source text.Source, roots []*node) layout {
	found := layout{unknown, unknown, unknown}
	var search func(n *node)
	search = func(n *node) {
		for _, m := range n.members {
			if !n.isBlockCollection() || min(found.step, found.dash, found.item) != unknown {
				return
			}
			found = found.or(memberLayout(source, n, m))
			search(m.value)
		}
	}
	for _, root := range roots {
		search(root)
	}
	if found.step == unknown {
		found.step = max(found.dash, 2)
	}
	return found.or(layout{dash: found.step, item: 2})
}

// near returns the layout that n's own members show, the last first, and l for the rest.
func (l layout) near(source text.Source, n *node) layout {
	if n.isBlockCollection() {
		for _, m := range n.members {
			l = memberLayout(source, n, m).or(l)
		}
	}
	return l
}

// memberLayout returns what one member of n tells about the layout.
func memberLayout(source text.Source, n *node, m member) layout {
	l, value := layout{unknown, unknown, unknown}, m.value
	switch {
	case m.key == nil:
		if value.form != empty && strings.Trim(source.Slice(text.Span{Start: m.mark, End: value.Start}), " ") == "" {
			l.item = value.Start - m.start
		}
	case value.form == blockMap && source.StartsLine(value.Start):
		l.step = value.indent - n.indent
	case value.form == blockList && source.StartsLine(value.Start):
		l.dash = value.indent - n.indent
	}
	return l
}

func (l layout) or(other layout) layout {
	pick := func(own, fallback int) int {
		if own == unknown {
			return fallback
		}
		return own
	}
	return layout{pick(l.step, other.step), pick(l.dash, other.dash), pick(l.item, other.item)}
}
