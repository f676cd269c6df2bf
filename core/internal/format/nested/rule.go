package nested

import (
	"encoding/base64"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Rule is the [format.Rule] that holds each value as it is given.
type Rule struct {
	budget      *budget.Budget
	encodedTags []string
	growing     *growing
}

// NewRule returns the rule for one request. The tags mark the strings that stand for other text, and so cannot be edited inside.
func NewRule(b *budget.Budget, encodedTags ...string) Rule {
	return Rule{b, encodedTags, &growing{cuts: map[*tree.Node]*cutString{}}}
}

var errEncoded = errors.New("this string is encoded or encrypted, as its tag says, and cannot be edited inside; set it whole with $replace")

func (Rule) KeepsLists() bool { return true }

func (Rule) Route(_ *tree.Node, name string, _ format.Wish) ([]format.Route, error) {
	return []format.Route{{Name: name, ID: name}}, nil
}

func (Rule) Set(_ *tree.Node, request format.Request) (*tree.Node, error) {
	if request.Verb == format.Repeat {
		return nil, errors.New("$repeat is for INI files and the dialects; use a list here")
	}
	return request.Value, nil
}

func (r Rule) List(old *tree.Node, request format.Request) (list format.List, err error) {
	switch {
	case request.Items.Separator != "":
		return r.listInString(old, *request.Items)
	case old == nil || old.Kind == tree.Null || old.Kind == tree.List:
	case old.IsText():
		err = errors.New("a list directive needs a list, and the value here is a string; add $separator to cut it into items, or set it with $replace")
	case old.Kind == tree.Map:
		err = errors.New("a list directive needs a list, and the value here is a map; give the keys to change as a map, or set a list with $replace")
	default:
		err = errors.New("a list directive needs a list, and the value here is not one; set it with $replace")
	}
	return format.List{Held: old, Given: *request.Items, Join: func(edited *tree.Node) (*tree.Node, error) { return edited, nil }}, err
}

func (r Rule) Text(old *tree.Node, _ format.Request) (text format.Text, err error) {
	switch {
	case old == nil || old.Kind == tree.Null:
	case !old.IsText():
		err = errors.New("$as needs a string, and the value here is not one; to merge into a map or a list, leave out $as and $merge")
	case slices.Contains(r.encodedTags, old.Tag):
		err = errEncoded
	case looksBase64(old.Text):
		err = errors.New("this string looks like base64, and $as edits only plain text; set it whole, or keep it unencoded")
	default:
		text.Content = old.Text
	}
	text.Set = func(content string) (*tree.Node, error) { return withText(old, text.Content, content), nil }
	return text, err
}

// withText changes the string old, which may be absent, and keeps its style.
func withText(old *tree.Node, before, after string) *tree.Node {
	switch {
	case after == before:
		return old
	case old == nil || !old.IsText():
		return tree.NewString(after)
	}
	return old.WithText(after)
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
