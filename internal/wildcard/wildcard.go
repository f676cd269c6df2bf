// Package wildcard expands patterns of paths as the C library's glob does, over any way to list a folder.
package wildcard

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// Expand returns the paths that an absolute pattern matches, in order. A wildcard matches no first dot.
// The paths are known to exist only if isListed, which says that the last step has a wildcard.
func Expand(pattern string, list func(folder string) []string) (paths []string, isListed bool) {
	paths = []string{""}
	for step := range strings.SplitSeq(strings.TrimPrefix(pattern, "/"), "/") {
		name, isLiteral := literal(step)
		var next []string
		for _, folder := range paths {
			if isLiteral {
				next = append(next, folder+"/"+name)
				continue
			}
			for _, name := range list(cmp.Or(folder, "/")) {
				if matches, _ := path.Match(strings.ReplaceAll(step, "[!", "[^"), name); matches && (name[0] != '.' || step[0] == '.') {
					next = append(next, folder+"/"+name)
				}
			}
		}
		paths, isListed = next, !isLiteral
	}
	slices.Sort(paths)
	return paths, isListed
}

// literal returns a step less its escapes, and whether it has no wildcard.
func literal(step string) (string, bool) {
	var name strings.Builder
	for at := 0; at < len(step); at++ {
		switch {
		case strings.IndexByte("*?[", step[at]) >= 0:
			return "", false
		case step[at] == '\\' && at+1 < len(step):
			at++
		}
		name.WriteByte(step[at])
	}
	return name.String(), true
}

// Quote returns the pattern that matches just this path.
func Quote(file string) string {
	return strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`).Replace(file)
}
