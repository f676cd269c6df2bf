package statement

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// jointRule is the [format.Rule] for the keys whose names have one start. See [Rules.Joint].
type jointRule struct {
	*mapRule
	prefix string
}

// cutJoint returns the name of a list, given that of the key which holds its items.
func (d *Dialect) cutJoint(name string) (list string, holdsItems bool) {
	if d.Rules.Joint == "" {
		return name, false
	}
	return strings.CutSuffix(name, d.Rules.Joint)
}

func (r jointRule) Route(holder *tree.Node, name string, wish format.Wish) ([]format.Route, error) {
	joint, whole := r.doc.Rules.Joint, r.prefix+name
	key := r.doc.Key("", whole)
	value, items := holder.Get(key.ID), holder.Get(key.ID+joint)
	switch {
	case wish.Verb == format.MergeMap:
		return []format.Route{{Name: name, Kind: format.ToHolder, Rule: jointRule{r.mapRule, whole + joint}}}, nil
	case wish.Sample.Is(tree.Map):
		return nil, errors.New("a block here only starts the names of its keys; set them one by one")
	case r.removes(wish):
		routes := r.toNamed(holder, name, whole, "", wish)
		for _, entry := range r.keysBelow(holder)[key.ID] {
			routes = append(routes, r.toNamed(holder, name, entry.Raw, "", wish)...)
		}
		return routes, nil
	case key.Repeats == AddsUp, value != nil && wish.Verb == format.SetIfAbsent:
	case givesItems(wish) && value != nil && !IsEmpty(value.Items[len(value.Items)-1]):
		return nil, errors.New("the file gives this key one value, which its program takes in place of a list; edit that with $separator, or $delete it first")
	case givesItems(wish), value == nil && items != nil:
		whole += joint
	}
	return r.toNamed(holder, name, whole, "", wish), nil
}

func givesItems(wish format.Wish) bool {
	if wish.Verb == format.EditList {
		return wish.Items.Separator == ""
	}
	return wish.Value.Is(tree.List) && wish.Value.Style != tree.Repeated
}

// keysBelow returns the keys of the file by each start of their IDs that a joint follows.
func (r *mapRule) keysBelow(root *tree.Node) map[string][]tree.Entry {
	if r.below == nil {
		r.below = map[string][]tree.Entry{}
		for entry := range root.Entries() {
			for _, start := range r.doc.StartsOf(entry.Key) {
				r.below[start] = append(r.below[start], entry)
			}
		}
	}
	return r.below
}

// StartsOf returns each start of a key's ID that a joint follows, the longest first.
func (d *Dialect) StartsOf(id string) (starts []string) {
	for d.Rules.Joint != "" {
		end := strings.LastIndex(id, d.Rules.Joint)
		if end < 0 {
			break
		}
		id = id[:end]
		starts = append(starts, id)
	}
	return starts
}

// lessPrefix returns the name of one of a piece's keys as it is written there, whatever the letter case of its start.
func (p *piece) lessPrefix(name string) string {
	for range p.prefix {
		_, size := utf8.DecodeRuneInString(name)
		name = name[size:]
	}
	return name
}
