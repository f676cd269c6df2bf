package userdata

import (
	"regexp"
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format/table"
	"github.com/inlay-config/inlay/core/internal/format/yaml"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/value"
)

var jinjaExpression = regexp.MustCompile(`\{\{.*?\}\}`)

// read returns what cloud-config text says. It refuses valid YAML that
// cloud-init would drop, in whole or in part. Its error is a *core.Error.
func read(text string) (value.Value, error) {
	if kindOf(text) == jinja {
		text = jinjaExpression.ReplaceAllString(text, "filled-at-boot")
	}
	// The core words its limits and its syntax errors best.
	if _, err := core.Render(core.Request{Format: table.Userdata, Content: text}); err != nil {
		return value.Value{}, err
	}
	root, err := parse(strings.TrimPrefix(text, byteOrderMark))
	if err != nil {
		f := fault.From(err)
		return value.Value{}, &core.Error{Argument: "content", Line: f.Line, Path: core.Path(f.Path), Message: f.Message}
	}
	return root.Value(), nil
}

func parse(text string) (*tree.Node, error) {
	document, err := yaml.Frozen.Parse(text)
	if err != nil {
		return nil, err
	}
	roots := document.Roots()
	if len(roots) > 1 {
		return nil, fault.At(nil, "cloud-init drops cloud-config that holds a second YAML document; remove the --- line, or give each as a layer")
	}
	return roots[0], checkReadable(text, document)
}
