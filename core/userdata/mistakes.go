package userdata

import (
	"fmt"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/userdata/internal/cloudconfig"
	"github.com/inlay-config/inlay/core/userdata/internal/shell"
	"github.com/inlay-config/inlay/core/value"
)

// warnOfConfig points at the likely mistakes in a document, each in the source that made it.
func warnOfConfig(document *tree.Node, sources []source, request Request, warn *warnings) {
	options := cloudconfig.Options{Partial: request.Partial, OwnSchema: request.Schema.Kind() != value.KindNull}
	findings := cloudconfig.Check(document, options)
	for _, finding := range findings {
		warn.add(blame(finding.Path, document, sources), "%s", finding.Message)
	}
	if len(findings) == cloudconfig.MaxFindings {
		(*warn)[len(*warn)-1].Message += fmt.Sprintf(" (only the first %d mistakes are shown)", len(findings))
	}
	if !request.mayBeTemplate() {
		warnOfUnfilled(document, sources, request, warn)
	}
}

// blame returns the place of a path of the document in the last source that has
// the most of it.
func blame(path tree.Path, document *tree.Node, sources []source) place {
	var best source
	var reached tree.Path
	for _, s := range sources {
		if own := follow(path, document, s.root); len(own) > len(reached) || (len(own) == len(reached) && len(own) > 0) || best.at == nil {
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
		} else if merged, own = merged.Get(fmt.Sprint(step)), own.Get(fmt.Sprint(step)); own == nil {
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

const bashRemedy = "; start the script with #!/bin/bash"

// warnOfShell points at what would stop a part that is a script or a boothook.
func warnOfShell(body string, onLine func(int) string, warn *warnings) {
	if windowsScript().MatchString(body) {
		return
	}
	// The headers above the #! line are comments to the shell.
	script := body
	for kindOf(script) == template || kindOf(script) == boothook {
		_, script, _ = strings.Cut(fromHeader(script), "\n")
	}
	own, found := shebangOf(script)
	if !found {
		own.program = "sh"
	}
	if fault, found := shell.Check(asLines(body), own.program); found {
		warn.addAt(onLine(fault.Line), shellMessage(fault))
	}
}

// warnOfScript points at what would stop the joined script.
func warnOfScript(fragments []string, chosen shebang, warn *warnings) {
	var joined strings.Builder
	firstLines, line := make([]int, len(fragments)), 1
	for i, fragment := range fragments {
		firstLines[i] = line
		if !isBlank(fragment) {
			fragment = asLines(fragment)
			joined.WriteString(fragment)
			line += strings.Count(fragment, "\n")
		}
	}
	fault, found := shell.Check(joined.String(), chosen.program)
	if !found {
		return
	}
	// An unknown fragment may yet close what is open, or name another shell.
	if unknown := slices.Index(fragments, Unknown); unknown >= 0 {
		if fault.Syntax || !slices.ContainsFunc(fragments[:unknown], func(f string) bool { return kindOf(f) == shellScript }) {
			return
		}
	}
	after, _ := slices.BinarySearch(firstLines, min(fault.Line, line-1)+1)
	warn.addAt(fmt.Sprintf("%s, line %d", place{"script", after - 1}, fault.Line-firstLines[after-1]+1), shellMessage(fault))
}

func shellMessage(fault shell.Fault) string {
	if fault.Syntax {
		return fault.Message
	}
	return fault.Message + bashRemedy
}
