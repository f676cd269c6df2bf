package merge

import (
	"encoding/base64"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// Embedding is the directive $as: a layer for the document that a string holds.
type Embedding struct {
	Format string
	Layer  *tree.Node
}

// Embedded is a string's document once a layer is merged into it.
type Embedded struct {
	Text     string
	Changes  []Change
	Warnings []string
}

// IsEmbedding reports whether a part of a layer is $as with its $merge. The layer
// in it follows the rules of another format.
func IsEmbedding(n *tree.Node) bool {
	name := n.Get("$as")
	return name != nil && name.Kind != tree.Null && n.Get("$merge") != nil
}

func (m *Merger) compileEmbedding(n *tree.Node) (*Patch, error) {
	for entry := range n.Entries() {
		if entry.Key != "$as" && entry.Key != "$merge" && !m.skips(entry.Value) {
			return nil, m.Refuse("$as combines only with $merge; move %s into that, or into a layer of its own", tree.Path{entry.Key})
		}
	}
	name, err := m.word(tree.Entry{Key: "$as", Value: n.Get("$as")})
	if err != nil {
		return nil, err
	}
	layer := n.Get("$merge")
	if layer.IsScalar() && layer.Kind != tree.Null && !layer.IsText() {
		return nil, m.Refuse("beside $as, $merge takes a map, a list, or text in that format")
	}
	m.looks = true
	return &Patch{Operation: Embed, Embedding: &Embedding{name, layer}}, nil
}

func (m *Merger) embed(old *tree.Node, e *Embedding) (*tree.Node, error) {
	before := ""
	switch {
	case old == nil || old.Kind == tree.Null:
	case !old.IsText():
		return nil, m.Refuse("$as needs a string, and the value here is not one; to merge into a map or a list, leave out $as and $merge")
	case isEncoded(old):
		return nil, m.refuseEncoded()
	case looksBase64(old.Text):
		return nil, m.Refuse("this string looks like base64, and $as edits only plain text; set it whole, or keep it unencoded")
	default:
		before = old.Text
	}
	after, err := m.EditEmbedded(before, e)
	if err != nil {
		return nil, err
	}
	return m.setText(old, before, after), nil
}

// EditEmbedded returns a text with the layer merged into its document. The
// changes inside it are listed in the place of the next [Merger.Set].
func (m *Merger) EditEmbedded(text string, e *Embedding) (string, error) {
	edited, err := m.Embed(text, e, m.Path())
	if err != nil {
		return "", err
	}
	for _, warning := range edited.Warnings {
		m.Warn("inside it, %s", warning)
	}
	if edited.Text != text {
		m.inside = edited.Changes
	}
	return edited.Text, nil
}

// isEncoded reports whether a string's tag says that it stands for other text.
func isEncoded(n *tree.Node) bool {
	return slices.Contains([]string{"!!binary", "!vault", "!vault-encrypted"}, n.Tag)
}

// looksBase64 reports whether a string is a text or a gzip file in base64, as Secrets
// and write_files hold. Key/value formats would take it for a key, and add lines to it.
func looksBase64(s string) bool {
	const shortest, gzipMagic = 4, "\x1f\x8b\x08"
	decoded, err := base64.StdEncoding.DecodeString(s)
	if err != nil || len(decoded) < shortest {
		return false
	}
	text := string(decoded)
	isText := !strings.ContainsFunc(text, func(r rune) bool { return r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r) })
	return strings.HasPrefix(text, gzipMagic) || isText && strings.ContainsAny(text, "=: \n")
}

func (m *Merger) refuseEncoded() error {
	return m.Refuse("this string is encoded or encrypted, as its tag says, and cannot be edited inside; set it whole with $replace")
}

// setText changes the string old, which may be absent, and keeps its style.
func (m *Merger) setText(old *tree.Node, before, after string) *tree.Node {
	switch {
	case after == before:
		return old
	case old == nil || !old.IsText():
		return m.Set(old, tree.NewString(after))
	}
	return m.Set(old, old.WithText(after))
}
