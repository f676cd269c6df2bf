package core

import (
	"github.com/inlay-config/inlay/core/internal/engine"
	"github.com/inlay-config/inlay/core/internal/format/table"
	"github.com/inlay-config/inlay/core/value"
)

// Reading is a rendered document with its data.
type Reading struct {
	Result
	// Data is what the result holds; of several YAML documents, the first.
	Data value.Value
	// Documents holds the data of each document if there are several, and is nil
	// otherwise. Empty documents do not count.
	Documents []value.Value
}

// Read is [Render], and also returns the result's data. A request with nothing
// to set reads its Content.
//
// A key/value file gives strings as its program reads them, top-level keys at
// the root, a list for repeats that add up, and {"$raw": TEXT} for a value that
// needs expanding.
func Read(request Request) (Reading, error) {
	outcome, err := request.run()
	if err != nil {
		return Reading{}, err
	}
	return request.newReading(outcome)
}

func (r Request) newReading(outcome engine.Outcome) (Reading, error) {
	documents, err := engine.Data(outcome.File)
	if err != nil {
		return Reading{}, r.newError(err)
	}
	outcome.Warnings = append(outcome.Warnings, engine.LeftOut(outcome.File)...)
	reading := Reading{Result: newResult(outcome), Data: documents[0]}
	if len(documents) > 1 {
		reading.Documents = documents
	}
	return reading, nil
}

// SameData reports whether other, a text in the request's format, holds the
// same data as rendered, whatever its comments, spacing and order of keys. A
// text that cannot be read holds no data, and is the same as nothing.
//
// With Compat, what config_template rewrites without a change of meaning is the
// same too: YAML's yes and true, an INI section in one piece or in several, or
// the lines of a repeated key that other has sorted.
func SameData(request Request, rendered, other string) bool {
	f, known := table.Named(string(request.Format))
	return known && engine.SameData(f.Under(request.Compat), rendered, other)
}
