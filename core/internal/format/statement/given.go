package statement

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// Given is the items that a layer names for one key. What it works out about them
// serves each of the key's lines, so that many items and many lines do not cost their product.
type Given struct {
	Items []*tree.Node
	// These are made on demand. The phrases are by the quote that they stand in.
	texts   map[string]bool
	phrases map[string]phrases
}

// phrases are the spellings of the items that have several words, and their lengths in order.
type phrases struct {
	spellings map[string]bool
	lengths   []int
}

func (g *Given) has(text string) bool {
	if g.texts == nil {
		g.texts = TextsOf(g.Items)
	}
	return g.texts[text]
}

func (g *Given) phrasesIn(l *list) phrases {
	found, known := g.phrases[l.quote]
	if known || len(g.Items) == 0 {
		return found
	}
	found.spellings = map[string]bool{}
	for _, item := range g.Items {
		if phrase, fits := l.spellItem(l.quote, item); fits && strings.ContainsAny(phrase, " \t") {
			found.spellings[phrase], found.lengths = true, append(found.lengths, len(phrase))
		}
	}
	slices.Sort(found.lengths)
	found.lengths = slices.Compact(found.lengths)
	if g.phrases == nil {
		g.phrases = map[string]phrases{}
	}
	g.phrases[l.quote] = found
	return found
}
