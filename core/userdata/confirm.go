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
		text, same = maskJinja(maskTags(text)), sameApartFromTags
	}
	file, err := open(text)
	if err == nil && len(file.Roots()) == 1 && same(file.Roots()[0], want) {
		return nil
	}
	cause := errors.New("with its header and any Jinja in place, the document would hold other data; please report it as a bug")
	return fromEngine(cause, source{at: place{"content"}})
}

// maskTags puts a word of its own in the place of each tag, as Jinja finds them.
func maskTags(template string) string {
	tags, _ := jinja.Tags(template)
	var out strings.Builder
	end := 0
	for i, tag := range tags {
		fmt.Fprintf(&out, "%s%s-%d-", template[end:tag.Start], Unknown, i)
		end = tag.End
	}
	return out.String() + template[end:]
}

// sameApartFromTags is [tree.Equal], except for the keys and scalars that only Jinja will settle.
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
