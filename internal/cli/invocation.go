package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/request"
	"github.com/inlay-config/inlay/internal/run"
)

// standard is the name that stands for stdin or stdout.
const standard = "-"

// invocation is one use of a command on one file.
type invocation struct {
	*cobra.Command
	file string
	// layerFiles are the names of the files that the layers came from.
	layerFiles []string
	hasReadIn  bool
}

// readFile takes a pipe too, as a shell's <(command) gives.
func (in *invocation) readFile(path string) (string, error) {
	file := os.Stdin
	if path == standard && in.hasReadIn {
		return "", errors.New("stdin can be read only once; give - for one file, and a name for the others")
	}
	in.hasReadIn = in.hasReadIn || path == standard
	if path != standard {
		var err error
		if file, err = os.Open(path); err != nil {
			return "", fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
		}
		defer file.Close()
	}
	content, err := io.ReadAll(io.LimitReader(file, core.MaxSize+1))
	switch {
	case err != nil:
		return "", fmt.Errorf("cannot read %s: %w", nameOf(path), errors.Unwrap(err))
	case len(content) > core.MaxSize:
		return "", fmt.Errorf("%s is larger than the limit of 32 MiB: split it", nameOf(path))
	}
	return string(content), nil
}

func nameOf(path string) string {
	if path == standard {
		return "stdin"
	}
	return path
}

// keysOfFile returns the keys of a request that say where the document is, and where the result goes.
func (in *invocation) keysOfFile(writes bool) ([]value.Entry, error) {
	dest, isGlob := textOf(in.Command, "dest"), isOn(in.Command, "glob")
	source := value.Entry{Key: "src", Value: value.String(in.file)}
	switch {
	case in.file == "":
		return nil, errors.New("FILE is empty; name a file, or give - for stdin")
	case isGlob && (dest != "" || in.file == standard):
		return nil, errors.New("--glob edits files in place, so it takes neither --dest nor stdin")
	case isGlob:
		source.Key = "glob"
	case in.file == standard:
		if dest == "" && textOf(in.Command, "type") == "" {
			return nil, errors.New("stdin has no name to tell its format; give --type, as in --type yaml")
		}
		content, err := in.readFile(standard)
		if err != nil {
			return nil, err
		}
		source = value.Entry{Key: "content", Value: value.String(content)}
	case writes && dest == "":
		source.Key = "path"
	}
	if dest == "" || dest == standard {
		return []value.Entry{source}, nil
	}
	return []value.Entry{source, {Key: "dest", Value: value.String(dest)}}, nil
}

// request returns the one that the file and the flags make, with more keys.
func (in *invocation) request(writes bool, more ...value.Entry) (request.Request, error) {
	flags, err := in.keysOfFlags()
	if err != nil {
		return request.Request{}, err
	}
	file, err := in.keysOfFile(writes)
	if err != nil {
		return request.Request{}, err
	}
	r, err := request.Decode(value.Map(append(append(flags, file...), more...)...))
	if err != nil {
		return r, in.reworded(err)
	}
	r.Jobs[0].IsTyped = true
	return r, nil
}

// run carries out a request, and prints its warnings.
func (in *invocation) run(r request.Request) ([]run.Result, error) {
	ctx := context.Background()
	if r.Jobs[0].Writes() {
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGABRT)
		defer stop()
	}
	results, err := run.Jobs(ctx, r)
	if err != nil {
		return nil, in.reworded(err)
	}
	for _, result := range results {
		for _, warning := range result.Warnings {
			if result.Job.Glob != nil {
				warning = result.Job.Src + ": " + warning
			}
			say("warning: " + in.reword(warning))
		}
	}
	return results, nil
}
