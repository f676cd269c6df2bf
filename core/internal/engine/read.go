package engine

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/compat"
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/merge/sections"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Data returns what each document of a file holds, in the shape of a layer.
func Data(file format.File) ([]*tree.Node, error) {
	if file.Format.Keys == nil {
		return file.Roots(), nil
	}
	keys := file.Format.Keys(file.Document, format.KeyOptions{})
	if line := keys.Unreadable(true); line > 0 {
		return nil, inContent(fault.OnLine(line, "from this line on the file cannot be read as %s; correct it, or check config_type", file.Format.Name))
	}
	return []*tree.Node{sections.Data(file.Roots()[0], keys)}, nil
}

// SameData reports whether two texts mean the same. One that cannot be read is the same as nothing.
func SameData(f format.Format, rendered, other string, withCompat bool) bool {
	meaning := func(text string) []*tree.Node {
		file, err := Open(f, text)
		switch {
		case err != nil:
			return nil
		case f.Meaning == nil:
			return file.Roots()
		}
		return f.Meaning(file.Document, withCompat)
	}
	a, b := meaning(rendered), meaning(other)
	if a == nil || b == nil {
		return false
	}
	if withCompat && compat.IsFor(f) {
		a[0], b[0] = compat.Comparable(a[0], b[0])
	}
	return slices.EqualFunc(a, b, func(a, b *tree.Node) bool { return tree.Equal(a, b) && tree.Equal(b, a) })
}
