package tree

import (
	"strings"

	"github.com/inlay-config/inlay/core/value"
)

// RawKey is how data spells an [Expression]: as a map with this one key.
const RawKey = "$raw"

// NewNumber returns the number with this decimal spelling.
func NewNumber(spelling string) *Node {
	if strings.ContainsAny(spelling, ".eEn") {
		return &Node{Kind: Float, Text: spelling}
	}
	return &Node{Kind: Int, Text: spelling}
}

// FromValue returns v as a tree.
func FromValue(v value.Value) *Node {
	switch v.Kind() {
	case value.KindBool:
		return &Node{Kind: Bool, Text: v.Text()}
	case value.KindNumber:
		return NewNumber(v.Text())
	case value.KindString:
		return NewString(v.Text())
	case value.KindList:
		list := NewList()
		for _, item := range v.Items() {
			list.Items = append(list.Items, FromValue(item))
		}
		return list
	case value.KindMap:
		entries := v.Entries()
		n := NewMap(len(entries))
		for _, entry := range entries {
			n.table.entries = append(n.table.entries, Entry{Key: entry.Key, Value: FromValue(entry.Value)})
		}
		return n
	default:
		return &Node{}
	}
}

// Value returns n as a value. A scalar that JSON has no kind for becomes its text.
func (n *Node) Value() value.Value {
	switch n.Kind {
	case Null:
		return value.Value{}
	case Bool:
		return value.Bool(n.Text == "true")
	case Int, Float:
		if number, err := value.Number(asJSON(n.Text)); err == nil {
			return number
		}
	case List:
		items := make([]value.Value, len(n.Items))
		for i, item := range n.Items {
			items[i] = item.Value()
		}
		return value.List(items...)
	case Map:
		var entries []value.Entry
		for entry := range n.Entries() {
			entries = append(entries, value.Entry{Key: entry.Key, Value: entry.Value.Value()})
		}
		return value.Map(entries...)
	case Expression:
		return value.Map(value.Entry{Key: RawKey, Value: value.String(n.Text)})
	case String, Opaque:
	}
	return value.String(n.Text)
}

// asJSON mends the decimal spellings that JSON lacks, such as +1, .5, 5. and 007.
func asJSON(number string) string {
	if strings.Contains(number, "n") {
		return number
	}
	digits, negative := strings.CutPrefix(strings.TrimPrefix(number, "+"), "-")
	digits = strings.TrimLeft(digits, "0")
	if !startsWithDigit(digits) {
		digits = "0" + digits
	}
	if whole, fraction, pointed := strings.Cut(digits, "."); pointed && !startsWithDigit(fraction) {
		digits = whole + ".0" + fraction
	}
	if negative {
		return "-" + digits
	}
	return digits
}

func startsWithDigit(s string) bool { return s != "" && '0' <= s[0] && s[0] <= '9' }
