package lookup

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/merge"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/internal/keypath"
)

// mostKeys is more than a person would choose from.
const mostKeys = 10_000

// Keys returns the key of each value in the data of some documents. A list is one value, unless a field names its items.
func Keys(documents []*tree.Node, dots keypath.Dots) []string {
	l := lister{dots: dots}
	if len(documents) > 1 {
		l.addItems(nil, documents)
	} else {
		l.add(nil, documents[0])
	}
	return l.keys
}

type lister struct {
	dots keypath.Dots
	keys []string
}

func (l *lister) add(steps []keypath.Step, n *tree.Node) {
	if len(l.keys) >= mostKeys {
		return
	}
	isValue := n.Kind != tree.Map || n.IsEmpty()
	for entry := range n.Entries() {
		if merge.IsDirective(entry.Key) {
			isValue = true
		} else {
			l.add(append(steps, keypath.Step{Name: entry.Key}), entry.Value)
		}
	}
	if hasItems := l.addItems(steps, n.Items); isValue && !hasItems && len(steps) > 0 {
		l.keys = append(l.keys, keypath.Spell(steps, l.dots))
	}
}

// addItems reports false for a list whose items no key can pick.
func (l *lister) addItems(steps []keypath.Step, items []*tree.Node) bool {
	name, found := namingField(items)
	for i := 0; i < len(items) && found; i++ {
		field := keypath.Field{Names: []string{name}, Text: items[i].Get(name).Text}
		l.add(append(steps, keypath.Step{Kind: keypath.ByFields, Fields: []keypath.Field{field}}), items[i])
	}
	return found
}

// namingField returns a field that tells the items apart. Its name must say that it is no secret, since the keys show its values.
func namingField(items []*tree.Node) (string, bool) {
	if len(items) == 0 {
		return "", false
	}
	for entry := range items[0].Entries() {
		isName := strings.HasSuffix(strings.ToLower(entry.Key), "name") || slices.Contains([]string{"id", "kind", "path", "address", "module", "@id"}, entry.Key)
		if isName && tellsApart(items, entry.Key) {
			return entry.Key, true
		}
	}
	return "", false
}

func tellsApart(items []*tree.Node, field string) bool {
	seen := map[string]bool{}
	for _, item := range items {
		value := item.Get(field)
		if value == nil || !value.IsScalar() || value.Kind == tree.Expression || seen[value.Text] {
			return false
		}
		seen[value.Text] = true
	}
	return true
}
