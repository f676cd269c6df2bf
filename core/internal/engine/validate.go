package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/json"
	"github.com/inlay-config/inlay/core/internal/format/yaml"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/schema"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/value"
)

// Violation is a broken rule of the schema, with its line in the result.
type Violation struct {
	schema.Violation
	// File is set where the data is that of several files.
	File string
	Line int
}

// compileSchema returns nil for null.
func compileSchema(given value.Value, f format.Format) (*schema.Schema, error) {
	if given.Kind() == value.KindNull {
		return nil, nil
	}
	source, err := readSchema(given)
	if err != nil {
		return nil, err
	}
	if source.Kind != tree.Map && source.Kind != tree.Bool {
		return nil, errors.New("it must be a JSON Schema, as a map or as text in JSON or YAML, not a file's name")
	}
	return schema.Compile(source, f.Untyped, f.TextKey)
}

func readSchema(given value.Value) (*tree.Node, error) {
	if given.Kind() != value.KindString {
		if err := checkData(given, false); err != nil {
			return nil, err
		}
		return tree.FromValue(given), nil
	}
	file, err := Open(json.Format, given.Text())
	if err == nil {
		return file.Roots()[0], nil
	}
	file, asYAML := Open(yaml.Format, given.Text())
	if asYAML == nil {
		return file.Roots()[0], nil
	}
	if !strings.HasPrefix(strings.TrimSpace(given.Text()), "{") {
		err = asYAML
	}
	f := fault.From(err)
	f.TypeArgument = ""
	return nil, f
}

// validate has the schema, if there is one, judge each document that holds something.
func validate(file format.File, judge *schema.Schema) error {
	if judge == nil {
		return nil
	}
	documents, err := documentsOf(file, &format.Audit{Names: judge.Names()})
	if err != nil {
		return err
	}
	return judgeAll(documents, judge)
}

func judgeAll(documents []document, judge *schema.Schema) error {
	var listed []Violation
	count := 0
	for _, d := range documents {
		report, err := judge.Check(d.root)
		if err != nil {
			return In("schema", err)
		}
		count += report.Count
		// Finding a line takes a pass over the file, so the limit is for all the documents.
		for _, violation := range report.First[:min(len(report.First), schema.Listed-len(listed))] {
			file, line := d.place(violation.Path)
			listed = append(listed, Violation{violation, file, line})
		}
	}
	if count == 0 {
		return nil
	}
	slices.SortStableFunc(listed, func(a, b Violation) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)) })
	return &Error{Argument: "content", Fault: &fault.Error{Message: describe(listed, count)}, Violations: listed}
}

func describe(listed []Violation, count int) string {
	parts := make([]string, len(listed))
	for i, v := range listed {
		place := fmt.Sprintf(", on line %d,", v.Line)
		if v.File != "" {
			place = fmt.Sprintf(", on line %d of %s,", v.Line, v.File)
		} else if v.Line == 0 {
			place = ""
		}
		parts[i] = cmp.Or(v.Path.String(), "the document") + place + " " + v.Rule
	}
	if count > len(listed) {
		parts = append(parts, fmt.Sprintf("and %d more", count-len(listed)))
	}
	return "the result breaks the schema: " + strings.Join(parts, "; ")
}
