package keypath

import (
	"strconv"
	"strings"
	"unicode"
)

// Spell returns a key that [Parse] reads as these steps, with quotes only where they are needed.
func Spell(steps []Step, dots Dots) string {
	if len(steps) == 0 {
		return Root
	}
	candidates := []string{spell(steps, func(name string) string { return name }), spell(steps, quoteIfOdd)}
	if section, subsection, found := strings.Cut(steps[0].Name, ` "`); found && dots == OuterDots && len(steps) == 2 {
		candidates = append([]string{section + "." + strings.TrimSuffix(subsection, `"`) + "." + steps[1].Name}, candidates...)
	}
	for _, key := range candidates {
		isPlain := !strings.ContainsFunc(key, func(r rune) bool { return !unicode.IsPrint(r) }) && !strings.HasSuffix(key, ":")
		if parsed, err := Parse(key, dots); err == nil && isPlain && Same(parsed, steps) {
			return key
		}
	}
	return spell(steps, strconv.Quote)
}

func quoteIfOdd(name string) string {
	if name == "" || strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_$-/@", r)
	}) {
		return strconv.Quote(name)
	}
	return name
}

func spell(steps []Step, name func(string) string) string {
	var key strings.Builder
	for i, step := range steps {
		switch {
		case step.Kind == ByIndex:
			key.WriteString("[" + strconv.Itoa(step.Index) + "]")
		case step.Kind == ByFields:
			key.WriteString("[" + spellFields(step.Fields, name) + "]")
		case i > 0:
			key.WriteString("." + name(step.Name))
		default:
			key.WriteString(name(step.Name))
		}
	}
	return key.String()
}

func spellFields(fields []Field, name func(string) string) string {
	var spelt []string
	for _, field := range fields {
		var names []string
		for _, step := range field.Names {
			names = append(names, name(step))
		}
		spelt = append(spelt, strings.Join(names, ".")+"="+name(field.Text))
	}
	return strings.Join(spelt, ",")
}
