package merge

import (
	"cmp"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// split turns a string into a list where the options ask for that.
func (m *Merger) split(n *tree.Node) (*patch, error) {
	var separators, remedy string
	switch {
	case m.SplitCommas && strings.Contains(n.Text, ","):
		separators, remedy = ",\n", "split_commas: false"
		if m.SplitLines && strings.Contains(n.Text, "\n") {
			remedy += " and yml_multilines: true"
		}
	case m.SplitLines && strings.Contains(n.Text, "\n"):
		separators, remedy = "\n", "yml_multilines: true"
	}
	// A tagged string, such as a vault's, is no list of anything.
	if separators == "" || n.Tag != "" {
		return &patch{verb: format.Set, value: n}, nil
	}
	if err := cmp.Or(separated.CheckCount(separators[:1], n), m.Budget.Spend(len(n.Text))); err != nil {
		return nil, m.locate(err)
	}
	list := tree.NewList()
	for item := range strings.FieldsFuncSeq(n.Text, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		if item = strings.TrimSpace(item); item != "" {
			list.Items = append(list.Items, tree.NewString(item))
		}
	}
	m.warn("the string was split into a list; set %s to keep it whole", remedy)
	return &patch{verb: format.Replace, value: list}, nil
}
