package merge

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/internal/suggest"
)

var (
	listDirectives = []string{"$append", "$prepend", "$remove", "$by", "$merge", "$separator"}
	directives     = append([]string{"$delete", "$replace", "$default", "$repeat", "$match"}, listDirectives...)
)

// IsDirective reports whether key is one of a layer's directives.
func IsDirective(key string) bool {
	return strings.HasPrefix(key, "$") && slices.Contains(directives, key)
}

// checkSpelling refuses a key that is one slip away from a directive.
func (m *Merger) checkSpelling(key string) error {
	// Kubernetes' $patch is one letter from $match.
	if !strings.HasPrefix(key, "$") || key == "$patch" || IsDirective(key) {
		return nil
	}
	if meant, near := suggest.Nearest(key, directives, 1); near {
		return m.Refuse("%s is no directive; write %s, or put the map under $replace if it is data", key, meant)
	}
	return nil
}

func (m *Merger) compileDirectives(given []tree.Entry, inList bool) (*Patch, error) {
	for i, entry := range given {
		switch {
		case entry.Key == "$match":
			return nil, m.Refuse("$match selects documents; move it to the root of the layer")
		case len(given) > 1 && !slices.Contains(listDirectives, entry.Key):
			return nil, m.Refuse("%s does not combine with %s; keep one of them", entry.Key, given[(i+1)%len(given)].Key)
		}
	}
	switch value := given[0].Value; given[0].Key {
	case "$delete":
		wanted, isBool := readBool(value)
		if !isBool {
			return nil, m.Refuse("$delete takes true or false")
		}
		if !wanted {
			return &Patch{}, nil
		}
		return &Patch{Operation: Remove}, nil
	case "$replace":
		return &Patch{Operation: Replace, Value: value}, nil
	case "$default":
		fallback, err := m.compile(value, inList)
		return &Patch{Operation: SetIfAbsent, Fallback: fallback}, err
	case "$repeat":
		items, err := m.items(given[0])
		return &Patch{Operation: Repeat, Value: tree.NewList(items...)}, err
	}
	list, err := m.compileList(given)
	return &Patch{Operation: EditList, List: list}, err
}

// readBool also takes the words that templating makes of a boolean.
func readBool(n *tree.Node) (value, ok bool) {
	word := strings.ToLower(n.Text)
	value = word == "true" || word == "yes" || word == "on"
	return value, value || word == "false" || word == "no" || word == "off"
}

func (m *Merger) compileList(given []tree.Entry) (*ListEdit, error) {
	list := &ListEdit{}
	var merge *tree.Node
	for _, entry := range given {
		var err error
		switch entry.Key {
		case "$append":
			list.Append, err = m.items(entry)
		case "$prepend":
			list.Prepend, err = m.items(entry)
		case "$remove":
			list.Remove, err = m.items(entry)
		case "$merge":
			merge = entry.Value
		case "$by":
			list.By, err = m.word(entry)
		case "$separator":
			if list.Separator, err = m.word(entry); len(given) == 1 {
				err = m.Refuse("$separator does nothing alone; add $append, $prepend or $remove")
			}
		}
		if err != nil {
			return nil, err
		}
	}
	if list.By == nameEnd && (merge != nil || len(given) > 1) && !holdsMaps(merge) {
		return m.compileNamed(list, merge)
	}
	if merge == nil && (list.By == "" || m.IgnoreNulls) {
		return list, nil
	}
	if !merge.Is(tree.List) || list.By == "" {
		return nil, m.Refuse("$by and $merge go together: the name of a field, and a list of maps that have it")
	}
	for i, item := range merge.Items {
		m.Enter(i)
		compiled, err := m.compileItem(item, list.By)
		if err != nil {
			return nil, err
		}
		m.Leave()
		list.Merge = append(list.Merge, compiled)
	}
	return list, nil
}

func (m *Merger) compileItem(item *tree.Node, by string) (MergeItem, error) {
	name := item.Get(by)
	if name == nil || name.Kind == tree.Null {
		return MergeItem{}, m.Refuse("this item of $merge needs to be a map with the field %s", tree.Path{by})
	}
	name, err := m.data(name)
	if err != nil {
		return MergeItem{}, err
	}
	p, err := m.compile(item, true)
	return MergeItem{name, p}, err
}

func (m *Merger) word(entry tree.Entry) (string, error) {
	if entry.Value.Kind != tree.String || entry.Value.Text == "" {
		return "", m.Refuse("%s takes a string that is not empty", entry.Key)
	}
	return entry.Value.Text, nil
}

func (m *Merger) items(entry tree.Entry) ([]*tree.Node, error) {
	if entry.Value.Kind != tree.List {
		return nil, m.Refuse("%s takes a list; put brackets around a single item", entry.Key)
	}
	list, err := m.data(entry.Value)
	if err != nil {
		return nil, err
	}
	return list.Items, nil
}
