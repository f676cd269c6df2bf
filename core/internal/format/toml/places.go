package toml

import (
	"slices"
	"sort"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func (d *document) Locate(_ int, path tree.Path) int {
	n := d.root
	for _, step := range path {
		found := n
		for key, child := range d.members(n) {
			if key == step {
				found = child
				break
			}
		}
		if found == n {
			break
		}
		n = found
	}
	if n.name.End == 0 { // an item of an array
		return n.Start
	}
	return n.name.Start
}

func (d *document) Inert(near text.Spans) (found []format.Inert) {
	for _, span := range d.comments {
		if near.Touch(span) {
			found = append(found, format.Inert{Span: span})
		}
	}
	if len(found) > 0 {
		d.enclose(d.root, nil, found)
	}
	return found
}

// enclose gives the comments in a node's lines its path, and then lets its children do the same.
func (d *document) enclose(n *node, path tree.Path, comments []format.Inert) {
	span := n.Span
	if n.form == headed && len(n.pairs) > 0 {
		span.End = n.pairs[len(n.pairs)-1].End
	}
	first := sort.Search(len(comments), func(i int) bool { return comments[i].Start >= span.Start })
	if n != d.root && (n.form <= inline || n.form == headed) {
		for i := first; i < len(comments) && d.reaches(span.End, comments[i].Start); i++ {
			if len(path) > len(comments[i].Path) {
				comments[i].Path = slices.Clone(path)
			}
		}
	}
	if n.form <= inline && (first == len(comments) || comments[first].Start >= n.End) {
		return
	}
	for step, child := range d.members(n) {
		d.enclose(child, append(path, step), comments)
	}
}

// reaches reports whether a comment starts before end, or beside the value or header that ends there.
func (d *document) reaches(end, comment int) bool {
	for end < comment && strings.IndexByte(" \t,]", d.source[end]) >= 0 {
		end++
	}
	return comment <= end
}
