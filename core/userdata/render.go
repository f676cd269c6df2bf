package userdata

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/budget"
)

// Render returns the userdata for a request. It returns everything or nothing;
// the error is an [*Error]. It does no I/O, and is safe for concurrent use.
func Render(request Request) (Result, error) {
	var warn warnings
	parts, err := unpack(&request, &warn)
	if err != nil {
		return Result{}, err
	}
	pieces, err := piecesOf(request, parts, &warn)
	if err != nil {
		return Result{}, err
	}
	content, err := pack(pieces, request.Boundary, &warn)
	if err != nil {
		return Result{}, err
	}
	delivery := Delivery{request.Gzip, request.Cloud, request.MaxBytes}
	result, err := delivery.pack(content, whatIsLarge(pieces, request.Files)+whatIsEncoded(pieces, content))
	if err != nil {
		return Result{}, err
	}
	result.Warnings = append(warn, result.Warnings...)
	return result, nil
}

// piecesOf returns the document, the stub, the scripts that came in content, the script and the other parts, in that order.
func piecesOf(request Request, parts []givenPart, warn *warnings) ([]piece, error) {
	b := new(budget.Budget)
	joining, others, err := readParts(parts, request, b, warn)
	if err != nil {
		return nil, err
	}
	script, err := joinScript(request.Script, request.ScriptEnv, warn)
	if err != nil {
		return nil, err
	}
	if script != "" {
		inContent := 0
		for inContent < len(others) && others[inContent].from.argument() == "content" {
			inContent++
		}
		others = slices.Insert(others, inContent, piece{from: place{"script"}, kind: shellScript, body: script})
	}
	if others, err = withStub(others, request, warn); err != nil {
		return nil, err
	}
	document, hasKeys, err := buildDocument(request, joining, b, warn)
	if err != nil {
		return nil, err
	}
	// cloud-init reports a document with no keys as a failed part.
	if hasKeys || (document.body != "" && len(others) == 0) {
		others = slices.Insert(others, 0, document)
	}
	warnOfPlaceholders(request, parts, warn)
	makeTemplatesAddUp(others)
	return others, checkFilenames(others)
}
