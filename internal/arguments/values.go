package arguments

import (
	"errors"
	"strings"

	"github.com/inlay-config/inlay/core/value"
)

// IsEmpty is true of null, and of the "" that older versions of Ansible make of it.
func IsEmpty(v value.Value) bool {
	return v.Kind() == value.KindNull || v.Kind() == value.KindString && v.Text() == ""
}

// ParseBool takes Ansible's spellings, and gives nil for an empty value. Its error follows the argument's name.
func ParseBool(v value.Value) (*bool, error) {
	switch strings.ToLower(strings.TrimSpace(v.Text())) {
	case "true", "yes", "on", "y", "t", "1", "1.0":
		return new(true), nil
	case "false", "no", "off", "n", "f", "0", "0.0":
		return new(false), nil
	}
	if IsEmpty(v) {
		return nil, nil
	}
	return nil, errors.New("must be true or false")
}

// CheckName bounds a string that is no document. Its error follows the argument's name.
func CheckName(text string) error {
	if len(text) > 64<<10 {
		return errors.New("is longer than the limit of 64 KiB")
	}
	if strings.ContainsRune(text, 0) {
		return errors.New("must not hold a NUL character")
	}
	return nil
}

// MapChildren returns a list or a map with each child changed, and any other value as it is.
// step is the child's index or key.
func MapChildren(v value.Value, change func(step any, child value.Value) value.Value) value.Value {
	items, entries := v.Items(), v.Entries()
	for i, item := range items {
		items[i] = change(i, item)
	}
	for i, entry := range entries {
		entries[i].Value = change(entry.Key, entry.Value)
	}
	switch v.Kind() {
	case value.KindList:
		return value.List(items...)
	case value.KindMap:
		return value.Map(entries...)
	}
	return v
}
