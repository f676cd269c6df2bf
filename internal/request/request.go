// Package request decodes and checks a request to work on files. It touches none.
package request

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/arguments"
	"github.com/inlay-config/inlay/internal/suggest"
)

// Request is what one run of Inlay is to do.
type Request struct {
	// Jobs has one job, or one for each item of "files", or none beside Userdata.
	Jobs []Job
	// Batch reports that the request came with "files". Budget is what is left for it.
	Batch  bool
	Budget Budget
	// Userdata holds the arguments of [arguments.Userdata], or null.
	Userdata value.Value

	// DryRun works out the outcome and changes nothing.
	DryRun bool
	// Diff asks for the text before and after, up to DiffLimit bytes; 0 is no limit.
	Diff      bool
	DiffLimit int
}

const (
	// maxSize leaves room for the largest document with JSON's escapes in it.
	maxSize = 4 * core.MaxSize
	// defaultDiffLimit is Ansible's default for max_diff_size.
	defaultDiffLimit = 104448
)

// Read decodes the request that input holds as JSON.
func Read(input io.Reader) (Request, error) {
	object, err := readObject(input)
	if err != nil {
		return Request{}, err
	}
	return Decode(object)
}

// Decode returns the request that a map of keys makes. No error quotes a value.
func Decode(object value.Value) (Request, error) {
	request := Request{DiffLimit: defaultDiffLimit, Budget: 2 * core.MaxSize}
	var files value.Value
	var noLog bool
	keys := map[string]setter{
		"files":               data(&files),
		"userdata":            data(&request.Userdata),
		"_ansible_check_mode": boolean(&request.DryRun),
		"_ansible_diff":       boolean(&request.Diff),
		"_ansible_no_log":     boolean(&noLog),
		"_inlay_diff_limit":   integer(&request.DiffLimit),
	}
	rest, err := assign(object.Entries(), keys)
	if err != nil {
		return Request{}, err
	}
	request.Diff = request.Diff && !noLog
	rest = slices.DeleteFunc(rest, func(e value.Entry) bool { return strings.HasPrefix(e.Key, "_ansible_") })
	if err := checkKeys(rest, "files", "userdata"); err != nil {
		return Request{}, err
	}

	switch {
	case isSet(request.Userdata):
		if isSet(files) || slices.ContainsFunc(rest, func(e value.Entry) bool { return isSet(e.Value) }) {
			err = errors.New("userdata is a job of its own: put its arguments inside it, and nothing beside it")
		}
	case isSet(files):
		err = request.readFiles(files, rest)
	default:
		request.Jobs = make([]Job, 1)
		request.Jobs[0], err = readJob(rest)
	}
	return request, err
}

func readObject(input io.Reader) (value.Value, error) {
	encoded, err := io.ReadAll(io.LimitReader(input, maxSize+1))
	// Windows tools put a byte order mark in front.
	text := bytes.TrimPrefix(encoded, []byte("\ufeff"))
	switch start := bytes.TrimSpace(text); {
	case err != nil:
		return value.Value{}, fmt.Errorf("cannot read the request: %w", err)
	case len(encoded) > maxSize:
		return value.Value{}, errors.New("the request is larger than the limit of 128 MiB: split the work into several")
	case len(start) == 0:
		return value.Value{}, errors.New("the request is empty: give one JSON object; see inlay --help")
	case start[0] != '{':
		return value.Value{}, errors.New("the request must be a JSON object, in UTF-8; see inlay --help")
	}
	object, err := value.FromJSON(text)
	if err != nil {
		return value.Value{}, fmt.Errorf("cannot read the request: %w", err)
	}
	return object, nil
}

// checkKeys refuses a key that no job takes. It may suggest one of the others too.
func checkKeys(entries []value.Entry, others ...string) error {
	var d decoder
	known := slices.Concat(arguments.Names(arguments.Document), slices.Collect(maps.Keys(d.keys())), slices.Collect(maps.Keys(d.fileKeys())))
	for _, entry := range entries {
		if slices.Contains(known, entry.Key) {
			continue
		}
		public := slices.DeleteFunc(append(known, others...), func(name string) bool { return name[0] == '_' })
		slices.Sort(public)
		return fmt.Errorf("unknown key %.64q; %s", entry.Key, suggest.Hint(entry.Key, public, "the keys are "+strings.Join(public, ", ")))
	}
	return nil
}
