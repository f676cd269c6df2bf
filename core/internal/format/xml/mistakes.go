package xml

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// admit checks a key that may be new, and notes its prefix.
func (v *view) admit(key string) error {
	name := strings.TrimPrefix(key, attributeMark)
	if prefix, _, has := strings.Cut(name, ":"); has {
		v.prefixes[prefix] = true
	}
	return v.doc.checkName(name)
}

// warnOfLookalike is for a key that an element lacks, but has with the @ or without. Its program would ignore the new one.
func (v *view) warnOfLookalike(element *tree.Node, key string) {
	lookalike, wasAttribute := strings.CutPrefix(key, attributeMark)
	if !wasAttribute {
		lookalike = attributeMark + key
	}
	if had := element.Origin(); had.Get(key) == nil && had.Get(lookalike) != nil {
		v.warn(`%s is new beside %s, and an @ tells an attribute from an element; use the key that is there, if that is meant`,
			tree.Path{key}, tree.Path{lookalike})
	}
}

func (v *view) warn(message string, args ...any) {
	v.warnings = append(v.warnings, format.Warning{Text: fmt.Sprintf(message, args...)})
}

// Review adds a warning for a new name that a reader which knows namespaces would stop at.
func (v *view) Review(root *tree.Node) ([]format.Warning, error) {
	if len(v.prefixes) == 0 {
		return v.warnings, nil
	}
	had, has := prefixesIn(v.doc.parts[0].data), prefixesIn(root)
	for _, prefix := range slices.Sorted(maps.Keys(v.prefixes)) {
		_, wasUsed := had[prefix]
		if isDeclared, isUsed := has[prefix]; isUsed && !isDeclared && !wasUsed {
			v.warn(`no element declares the prefix of a new name, which most readers refuse; set "@xmlns:%s" on it or above it`, prefix)
			v.warnings[len(v.warnings)-1].ForThisFile = true
		}
	}
	return v.warnings, nil
}

// prefixesIn returns those that names use or declare, with whether any element does the latter.
func prefixesIn(root *tree.Node) map[string]bool {
	declared := map[string]bool{}
	root.Find(func(n *tree.Node) bool {
		for entry := range n.Entries() {
			prefix, rest, has := strings.Cut(strings.TrimPrefix(entry.Key, attributeMark), ":")
			if prefix == "xmlns" {
				declared[rest] = true
			} else if has && prefix != "xml" && !declared[prefix] {
				declared[prefix] = false
			}
		}
		return false
	})
	return declared
}
