package request

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/arguments"
	"github.com/inlay-config/inlay/internal/safefile/mode"
)

// setter stores a key's value, which is never null. Its error reads on from the
// name of the key.
type setter func(value.Value) error

// assign runs the setters of the entries that have one, and returns the others.
func assign(entries []value.Entry, keys map[string]setter) (rest []value.Entry, err error) {
	for _, entry := range entries {
		switch set := keys[entry.Key]; {
		case set == nil:
			rest = append(rest, entry)
		case isSet(entry.Value):
			if err := set(entry.Value); err != nil {
				return nil, fmt.Errorf("%s %w", entry.Key, err)
			}
		}
	}
	return rest, nil
}

func isSet(v value.Value) bool { return v.Kind() != value.KindNull }

func data(into *value.Value) setter {
	return func(v value.Value) error {
		*into = v
		return nil
	}
}

func list(into *[]value.Value) setter {
	return func(v value.Value) error {
		if v.Kind() != value.KindList && !arguments.IsEmpty(v) {
			return errors.New("must be a list")
		}
		*into = v.Items()
		return nil
	}
}

// parsed stores what parse makes of a string or a number.
func parsed[T any](into *T, parse func(string) (T, error)) setter {
	return func(v value.Value) error {
		if v.Kind() != value.KindString && v.Kind() != value.KindNumber {
			return errors.New("must be a string")
		}
		err := arguments.CheckName(v.Text())
		if err == nil && !arguments.IsEmpty(v) {
			*into, err = parse(v.Text())
		}
		return err
	}
}

func text(into *string) setter {
	return parsed(into, func(s string) (string, error) { return s, nil })
}

func integer(into *int) setter {
	return func(v value.Value) (err error) {
		if *into, err = strconv.Atoi(v.Text()); err != nil {
			return errors.New("must be a whole number")
		}
		return nil
	}
}

// filename refuses the empty string: a dest that came out empty would otherwise
// succeed without writing, and an empty src would empty the file.
func filename(into *string) setter {
	return func(v value.Value) error {
		if arguments.IsEmpty(v) {
			return errors.New("is empty: name a file, or leave the key out")
		}
		return text(into)(v)
	}
}

// patterns takes one, or a list of them.
func patterns(into *[]string) setter {
	return func(v value.Value) error {
		given := v.Items()
		if v.Kind() != value.KindList {
			given = []value.Value{v}
		}
		*into = make([]string, len(given))
		for i, pattern := range given {
			if err := filename(&(*into)[i])(pattern); err != nil {
				return err
			}
			if _, err := path.Match((*into)[i], ""); err != nil {
				return errors.New("has a [ that is not closed, or ends in a backslash")
			}
		}
		return nil
	}
}

func choice(into *string, choices ...string) setter {
	return parsed(into, func(s string) (string, error) {
		if !slices.Contains(choices, s) {
			return "", errors.New("must be " + strings.Join(choices, " or "))
		}
		return s, nil
	})
}

// optional leaves nil for a boolean that is not given.
func optional(into **bool) setter {
	return func(v value.Value) (err error) {
		*into, err = arguments.ParseBool(v)
		return err
	}
}

func boolean(into *bool) setter {
	return func(v value.Value) error {
		given, err := arguments.ParseBool(v)
		*into = given != nil && *given
		return err
	}
}

func (d *decoder) setMode(v value.Value) error {
	d.PreserveMode = v.Text() == "preserve"
	if d.PreserveMode {
		return nil
	}
	return d.permissions("mode", &d.File.Mode)(v)
}

// permissions takes a number as the bits themselves, as Ansible does: YAML has
// already turned 0644 into 420.
func (d *decoder) permissions(key string, into *mode.Spec) setter {
	return func(v value.Value) error {
		if v.Kind() != value.KindNumber {
			return parsed(into, mode.Parse)(v)
		}
		number, err := strconv.ParseUint(v.Text(), 10, 12)
		if err != nil {
			return errors.New(`is out of range: write it as an octal string, such as "0640"`)
		}
		bits := mode.Bits(number)
		writeOnly := bits & 0o222 &^ (bits >> 1)
		if writeOnly != 0 || bits&mode.Sticky != 0 && bits&0o007 != 0o007 {
			d.Warnings = append(d.Warnings, key+` is a decimal number that gives odd permissions: write it as an octal string, such as "0640"`)
		}
		*into = mode.Exactly(bits)
		return nil
	}
}
