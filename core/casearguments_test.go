package core_test

import (
	"slices"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/arguments"
)

// Package arguments imports the core, so only this outer package can lend it to the cases.
func init() {
	core.DecodeCase = func(given value.Value) (core.Request, error) {
		known := arguments.Names(arguments.Document)
		if slices.ContainsFunc(given.Entries(), func(e value.Entry) bool { return !slices.Contains(known, e.Key) }) {
			return core.Request{}, arguments.Config.Run(given).Err()
		}
		return arguments.Request(given)
	}
}
