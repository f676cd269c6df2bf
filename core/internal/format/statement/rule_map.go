package statement

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// mapRule is the [format.Rule] for the keys of one scope.
type mapRule struct {
	*View
	// block is the scope's ID, and label the heading that the layer named it by.
	block, label string
	isTop        bool
	// blocks are those around the scope's keys, the outermost first.
	blocks []*Header
	// isFallback is set under $default, and isApart in a block that is [Distinct] or [Mirrored].
	isFallback, isApart bool
	// outer is the rule of the scope around this one, and outerData what that holds.
	outer     *mapRule
	outerData *tree.Node
	// inAnySection is made on demand. It holds the IDs of all keys, as the layer found the file.
	inAnySection map[string][]int
	// So are these. See [mapRule.keysBelow] and [mapRule.conditionsIn].
	below      map[string][]tree.Entry
	conditions map[*tree.Node]map[string][]string
}

var errNoMap = errors.New("a section is a map of keys")

func (*mapRule) KeepsLists() bool { return false }

func (*mapRule) List(*tree.Node, format.Request) (format.List, error) { return format.List{}, errNoMap }
func (*mapRule) Text(*tree.Node, format.Request) (format.Text, error) { return format.Text{}, errNoMap }

func (r *mapRule) Set(_ *tree.Node, request format.Request) (*tree.Node, error) {
	switch {
	case !request.Value.Is(tree.Map):
		return nil, errors.New("a list of sections holds only maps")
	case request.Verb == format.MergeMap:
		return request.Value, nil
	case request.Verb == format.Find:
		return request.Merge.Build(request.Value, format.Find, r)
	}
	return request.Merge.Build(request.Value, format.Replace, r)
}

func (r *mapRule) Route(holder *tree.Node, name string, wish format.Wish) ([]format.Route, error) {
	if _, clashes := blockID(name); clashes && r.doc.Rules.Block != nil {
		return nil, r.doc.nameError(name)
	}
	if r.doc.Rules.Joint != "" {
		return jointRule{mapRule: r}.Route(holder, name, wish)
	}
	inside, err := r.intoConditions(holder, name, wish)
	if err != nil || inside != nil && !r.removes(wish) {
		return inside, err
	}
	routes, err := r.routeHere(holder, name, wish)
	return append(routes, inside...), err
}

// routeHere is Route among the scope's own keys and blocks.
func (r *mapRule) routeHere(holder *tree.Node, name string, wish format.Wish) ([]format.Route, error) {
	if err := r.refuseUnknownDirective(name, wish); err != nil {
		return nil, err
	}
	if r.doc.Key(r.block, name).Naming != nil && wish.Verb == format.MergeMap {
		return []format.Route{{Name: name, Kind: format.ToHolder, Rule: byWordRule{r, name}}}, nil
	}
	if !r.isTop && !r.doc.HasClosers() {
		if wish.Verb == format.MergeMap && !wish.Value.IsEmpty() {
			return nil, errNested
		}
		return r.toKey(holder, name, wish), nil
	}
	block := r.doc.block(name)
	hasKey, hasBlock := r.hasKey(holder, name), block.Repeats != Label && holder.Get(blockKey(block.ID)) != nil
	// Where the layer's shape could be either, it is for the block if that exists.
	isForBlock := wish.Sample.Is(tree.Map) || wish.Sample == nil && hasBlock && !hasKey
	if r.doc.HasClosers() && wish.Verb == format.MergeMap && wish.Value.Is(tree.Map) && wish.Value.IsEmpty() && !hasBlock {
		if keyword, _ := r.doc.cutName(r.block, name); r.hasKey(holder, keyword) || r.isListed(name) {
			return nil, nil // an empty map changes no value
		}
	}
	switch {
	case wish.Verb == format.Set && wish.Value.Kind == tree.Null && hasBlock && !hasKey:
		return nil, errors.New("null does not remove a section; use $delete, or ignore_nulls to skip it")
	case wish.Verb == format.Remove && hasBlock && hasKey:
		return nil, errors.New("this names both a section and a top-level key; remove the section with $replace: [] first")
	case isForBlock && !hasBlock && r.isListed(name):
		return nil, errors.New("this directive takes a value, and opens no block; give a string or a list")
	case isForBlock && block.Repeats != Label:
		return r.toBlock(holder, name, wish, format.ToKey), nil
	case isForBlock && wish.Verb != format.MergeMap:
		return nil, errors.New("this section is only a label, and its keys count for the whole file; set or delete them one by one")
	case isForBlock:
		return []format.Route{{Name: name, Kind: format.ToHolder, Rule: &mapRule{View: r.View, block: r.block, label: name}}}, nil
	case r.homeOf(holder, name) != "":
		return r.toBlock(holder, r.home(), wish, format.ToParent), nil
	case r.isTop && r.doc.Rules.NeedsSection && !hasKey && r.home() == "":
		return nil, r.refuseHomeless(holder, name, wish)
	case r.home() != "" && r.removes(wish):
		return append(r.toKey(holder, name, wish), r.toBlock(holder, r.home(), wish, format.ToParent)...), nil
	}
	return r.toKey(holder, name, wish), nil
}

// isListed reports whether a name is that of a directive which the facts know, in a program that has others too.
func (r *mapRule) isListed(name string) bool {
	keyword, _ := r.doc.cutName(r.block, name)
	return r.doc.Rules.Keys.Usual.IsUnlisted && !strings.ContainsAny(keyword, " \t") && !r.doc.Key(r.block, keyword).IsUnlisted
}

// refuseUnknownDirective names a key such as $max, in a map that cannot be a block.
func (r *mapRule) refuseUnknownDirective(name string, wish format.Wish) error {
	if wish.Verb != format.MergeMap || wish.Value == nil {
		return nil
	}
	for entry := range wish.Value.Entries() {
		if !strings.HasPrefix(entry.Key, "$") || entry.Key == tree.RawKey {
			continue
		}
		if _, err := r.doc.spellHeader(name); err != nil || !r.isTop && !r.doc.HasClosers() {
			return fmt.Errorf("%s is no directive, and a value here cannot be a map; give a value, or a directive such as $append", tree.Path{entry.Key})
		}
	}
	return nil
}

func (r *mapRule) toKey(holder *tree.Node, name string, wish format.Wish) []format.Route {
	keyword, word := r.doc.cutName(r.block, name)
	return r.toNamed(holder, name, keyword, word, wish)
}

// toNamed leads to a key, or to those of its lines that have a naming word.
func (r *mapRule) toNamed(holder *tree.Node, name, keyword, word string, wish format.Wish) []format.Route {
	s := r.setting(r.block, keyword)
	s.holder, s.in, s.isFallback = holder, r, r.isFallback || wish.Verb == format.SetIfAbsent
	route := format.Route{Name: name, ID: s.ID, Raw: keyword, Rule: s, Note: tree.Note{Label: r.label}}
	if word != "" {
		named := s.named(word, wish)
		route.Rule, route.Part = named.rest, named
	}
	return []format.Route{route}
}

func (r *mapRule) toBlock(holder *tree.Node, name string, wish format.Wish, kind format.RouteKind) []format.Route {
	block := r.doc.block(name)
	each := &mapRule{View: r.View, block: block.ID, outer: r, outerData: holder}
	each.blocks = append(slices.Clip(r.blocks), &Header{Block: block, Name: name})
	each.isFallback, each.isApart = r.isFallback || wish.Verb == format.SetIfAbsent, r.isApart || block.Repeats.IsApart()
	rule := &repeatsRule{repeats: block.Repeats, each: each}
	if block.Repeats == Siblings {
		rule.aliases = each.aliases
	}
	return []format.Route{{Name: name, ID: blockKey(block.ID), Raw: name, Rule: rule, Kind: kind}}
}

// aliases returns each line of a key, and each name in it: any word of a list, or else the first.
func (r *mapRule) aliases(block *tree.Node, id string) (all []*tree.Node) {
	if _, isBlock := blockID(id); isBlock {
		return nil
	}
	key := r.setting(r.block, id)
	for _, line := range block.Get(id).Items {
		names := []*tree.Node{line}
		if key.Separator != "" {
			names = append(names, key.itemsOf(names)...)
		}
		if key.Repeats != AddsUp {
			names = names[:min(len(names), 2)]
		}
		for _, name := range names {
			all = append(all, tree.NewList(name))
		}
	}
	return all
}

// home returns the name of the section for keys that a layer gives here, or "" if there is none.
func (r *mapRule) home() string {
	if rules := r.doc.Rules; r.isTop && !r.options.NoDefaultSection && (rules.Home != "" || rules.NeedsSection) {
		return cmp.Or(r.options.DefaultSection, rules.Home)
	}
	return ""
}

// homeOf is home for one key. A key that stands above the first section changes
// there. A new one joins such keys only if the program's own home is missing.
func (r *mapRule) homeOf(root *tree.Node, name string) string {
	home := r.home()
	if home == "" || root.Get(r.doc.Key(r.block, name).ID) != nil {
		return ""
	}
	if r.doc.Rules.Home != "" && root.Get(blockKey(r.doc.block(home).ID)) == nil {
		for entry := range root.Entries() {
			if !holdsBlocks(entry) {
				return ""
			}
		}
	}
	return home
}

// hasKey reports whether a layer's name is that of a key which exists.
func (r *mapRule) hasKey(holder *tree.Node, name string) bool {
	home := r.home()
	if isHere := holder.Get(r.doc.Key(r.block, name).ID) != nil; isHere || home == "" {
		return isHere
	}
	block := r.doc.block(home).ID
	repeats, id := holder.Get(blockKey(block)), r.doc.Key(block, name).ID
	return repeats != nil && slices.ContainsFunc(repeats.Items, func(repeat *tree.Node) bool { return repeat.Get(id) != nil })
}

// HasTopKey reports whether a top-level name of a layer is that of a key which exists.
func (v *View) HasTopKey(root *tree.Node, name string) bool {
	return (&mapRule{View: v, isTop: true}).hasKey(root, name)
}

// refuseHomeless refuses a top-level key that has no section to go to, unless there is nothing to do.
func (r *mapRule) refuseHomeless(root *tree.Node, name string, wish format.Wish) error {
	if r.inAnySection == nil {
		var sections []*tree.Node
		for entry := range root.Entries() {
			sections = append(sections, entry.Value.Items...)
		}
		r.inAnySection = holdersOfKeys(sections)
	}
	if wish.Verb == format.Keep || wish.Verb == format.Remove && r.inAnySection[r.doc.Key("", name).ID] == nil {
		return nil
	}
	return errors.New("a key in this file needs a section; put it under the section's name, or set default_section")
}

// removes reports whether a wish takes every line of a key away.
func (v *View) removes(wish format.Wish) bool {
	return wish.Verb == format.Remove || wish.Verb == format.Repeat && wish.Value.IsEmpty() ||
		wish.Verb == format.Set && wish.Value.Kind == tree.Null && v.options.NullRemoves
}
