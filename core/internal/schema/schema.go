// Package schema judges data by a JSON Schema. What it reports holds none of the data's values.
package schema

import (
	"errors"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// address is where the schema is taken to be, for its relative references.
const address = "schema:///"

const (
	// maxParts is the most maps that a schema may have. Compiling takes their square.
	maxParts = 20_000
	// maxValues is the most that a document may have. The library keeps a record of each fault.
	maxValues = 1_000_000
	// A few nested alternatives can ask for any amount of work, so the steps are counted.
	freeSteps, stepsPerValue = 300_000, 200
)

// Schema is a compiled schema, for one request.
type Schema struct {
	compiled *jsonschema.Schema
	untyped  bool
	textKey  string
	// names are the keys that it speaks of, if it is untyped.
	names []string
	// steps is how many are left.
	steps int
}

// Compile checks a schema. It reads nothing else, whatever the schema refers to.
// Untyped is for a file whose values are all text. A textKey lets a map stand for the text under it, and a text for such a map.
func Compile(source *tree.Node, untyped bool, textKey string) (*Schema, error) {
	given := newInstance(source, asYAML12)
	if given.maps > maxParts {
		return nil, errors.New("it has more than the limit of 20,000 maps; leave out the definitions that this file does not use")
	}
	s, compiler := &Schema{untyped: untyped, textKey: textKey, steps: freeSteps}, jsonschema.NewCompiler()
	compiler.UseLoader(nil)
	compiler.RegisterVocabulary(&jsonschema.Vocabulary{URL: address + "extension", Compile: s.extend})
	compiler.AssertVocabs()
	err := compiler.AddResource(address, given.data)
	if err == nil {
		s.compiled, err = compiler.Compile(address)
	}
	if err != nil {
		return nil, explain(err, given)
	}
	return s, nil
}

func explain(err error, source *instance) error {
	if _, outside := errors.AsType[*jsonschema.LoadURLError](err); outside {
		return errors.New("a $ref or $schema in it points outside it, and nothing is fetched; " +
			"copy that part into $defs, or name a draft from 4 to 2020-12")
	}
	if invalid, is := errors.AsType[*jsonschema.SchemaValidationError](err); is {
		first := findings(invalid.Err)[0]
		_, within, _ := strings.Cut(invalid.URL, "#")
		first.location = append(strings.Split(within, "/")[1:], first.location...)
		return fault.At(source.find(first.location).path, "it is not a valid JSON Schema: this %s", first.rule)
	}
	return errors.New("it is not a valid JSON Schema: " + strings.ReplaceAll(err.Error(), address, ""))
}

// Violation is one rule that the data breaks.
type Violation struct {
	Path tree.Path
	Rule string
}

// Report is the rules that data breaks: how many, and the first in the order of their paths.
type Report struct {
	Count int
	First []Violation
}

// Listed is the most violations that a report holds.
const Listed = 100

// Check reports the rules that root breaks however its scalars are read. The error is a fault of the schema.
func (s *Schema) Check(root *tree.Node) (report Report, err error) {
	defer func() {
		switch stop := recover().(type) {
		case nil:
		case tooCostly:
			err = errors.New("it takes more than the limit of 200 steps a value; nest fewer alternatives and $refs")
		default:
			panic(stop)
		}
	}()
	read := asYAML12
	if s.untyped {
		read = asUntyped
	}
	data := newInstance(root, read)
	data.untyped = s.untyped
	if data.values > maxValues {
		return Report{}, errors.New("the document holds more than the limit of one million values for a schema to judge; split it")
	}
	report = s.check(data)
	if report.Count == 0 || s.untyped || !data.ambiguous {
		return report, nil
	}
	// Under "if" and "not", the scalar that decides is not the one that is blamed.
	if other := s.check(newInstance(root, asYAML11)); other.Count < report.Count {
		return other, nil
	}
	return report, nil
}

// check validates the data, and again for as long as a value at fault has another reading.
func (s *Schema) check(data *instance) Report {
	// A value has few readings, so more rounds would serve only a chain of conditions.
	const rounds = 8
	for round := 1; ; round++ {
		s.steps += stepsPerValue * data.values
		found := findings(s.compiled.Validate(data.data))
		if round == rounds || !data.reread(found) {
			return data.report(found)
		}
	}
}
