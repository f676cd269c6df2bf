package userdata

import (
	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/internal/engine"
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/table"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/userdata/internal/lazy"
)

// As one pattern, these would take quadratic time on a line of braces.
var (
	jinjaExpression = lazy.Pattern(`\{\{.*?\}\}`)
	jinjaStatement  = lazy.Pattern(`\{%.*?%\}`)
)

// maskJinja returns a template with a plain word in the place of each tag.
func maskJinja(text string) string {
	return jinjaStatement().ReplaceAllString(jinjaExpression().ReplaceAllString(text, Unknown), Unknown)
}

// read returns what cloud-config text says. It refuses valid YAML that
// cloud-init would drop, in whole or in part. Its error is a *core.Error.
func read(text string) (*tree.Node, error) {
	if kindOf(text) == template {
		text = maskJinja(text)
	}
	file, err := open(text)
	if err == nil {
		err = checkReadable(file)
	}
	if err != nil {
		f := fault.From(err)
		return nil, &core.Error{Argument: "content", Line: f.Line, Path: core.Path(f.Path), Message: f.Error()}
	}
	return file.Roots()[0], nil
}

func open(text string) (format.File, error) {
	yaml, _ := table.Named(table.Userdata)
	return engine.Open(yaml, text)
}
