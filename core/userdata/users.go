package userdata

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/userdata/internal/cloudconfig"
)

// warnOfLostGrants points at a user's groups or sudo rules that a later source drops. Lists add
// up, but a string and a list replace each other.
func warnOfLostGrants(sources []source, merged *tree.Node, warn *warnings) {
	type grant struct {
		from  place
		value *tree.Node
	}
	final := map[string]*tree.Node{}
	for _, user := range field(merged, "users").Items {
		final[field(user, "name").Text] = user
	}
	earlier, room := map[[2]string]grant{}, maxPerKind
	for _, s := range sources {
		for i, user := range itemsAdded(field(s.root, "users")) {
			for _, key := range []string{"groups", "sudo"} {
				name, now := field(user, "name").Text, grant{s.at.with("users", i, key), field(user, key)}
				if name == "" || now.value.Kind == tree.Null {
					continue
				}
				old := earlier[[2]string{name, key}]
				earlier[[2]string{name, key}] = now
				mixed := old.value.Is(tree.String) && now.value.Is(tree.List) || old.value.Is(tree.List) && now.value.Is(tree.String)
				if mixed && room > 0 && losesAny(key, old.value, field(final[name], key)) {
					warn.add(now.from, "a string and a list do not add up, so this drops the %s of %s; write both as lists, or use $replace if that is meant", key, old.from)
					room--
				}
			}
		}
	}
}

func losesAny(key string, old, final *tree.Node) bool {
	kept := map[string]bool{}
	for _, grant := range grantsOf(key, final) {
		kept[grant] = true
	}
	return slices.ContainsFunc(grantsOf(key, old), func(grant string) bool { return !kept[grant] && !strings.Contains(grant, Unknown) })
}

func grantsOf(key string, n *tree.Node) (grants []string) {
	if key == "groups" {
		return cloudconfig.Names(n)
	}
	for _, item := range append(slices.Clip(n.Items), n) {
		if item.Text != "" {
			grants = append(grants, item.Text)
		}
	}
	return grants
}
