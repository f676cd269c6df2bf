package nested

import (
	"slices"
	"sort"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
)

// Inert is [format.Document.Inert] for a document with these comments. Each gets the path of the innermost
// statement that it stands in or beside. Reach takes a statement's end, and passes what stands beside it.
func Inert(doc format.Document, comments []text.Span, near text.Spans, reach func(end int) int) (found []format.Inert) {
	for _, span := range comments {
		if near.Touch(span) {
			found = append(found, format.Inert{Span: span})
		}
	}
	if len(found) == 0 {
		return nil
	}
	doc.Statements(near, func(s format.Statement) {
		first, end := sort.Search(len(found), func(i int) bool { return found[i].Start >= s.Start }), reach(s.End)
		for i := first; i < len(found) && found[i].Start <= end; i++ {
			if len(s.Path) > len(found[i].Path) {
				found[i].Path = slices.Clone(s.Path)
			}
		}
	})
	return found
}
