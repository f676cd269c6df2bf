package statement

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// repeatsRule is the [format.Rule] for the list of the blocks that have one name.
type repeatsRule struct {
	repeats BlockRepeats
	each    format.Rule
	aliases format.Aliases
	// holders is made on demand, for one map of a layer.
	holders map[string][]int
}

func (*repeatsRule) KeepsLists() bool    { return true }
func (r *repeatsRule) Each() format.Rule { return r.each }

func (*repeatsRule) Route(*tree.Node, string, format.Wish) ([]format.Route, error) {
	return nil, errNoMap
}

func (*repeatsRule) Text(*tree.Node, format.Request) (format.Text, error) {
	return format.Text{}, errors.New("$as is for the value of a key, not for a section")
}

// Pick changes each key where it stands, and puts a new one into the last repeat.
func (r *repeatsRule) Pick(repeats *tree.Node, name string, wish format.Wish) ([]int, error) {
	last := len(repeats.Items) - 1
	if last == 0 {
		return []int{0}, nil
	}
	if r.repeats == Siblings {
		return nil, fmt.Errorf("there are %d blocks with this header; pick one with $by and $merge", last+1)
	}
	if r.holders == nil {
		r.holders = holdersOfKeys(repeats.Items)
	}
	// A name that could be a key's or a block's is sought as both.
	var found []int
	for _, sample := range []*tree.Node{tree.NewString(""), tree.NewMap(0)} {
		routes, _ := r.each.Route(repeats.Items[last], name, format.Wish{Verb: format.Find, Sample: cmp.Or(wish.Sample, sample)})
		if len(found) == 0 && len(routes) > 0 {
			found = r.holders[routes[0].ID]
		}
	}
	switch {
	case len(found) == 0:
		return []int{last}, nil
	case len(found) > 1 && r.repeats == Distinct && wish.Verb != format.Keep && wish.Verb != format.SetIfAbsent:
		return nil, fmt.Errorf("the key stands in %d repeats of its section; pick one with $by and $merge", len(found))
	}
	return found, nil
}

func (r *repeatsRule) Set(old *tree.Node, request format.Request) (*tree.Node, error) {
	if request.Verb == format.Remove {
		return nil, nil
	}
	given := request.Value.Items
	if request.Value.Kind == tree.Map {
		given = []*tree.Node{request.Value}
	} else if len(given) == 0 && request.Verb == format.Set {
		return nil, errors.New("an empty list does not remove a section; use $delete")
	}
	repeats := tree.NewList()
	// The repeats in a text layer replace only those whose keys they all name.
	keepsOthers := old != nil && request.Verb == format.Set && request.Value.Style == tree.Repeated
	for i, data := range given {
		if request.Value = data; request.Verb != format.Extend && r.readsAs(linesOf(old), i, data) {
			repeats.Items = append(repeats.Items, old.Items[i])
			continue
		}
		repeat, err := r.each.Set(nil, request)
		if err != nil {
			return nil, err
		}
		repeats.Items = append(repeats.Items, repeat)
	}
	switch {
	case keepsOthers && r.repeats == Siblings:
		if len(old.Items) > len(given) || !slices.EqualFunc(old.Items, repeats.Items[:len(old.Items)], tree.Equal) {
			return nil, errors.New("the file has other blocks with this header, and a text layer cannot say which are meant; give data with $by and $merge")
		}
	case keepsOthers:
		repeats.Items = append(withOtherKeys(old.Items, repeats.Items), repeats.Items...)
	case request.Verb == format.Extend && old != nil && len(given) > 0 && r.repeats == Joined:
		return nil, errJoined
	}
	return r.join(repeats)
}

// readsAs reports whether the sibling at an index holds just this data, so that it need not be spelt anew.
func (r *repeatsRule) readsAs(repeats []*tree.Node, index int, data *tree.Node) bool {
	each, isBlock := r.each.(*mapRule)
	return isBlock && r.repeats == Siblings && index < len(repeats) && tree.Equal(withRepeatsAsValues(each.Data(repeats[index]), true), data)
}

var errJoined = errors.New("this file's reader takes the repeats of a section for one; give one map of keys")

func (r *repeatsRule) join(repeats *tree.Node) (*tree.Node, error) {
	switch {
	case repeats.IsEmpty():
		return nil, nil
	case r.repeats == Joined && len(repeats.Items) > 1:
		return nil, errJoined
	}
	return repeats, nil
}

func (r *repeatsRule) List(old *tree.Node, request format.Request) (format.List, error) {
	if request.Items.Separator != "" || request.Items.ByName {
		return format.List{}, errors.New(`$separator and $by: "=" are for the value of a key, not for sections`)
	}
	given, err := request.Items.Convert(func(item *tree.Node, verb format.Verb) (*tree.Node, error) {
		request.Verb, request.Value = verb, item
		return r.each.Set(nil, request)
	})
	return format.List{Held: old, Given: given, Item: r.each, Join: r.join, ItemRules: format.ItemRules{Aliases: r.aliases}}, err
}

// withOtherKeys returns the repeats that hold a key which none of the given ones does.
func withOtherKeys(repeats, given []*tree.Node) []*tree.Node {
	named := holdersOfKeys(given)
	return slices.DeleteFunc(slices.Clone(repeats), func(repeat *tree.Node) bool {
		for entry := range repeat.Entries() {
			if named[entry.Key] == nil {
				return false
			}
		}
		return true
	})
}

// holdersOfKeys returns the indexes of the repeats that hold each key.
func holdersOfKeys(repeats []*tree.Node) map[string][]int {
	holders := map[string][]int{}
	for i, repeat := range repeats {
		for entry := range repeat.Entries() {
			holders[entry.Key] = append(holders[entry.Key], i)
		}
	}
	return holders
}

// ShareKeys reports whether a key stands in several repeats of a block. Such
// repeats, as [Route] has, lose their meaning when they are taken for one.
func ShareKeys(repeats []*tree.Node) bool {
	for _, holders := range holdersOfKeys(repeats) {
		if len(holders) > 1 {
			return true
		}
	}
	return false
}
