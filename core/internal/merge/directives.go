package merge

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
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

func isListDirective(entry tree.Entry) bool { return slices.Contains(listDirectives, entry.Key) }

// isPosition reports a key that is a directive only beside a list directive, and data elsewhere.
func isPosition(entry tree.Entry) bool { return entry.Key == "$before" || entry.Key == "$after" }

// isReserved reports whether a layer could not have key as plain data.
func isReserved(key string) bool {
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
		return m.refuse("%s is no directive; write %s, or put the map under $replace if it is data", key, meant)
	}
	return nil
}

func (m *Merger) compileDirectives(given []tree.Entry, inList bool) (*patch, error) {
	for i, entry := range given {
		switch {
		case entry.Key == "$match":
			return nil, m.refuse("$match picks documents, sections or items; move it to the root of the layer, or into an item of $merge")
		case len(given) > 1 && !isListDirective(entry) && !isPosition(entry):
			return nil, m.refuse("%s does not combine with %s; keep one of them", entry.Key, given[(i+1)%len(given)].Key)
		}
	}
	switch value := given[0].Value; given[0].Key {
	case "$delete":
		return m.compileDelete(value)
	case "$replace":
		return &patch{verb: format.Replace, value: value, dropsTags: true}, nil
	case "$default":
		m.looks = true
		fallback, err := m.compile(value, inList)
		return &patch{verb: format.SetIfAbsent, fallback: fallback}, err
	case "$repeat":
		items, err := m.items(given[0])
		return &patch{verb: format.Repeat, value: tree.NewList(items...)}, err
	}
	m.looks = true
	list, err := m.compileList(given)
	return &patch{verb: format.EditList, list: list}, err
}

func (m *Merger) compileDelete(value *tree.Node) (*patch, error) {
	switch wanted, isBool := readBool(value); {
	case value.Text == "comment":
		return &patch{verb: format.Remove, commentsOut: true}, nil
	case !isBool:
		return nil, m.refuse("$delete takes true, false or comment")
	case !wanted:
		return &patch{}, nil
	}
	return &patch{verb: format.Remove}, nil
}

// readBool also takes the words that templating makes of a boolean.
func readBool(n *tree.Node) (value, ok bool) {
	word := strings.ToLower(n.Text)
	value = word == "true" || word == "yes" || word == "on"
	return value, value || word == "false" || word == "no" || word == "off"
}

func (m *Merger) word(entry tree.Entry) (string, error) {
	if !entry.Value.IsText() || entry.Value.Text == "" {
		return "", m.refuse("%s takes a string that is not empty", entry.Key)
	}
	return entry.Value.Text, nil
}

func (m *Merger) items(entry tree.Entry) ([]*tree.Node, error) {
	if entry.Value.Kind != tree.List {
		return nil, m.refuse("%s takes a list; put brackets around a single item", entry.Key)
	}
	list, err := m.data(entry.Value)
	if err != nil {
		return nil, err
	}
	return list.Items, nil
}
