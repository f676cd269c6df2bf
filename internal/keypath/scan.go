package keypath

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// part is a step whose name may still be only the text between two dots.
type part struct {
	Step
	isBare bool
}

type scanner struct{ rest string }

func (s *scanner) skip(prefix string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, prefix)
	return found
}

func (s *scanner) take(length int) (taken string) {
	taken, s.rest = s.rest[:length], s.rest[length:]
	return taken
}

// parts reads up to the end, or to an = that is no part of the key.
func (s *scanner) parts() (parts []part, err error) {
	for isFirst := true; isFirst || s.skip("."); isFirst = false {
		if !opensItem(s.rest) {
			name, err := s.name()
			if err != nil {
				return nil, err
			}
			parts = append(parts, name)
		}
		for opensItem(s.rest) {
			item, err := s.item()
			if err != nil {
				return nil, err
			}
			parts = append(parts, part{Step: item})
		}
	}
	if strings.HasPrefix(s.rest, ":=") {
		s.take(1)
	}
	return parts, nil
}

// name takes other brackets for text, as PHP-FPM's env[PATH] has them.
func (s *scanner) name() (part, error) {
	if strings.HasPrefix(s.rest, `"`) {
		name, err := s.quoted()
		return part{Step: Step{Name: name}}, err
	}
	end := 0
	for ; end < len(s.rest) && s.rest[end] != '.' && s.rest[end] != '=' && !opensItem(s.rest[end:]); end++ {
		if s.rest[end] == '[' {
			end += max(strings.IndexByte(s.rest[end:], ']'), 0)
		}
	}
	return part{Step{Name: s.take(end)}, true}, nil
}

func (s *scanner) quoted() (string, error) {
	spelling, err := strconv.QuotedPrefix(s.rest)
	if err != nil {
		return "", errors.New(`a quote in the key is not closed, or holds a backslash that escapes nothing; write a backslash as \\`)
	}
	return strconv.Unquote(s.take(len(spelling)))
}

var (
	itemStart  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\[(\d+\]|[^]=]*=|"(\\.|[^"\\])*"[.=])`) })
	fieldStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^,[^],=]+=`) })
)

func opensItem(text string) bool {
	return strings.HasPrefix(text, "[") && itemStart().MatchString(text)
}

var errItem = errors.New("an item is picked as in [name=app] or [type=auth,module=pam_unix.so]; quote a text that holds ] or a comma before =")

func (s *scanner) item() (Step, error) {
	s.take(1)
	digits, _, _ := strings.Cut(s.rest, "]")
	if index, err := strconv.Atoi(digits); err == nil {
		s.take(len(digits) + 1)
		return Step{Kind: ByIndex, Index: index}, nil
	}
	step := Step{Kind: ByFields}
	for isFirst := true; isFirst || s.skip(","); isFirst = false {
		field, err := s.field()
		if err != nil {
			return step, err
		}
		step.Fields = append(step.Fields, field)
	}
	if !s.skip("]") {
		return step, errItem
	}
	return step, nil
}

func (s *scanner) field() (field Field, err error) {
	for isFirst := true; isFirst || s.skip("."); isFirst = false {
		name, err := s.name()
		if err != nil {
			return field, err
		}
		if name.isBare && (name.Name == "" || name.Name != strings.TrimSpace(name.Name) || strings.Contains(name.Name, "]")) {
			return field, errItem
		}
		field.Names = append(field.Names, name.Name)
	}
	if !s.skip("=") {
		return field, errItem
	}
	if strings.HasPrefix(s.rest, `"`) {
		field.Text, err = s.quoted()
		return field, err
	}
	end := 0
	for end < len(s.rest) && s.rest[end] != ']' && (s.rest[end] != ',' || !fieldStart().MatchString(s.rest[end:])) {
		end++
	}
	field.Text = s.take(end)
	return field, nil
}
