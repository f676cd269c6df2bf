package userdata

import (
	"fmt"
	"slices"

	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/userdata/internal/cloudconfig"
	"github.com/inlay-config/inlay/core/value"
)

// warnOfConfig points at the likely mistakes in a document, each in the source that made it.
func warnOfConfig(document *tree.Node, sources []source, request Request, warn *warnings) {
	options := cloudconfig.Options{Partial: request.Partial, OwnSchema: request.Schema.Kind() != value.KindNull}
	findings := cloudconfig.Check(document, options)
	for _, finding := range findings {
		at := blame(finding.Path, document, sources)
		if finding.NullKey && !sources[0].at.holds(at) { // only what merges into the first can skip its nulls
			finding.Message += ", or set ignore_nulls"
		}
		warn.record(finding.Advisory, at, "%s", finding.Message)
	}
	if len(findings) == cloudconfig.MaxFindings {
		(*warn)[len(*warn)-1].Message += fmt.Sprintf(" (only the first %d mistakes are shown)", len(findings))
	}
	warnOfWrittenScripts(document, sources, warn)
	if !request.mayBeTemplate() {
		warnOfUnfilled(document, sources, request, warn)
	}
}

// blame finds the source that a path of the document came from: the one that has the
// longest start of that path, and of several the last.
func blame(path tree.Path, document *tree.Node, sources []source) place {
	best := sources[0]
	var reached tree.Path
	for _, s := range sources {
		own := follow(path, document, s.root)
		if s.at.argument() == "files" && len(own) < 2 { // it has no such file
			continue
		}
		if len(own) >= max(len(reached), 1) {
			best, reached = s, own
		}
	}
	return best.place(slices.Concat(reached, path[len(reached):]))
}

// follow returns as much of the path as a source has, with the source's own indexes.
func follow(path tree.Path, merged, own *tree.Node) tree.Path {
	var reached tree.Path
	for _, step := range path {
		if index, isIndex := step.(int); isIndex {
			merged = merged.Items[index]
			items := itemsAdded(own)
			// Of equal items, prefer the one that has kept its place.
			if index >= len(items) || !isSameItem(items[index], merged) {
				index = slices.IndexFunc(items, func(item *tree.Node) bool { return isSameItem(item, merged) })
			}
			if index < 0 {
				break
			}
			own, step = items[index], index
		} else {
			merged, own = merged.Get(fmt.Sprint(step)), own.Get(fmt.Sprint(step))
		}
		if own == nil {
			break
		}
		reached = append(reached, step)
	}
	return reached
}

func isSameItem(own, merged *tree.Node) bool {
	for _, key := range []string{"path", "name"} {
		if name := field(merged, key); name.Kind == tree.String {
			return field(own, key).Text == name.Text
		}
	}
	return tree.Equal(own, merged)
}

// place returns where a path of the source is among the arguments.
func (s source) place(path tree.Path) place {
	if s.at.argument() == "files" && len(path) > 1 {
		files := field(s.root, "write_files").Items
		if index, isIndex := path[1].(int); isIndex && index < len(files) {
			return s.at.with(field(files[index], "path").Text).with(path[2:]...)
		}
	}
	return s.at.with(path...)
}
