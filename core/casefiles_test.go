package core

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/inlay-config/inlay/core/value"
)

// testCase is a request with what must come of it. cases_test.go describes the files.
type testCase struct {
	name    string
	request Request
	want    map[string]value.Value
	// undecoded is why the arguments make no request.
	undecoded error
}

// DecodeCase reads arguments as the frontends do.
var DecodeCase func(value.Value) (Request, error)

func allCases(t testing.TB) (cases []testCase) {
	t.Helper()
	folder := os.DirFS("testdata/cases")
	err := fs.WalkDir(folder, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(folder, file)
		if err != nil {
			return err
		}
		found, err := parseCases(strings.TrimSuffix(file, ".txtar"), text)
		cases = append(cases, found...)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func parseCases(topic string, text []byte) (cases []testCase, err error) {
	archive := txtar.Parse(text)
	shared, err := parseFields(string(archive.Comment))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", topic, err)
	}
	if len(archive.Files) == 0 || !startsCase(archive.Files[0]) {
		return nil, fmt.Errorf("%s: it does not start with -- case NAME --", topic)
	}
	for rest := archive.Files; len(rest) > 0; {
		end := 1
		for end < len(rest) && !startsCase(rest[end]) {
			end++
		}
		c, err := parseCase(shared, rest[:end])
		c.name = topic + "/" + strings.TrimPrefix(rest[0].Name, "case ")
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.name, err)
		}
		if slices.ContainsFunc(cases, func(other testCase) bool { return other.name == c.name }) {
			return nil, fmt.Errorf("%s: two cases have this name", c.name)
		}
		cases, rest = append(cases, c), rest[end:]
	}
	return cases, nil
}

func startsCase(section txtar.File) bool { return strings.HasPrefix(section.Name, "case ") }

func parseCase(shared []value.Entry, sections []txtar.File) (c testCase, err error) {
	fields, err := parseFields(string(sections[0].Data))
	if err != nil {
		return c, err
	}
	var layers []value.Value
	for _, section := range sections[1:] {
		text := value.String(lastEmptyLines.ReplaceAllString(string(section.Data), "$1"))
		if section.Name == "layer" {
			layers = append(layers, text)
		} else {
			fields = append(fields, value.Entry{Key: section.Name, Value: text})
		}
	}
	if layers != nil {
		fields = append(fields, value.Entry{Key: "layers", Value: value.List(layers...)})
	}
	if len(value.Map(fields...).Entries()) < len(fields) {
		return c, errors.New("a field stands twice")
	}
	var arguments []value.Entry
	c.want = map[string]value.Value{}
	all := value.Map(slices.Concat(shared, fields)...)
	for _, field := range all.Entries() {
		if _, expected := expectations[field.Key]; expected {
			c.want[field.Key] = field.Value
		} else if field.Key != "filename" {
			arguments = append(arguments, field)
		}
	}
	c.request, c.undecoded = DecodeCase(value.Map(arguments...))
	filename, _ := all.Get("filename")
	c.request.Filename = filename.Text()
	if _, expected := c.want["argument_error"]; c.undecoded != nil && !expected {
		return c, c.undecoded
	}
	return c, checkExpectations(c.want)
}

var (
	fieldLines     = regexp.MustCompile(`(?m)^(\w+):(.*(?:\n[ \t].*)*)|^#.*`)
	lastEmptyLines = regexp.MustCompile(`(^|\n)\n+$`)
)

func parseFields(text string) (fields []value.Entry, err error) {
	if stray := strings.TrimSpace(fieldLines.ReplaceAllString(text, "")); stray != "" {
		return nil, fmt.Errorf("%q is neither a field nor a comment", stray)
	}
	for _, found := range fieldLines.FindAllStringSubmatch(text, -1) {
		if found[1] == "" {
			continue
		}
		v, err := value.FromJSON([]byte(found[2]))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", found[1], err)
		}
		fields = append(fields, value.Entry{Key: found[1], Value: v})
	}
	return fields, nil
}

const anyKind = value.KindNull

var expectations = map[string]value.Kind{
	"text": value.KindString, "data_of": value.KindString, "data": anyKind, "documents": value.KindList,
	"error": value.KindList, "argument_error": value.KindList, "warns": value.KindList, "hides": value.KindList, "changes": value.KindList,
}

// checkExpectations refuses a case that could not fail, or a part of which would never be checked.
func checkExpectations(want map[string]value.Value) error {
	for name, v := range want {
		if kind := expectations[name]; kind != anyKind && kind != v.Kind() {
			return fmt.Errorf("%s has the wrong type", name)
		}
	}
	has := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { _, given := want[name]; return given })
	}
	switch {
	case !has("text", "data_of", "data", "error", "argument_error"):
		return errors.New("it expects no result")
	case has("error", "argument_error") && has("text", "data_of", "data", "documents", "warns", "changes"):
		return errors.New("it expects both an error and a result")
	case has("error", "argument_error") && len(strings.Join(append(texts(want["error"]), texts(want["argument_error"])...), "")) < 3:
		return errors.New("its words would fit almost any error")
	}
	return nil
}

func texts(list value.Value) (all []string) {
	for _, item := range list.Items() {
		all = append(all, item.Text())
	}
	return all
}

func TestFaultyCasesAreRefused(t *testing.T) {
	const start = "-- case a --\nconfig_type: \"yaml\"\n"
	for text, want := range map[string]string{
		"config_type: \"yaml\"\n": "does not start",
		start:                     "no result",
		start + "text: \"\"\nyml_multiline: true\n":     "yml_multiline",
		start + "error: []\n":                           "any error",
		start + "error: \"line 1\"\n":                   "wrong type",
		start + "error: [\"line 1\"]\ntext: \"\"\n":     "both",
		start + "text: \"\"\n-- text --\n":              "twice",
		start + "text: \"\"\nwarns [\"x\"]\n":           "neither",
		start + "text: \"\"\n" + start + "text: \"\"\n": "two cases",
	} {
		if _, err := parseCases("topic", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
