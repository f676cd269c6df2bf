package run

import (
	"path/filepath"
	"strings"

	"github.com/inlay-config/inlay/core"
)

// The files that one document includes are read only for a warning, so what is
// beyond these limits is left out.
const (
	maxIncludedFiles = 1000
	maxIncludedBytes = 4 << 20
)

// included returns the function that finds the files which the file at path includes.
// read is [safefile.Read] or [safefile.Batch.Read].
func included[Info any](path string, read func(path string, limit int64) (string, Info, error)) func(string) []core.Included {
	filesLeft, bytesLeft := maxIncludedFiles, maxIncludedBytes
	return func(pattern string) (files []core.Included) {
		if filesLeft <= 0 {
			return nil
		}
		filesLeft-- // a search counts too
		if !filepath.IsAbs(pattern) {
			literal := strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`)
			pattern = filepath.Join(literal.Replace(filepath.Dir(path)), pattern)
		}
		names, _ := filepath.Glob(pattern)
		for _, name := range names {
			// Unlike Go's wildcards, the C library's do not match a first dot.
			if filesLeft <= 0 || isHidden(name) && !isHidden(pattern) {
				continue
			}
			filesLeft--
			if content, _, err := read(name, int64(bytesLeft)); err == nil {
				bytesLeft -= len(content)
				files = append(files, core.Included{Name: name, Content: content})
			}
		}
		return files
	}
}

func isHidden(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }
