package userdata

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/userdata/internal/jinja"
)

// confirm reads the finished document again and holds it to the merged data, since
// its header and its Jinja tags were written after the engine's own check.
func confirm(document piece, want *tree.Node) error {
	text, same := document.body, tree.Equal
	if document.kind == template {
		// Each tag gets a word of its own, since it may be a key.
		text = replaceTags(text, func(tag jinja.Tag) string { return fmt.Sprint(Unknown, "-", tag.Start, "-") })
		text, same = maskJinja(text), sameApartFromTags
	}
	file, err := open(text)
	if err == nil && len(file.Roots()) == 1 && same(file.Roots()[0], want) {
		return nil
	}
	cause := errors.New("with its header and any Jinja in place, the document would hold other data; please report it as a bug")
	return fromEngine(cause, source{at: place{"content"}})
}

// sameApartFromTags is [tree.Equal], except for the keys and scalars that only Jinja will fill.
func sameApartFromTags(have, want *tree.Node) bool {
	switch {
	case want.IsScalar():
		return tree.Equal(have, want) || have.IsScalar() && isTemplated(have.Text) && isTemplated(want.Text)
	case have.Kind != want.Kind:
		return false
	}
	return slices.EqualFunc(have.Items, want.Items, sameApartFromTags) &&
		slices.EqualFunc(fixedEntries(have), fixedEntries(want), func(h, w tree.Entry) bool {
			return h.Key == w.Key && sameApartFromTags(h.Value, w.Value)
		})
}

func fixedEntries(n *tree.Node) []tree.Entry {
	return slices.DeleteFunc(slices.Collect(n.Entries()), func(e tree.Entry) bool { return isTemplated(e.Key) })
}

// isTemplated reports text that holds a tag, or the mask of one.
func isTemplated(text string) bool { return looksLikeJinja(text) || strings.Contains(text, Unknown) }
