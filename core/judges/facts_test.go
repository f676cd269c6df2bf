package judges

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
)

// census is a program that prints all of its keys, and so can be asked about each.
type census struct {
	name   string
	format core.Format
	// report returns every key that the program has, with its values under a file.
	report func(t *testing.T, text string) (settings, error)
	// section is the start of each key's path.
	section string
	// These match key=value. A file cannot give a fixed key the value that is printed for it.
	// The value of a noList has a comma, a semicolon or a colon, and is no list with that between its items.
	fixed, noList string
	// expands marks a program that prints a $ as the syntax that it is.
	expands bool
	// probes ask what only this program can answer.
	probes func(t *testing.T, c census, defaults settings)
}

var censuses = slices.Concat(openSSHCensuses, redisCensuses, mysqlCensuses, postgresCensuses, []census{postfixCensus, sambaCensus, phpCensus})

// TestFacts holds each table of facts to all the keys of its program.
func TestFacts(t *testing.T) {
	t.Parallel()
	for _, c := range censuses {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			defaults := c.mustReport(t, "")
			if t.Logf("%d keys", len(defaults)); len(defaults) < 70 {
				t.Fatalf("the program prints only %v", defaults)
			}
			t.Run("as text", func(t *testing.T) { c.setAll(t, defaults, c.asText) })
			t.Run("as booleans and lists", func(t *testing.T) { c.setAll(t, defaults, c.asData) })
			t.Run("modes", func(t *testing.T) {
				for key, values := range defaults {
					if matches(`^0[0-7]{3}$`, values[0]) {
						c.expectModeWarning(t, key)
					}
				}
			})
			if c.probes != nil {
				c.probes(t, c, defaults)
			}
		})
	}
}

var compiled sync.Map

func matches(pattern, s string) bool {
	re, _ := compiled.LoadOrStore(pattern, sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) }))
	return pattern != "" && re.(func() *regexp.Regexp)().MatchString(s)
}

func keysOf(all settings) []string { return slices.Sorted(maps.Keys(all)) }

func (c census) mustReport(t *testing.T, text string) settings {
	t.Helper()
	found, err := c.report(t, text)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func (c census) set(text, key string, v value.Value) (core.Result, error) {
	return judge{format: c.format}.render(text, edit{c.section + key, v})
}

func (c census) mustSet(t *testing.T, text, key string, v value.Value) string {
	t.Helper()
	result, err := c.set(text, key, v)
	if err != nil {
		t.Errorf("%s: %v", key, err)
		return text
	}
	return result.Content
}

// setAll gives each key the value that the program prints, which must then print the same.
func (c census) setAll(t *testing.T, defaults settings, convert func(key string, values []string) value.Value) {
	var edits []edit
	for _, key := range keysOf(defaults) {
		if !matches(c.fixed, key+"="+defaults[key][0]) {
			edits = append(edits, edit{c.section + key, convert(key, defaults[key])})
		}
	}
	result, err := judge{format: c.format}.render("", edits...)
	if err != nil {
		t.Fatal(err)
	}
	after := c.mustReport(t, result.Content)
	tight := func(values []string) string {
		return strings.NewReplacer(", ", ",", "; ", ",").Replace(strings.Join(values, "\n"))
	}
	for _, key := range changed(defaults, after) {
		if tight(defaults[key]) != tight(after[key]) {
			t.Errorf("%s was %q, and is %q", key, defaults[key], after[key])
		}
	}
}

func (c census) asText(_ string, values []string) value.Value {
	switch {
	case len(values) > 1:
		return listOf(values)
	case c.expands && strings.Contains(values[0], "$"):
		return one("$raw", value.String(values[0]))
	}
	return value.String(values[0])
}

func (c census) asData(key string, values []string) value.Value {
	text := values[0]
	switch strings.ToLower(text) {
	case "yes", "on", "true":
		return value.Bool(true)
	case "no", "off", "false":
		return value.Bool(false)
	}
	for _, separator := range []string{",", ";", ":"} {
		if len(values) == 1 && strings.Contains(text, separator) && !matches(c.noList, key+"="+text) && (!c.expands || !strings.Contains(text, "$")) {
			return listOf(regexp.MustCompile(separator+" *").Split(text, -1))
		}
	}
	return c.asText(key, values)
}

func (c census) expectModeWarning(t *testing.T, key string) {
	t.Helper()
	if result, err := c.set("", key, value.Int(23)); err != nil || !strings.Contains(strings.Join(result.Warnings, ""), "octal") {
		t.Errorf("%s takes a mode, and a number for it gives %q, %v", key, result.Warnings, err)
	}
}

// expectWarning requires that an edit is refused, or warns in these words.
func (c census) expectWarning(t *testing.T, text, key string, v value.Value, words string) {
	t.Helper()
	if result, err := c.set(text, key, v); err == nil && !strings.Contains(strings.Join(result.Warnings, ""), words) {
		t.Errorf("%s: want a warning with %q for %q, got %q", key, words, result.Content, result.Warnings)
	}
}

// expectOneSetting requires that deleting a key removes a line that has it under another name.
func (c census) expectOneSetting(t *testing.T, text, name, key string) {
	t.Helper()
	if left := c.mustSet(t, text, key, one("$delete", value.Bool(true))); strings.Contains(left, name) {
		t.Errorf("%s is another name for %s, and outlives its $delete", name, key)
	}
}

// changed returns the keys that two reports differ in.
func changed(before, after settings) []string {
	all := maps.Clone(before)
	maps.Copy(all, after)
	return slices.DeleteFunc(keysOf(all), func(key string) bool { return slices.Equal(before[key], after[key]) })
}
