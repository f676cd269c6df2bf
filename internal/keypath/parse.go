package keypath

import (
	"errors"
	"slices"
	"strings"
)

// Parse returns the steps of a key. [Root] has none.
func Parse(key string, dots Dots) (steps []Step, err error) {
	if key == Root {
		return nil, nil
	}
	if dots == EveryDot || strings.HasPrefix(key, ".[") {
		key = strings.TrimPrefix(key, Root) // as jq and yq spell a path
	}
	s := scanner{rest: key}
	parts, err := s.parts()
	switch {
	case err != nil:
		return nil, err
	case strings.HasPrefix(s.rest, "="):
		return nil, errors.New("a name in the key holds =; put that name in double quotes")
	case s.rest != "":
		return nil, errors.New("the key goes on after a quote or a bracket; put a dot there, or quote the whole name")
	}
	for _, p := range dots.group(parts) {
		if err := dots.check(p); err != nil {
			return nil, err
		}
		steps = append(steps, p.Step)
	}
	return steps, nil
}

// group joins the parts between which a dot belongs to the name.
func (d Dots) group(parts []part) (grouped []part) {
	hasItem := slices.ContainsFunc(parts, func(p part) bool { return p.Kind != ByName })
	if d == OuterDots && len(parts) > 2 && !hasItem {
		return withSubsection(parts)
	}
	for i, p := range parts {
		joins := d == NoDot || d == FirstDot && i > 1
		if i > 0 && joins && p.isBare && parts[i-1].isBare {
			grouped[len(grouped)-1].Name += "." + p.Name
		} else {
			grouped = append(grouped, p)
		}
	}
	return grouped
}

func withSubsection(parts []part) []part {
	last := len(parts) - 1
	var names []string
	for _, p := range parts[1:last] {
		names = append(names, p.Name)
	}
	subsection := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(strings.Join(names, "."))
	parts[0].Name += ` "` + subsection + `"`
	return []part{parts[0], parts[last]}
}

// check refuses the bare names that are far more likely a slip than the name of a key.
func (d Dots) check(p part) error {
	switch {
	case !p.isBare:
	case p.Name == "":
		return errors.New(`a name in the key is empty; leave out the extra dot, or write the name as ""`)
	case p.Name != strings.TrimSpace(p.Name):
		return errors.New("a name in the key starts or ends with a blank; leave that out, or put the name in double quotes")
	case d == EveryDot && strings.ContainsAny(p.Name, "[]"), strings.LastIndexByte(p.Name, '[') > strings.LastIndexByte(p.Name, ']'):
		return errors.New("brackets in a key pick an item, as in [name=app]; put a name that holds them in double quotes")
	}
	return nil
}
