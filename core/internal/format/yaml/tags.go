package yaml

import (
	"encoding/base64"
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// coreTags are the tags that only state a kind.
var coreTags = map[string]tree.Kind{
	"!!null": tree.Null, "!!bool": tree.Bool, "!!int": tree.Int, "!!float": tree.Float,
	"!!str": tree.String, "!!seq": tree.List, "!!map": tree.Map,
}

// readAs returns what a scalar is under a core tag for a kind, or Opaque if readers differ.
func readAs(kind tree.Kind, content string) (tree.Kind, string) {
	read := &tree.Node{}
	read.Kind, read.Text = resolve(content)
	v11, v12 := read.Readings()
	if v12.Kind == tree.String {
		v12 = v11
	} else if v11.Kind == tree.String {
		v11 = v12
	}
	switch {
	case !tree.Equal(v11, v12):
	case v11.Kind == kind:
		return kind, v11.Text
	case v11.Kind == tree.Int && kind == tree.Float:
		return kind, v11.Text + ".0"
	}
	return tree.Opaque, content
}

// tagFor returns the tag that a node has once it holds want. The old one stays,
// unless it names a type that want is not of.
func (e *editor) tagFor(n *node, want *tree.Node) string {
	tag := e.Slice(n.tag)
	standard := tag
	if name, verbatim := strings.CutPrefix(tag, "!<tag:yaml.org,2002:"); verbatim {
		standard = "!!" + strings.TrimSuffix(name, ">")
	}
	fits := true
	switch kind, isCore := coreTags[standard]; {
	case want.Tag != "" || want.Untagged:
		return want.Tag
	case isCore:
		fits = kind == want.Kind
	case standard == "!!binary":
		_, err := base64.StdEncoding.DecodeString(want.Text)
		fits = want.Kind == tree.String && err == nil
	case standard == "!!timestamp":
		fits = anyTime().MatchString(want.Text)
	case strings.HasPrefix(standard, "!!") || tag == "!":
		fits = n.data.Kind == want.Kind && tag != "!"
	}
	if !fits {
		return ""
	}
	return tag
}

// retag gives a node that stays in its place the tag for want.
func (e *editor) retag(n *node, want *tree.Node) {
	switch tag := e.tagFor(n, want); {
	case tag == e.Slice(n.tag):
	case tag == "" && n.form == empty:
		e.Delete(n.tag)
	case tag == "":
		e.Delete(text.Span{Start: n.tag.Start, End: e.SkipBlanks(n.tag.End)})
	case n.tag.End > 0:
		e.Replace(n.tag, tag)
	case n.form == empty:
		e.Insert(n.Start, " "+tag)
	default:
		e.Insert(n.Start, tag+" ")
	}
}
