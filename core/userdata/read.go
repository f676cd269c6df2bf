package userdata

import (
	"regexp"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// As one pattern, these would take quadratic time on a line of braces.
var (
	jinjaExpression = regexp.MustCompile(`\{\{.*?\}\}`)
	jinjaStatement  = regexp.MustCompile(`\{%.*?%\}`)
)

// maskJinja returns a template with a plain word in the place of each tag.
func maskJinja(text string) string {
	return jinjaStatement.ReplaceAllString(jinjaExpression.ReplaceAllString(text, Unknown), Unknown)
}

// read returns what cloud-config text says. It refuses valid YAML that
// cloud-init would drop, in whole or in part.
func read(text string) (*tree.Node, error) {
	if kindOf(text) == template {
		text = maskJinja(text)
	}
	file, err := open(text)
	if err == nil {
		err = checkReadable(file)
	}
	if err != nil {
		return nil, err
	}
	return file.Roots()[0], nil
}
