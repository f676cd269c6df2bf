package core

import (
	"github.com/inlay-config/inlay/core/internal/engine"
	"github.com/inlay-config/inlay/core/value"
)

// Vet finds what is wrong with a request before its document can be had, as for a file
// on a machine that does not exist yet. It ignores Content and Data. The result has
// only warnings, and the error is an [*Error].
func Vet(request Request) (Result, error) {
	request.Content, request.Data = "", value.Value{}
	job, err := request.job()
	if err != nil {
		return Result{}, err
	}
	warnings, err := job.Vet()
	if err != nil {
		return Result{}, request.newError(err)
	}
	return newResult(engine.Outcome{Warnings: warnings}), nil
}
