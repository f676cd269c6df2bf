package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	link    = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notSlug = regexp.MustCompile(`[^a-z0-9_ -]`)
)

func TestLinks(t *testing.T) {
	readmes, _ := filepath.Glob("../examples/*/README.md")
	for _, page := range append(append(pages(), readmes...), "../examples/README.md") {
		for _, found := range link.FindAllStringSubmatch(read(t, page), -1) {
			target := filepath.Join(filepath.Dir(page), found[1])
			if found[1] == "" {
				target = page
			}
			if _, err := os.Stat(target); err != nil || found[2] != "" && !hasHeading(read(t, target), found[2]) {
				t.Errorf("%s: the link %s leads nowhere", page, found[0])
			}
		}
	}
}

func hasHeading(text, slug string) bool {
	for _, found := range heading.FindAllStringSubmatch(text, -1) {
		if strings.ReplaceAll(notSlug.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-") == slug {
			return true
		}
	}
	return false
}
