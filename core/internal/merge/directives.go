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

// IsReserved reports whether a layer could not have key as plain data.
func IsReserved(key string) bool {
	_, near := nearDirective(key)
	return near || IsDirective(key)
}

// nearDirective returns the directive that a key is one slip away from.
func nearDirective(key string) (meant string, near bool) {
	// Kubernetes' $patch is one letter from $match.
	if !strings.HasPrefix(key, "$") || key == "$patch" || IsDirective(key) {
		return "", false
	}
	return suggest.Nearest(key, directives, 1)
}

// checkSpelling refuses a key that is one slip away from a directive.
func (m *Merger) checkSpelling(key string) error {
	if meant, near := nearDirective(key); near {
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
		return &Patch{Operation: Replace, Value: value, dropsTags: true}, nil
	case "$default":
		m.looks = true
		fallback, err := m.compile(value, inList)
		return &Patch{Operation: SetIfAbsent, Fallback: fallback}, err
	case "$repeat":
		items, err := m.items(given[0])
		return &Patch{Operation: Repeat, Value: tree.NewList(items...)}, err
	}
	m.looks = true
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
	removes := false
	for _, entry := range given {
		var err error
		switch entry.Key {
		case "$append":
			list.Append, err = m.items(entry)
		case "$prepend":
			list.Prepend, err = m.items(entry)
		case "$remove":
			removes = true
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
	if list.By == nameEnd && (merge != nil || removes) && !holdsMaps(merge) {
		return m.compileNamed(list, merge)
	}
	switch {
	case merge == nil && list.By == nameEnd && m.IgnoreNulls:
		return m.compileNamed(list, nil)
	case merge == nil && (list.By == "" || m.IgnoreNulls):
		return list, nil
	case merge == nil && list.By == nameEnd:
		return nil, m.Refuse(`$by: "=" is for $merge and $remove; to set an item by its name, use $merge`)
	case list.By == "" && !merge.Is(tree.List):
		return nil, m.Refuse("$merge goes with $by for a list, or with $as for the document in a string; a map merges by itself")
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

func (m *Merger) compileItem(item *tree.Node, by string) (NamedPatch, error) {
	name := item.Get(by)
	if name == nil || name.Kind == tree.Null {
		return NamedPatch{}, m.Refuse("this item of $merge needs to be a map with the field %s", tree.Path{by})
	}
	name, err := m.data(name)
	if err != nil {
		return NamedPatch{}, err
	}
	p, err := m.compile(item, true)
	return NamedPatch{name, p}, err
}

func (m *Merger) word(entry tree.Entry) (string, error) {
	if !entry.Value.IsText() || entry.Value.Text == "" {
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
