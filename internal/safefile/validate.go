package safefile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// RejectedError is the error for content that the validator refused. What it printed
// may quote the file, so that is kept out of the message.
type RejectedError struct {
	Path           string
	ExitStatus     int
	Stdout, Stderr string
}

func (r *RejectedError) Error() string {
	return fmt.Sprintf("failed to validate the new content of %s: the command ended with status %d; see stdout and stderr", r.Path, r.ExitStatus)
}

// runValidator checks the draft that is to become path.
func runValidator(ctx context.Context, c []string, draft, path string) error {
	directory, err := filepath.Abs(".")
	if err == nil && !filepath.IsAbs(draft) {
		draft = directory + "/" + draft
	}
	words := make([]string, len(c))
	for i, word := range c {
		words[i] = strings.NewReplacer("%%", "%", "%s", draft).Replace(Expand(word))
	}
	var stdout, stderr firstMiB
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Stdout, command.Stderr = &stdout, &stderr
	// A daemon that the validator leaves behind would hold the pipes open for ever.
	command.WaitDelay = time.Second
	err = command.Run()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if exit, refused := errors.AsType[*exec.ExitError](err); refused {
		return &RejectedError{path, exit.ExitCode(), string(stdout), string(stderr)}
	}
	if isAny(err, syscall.EMFILE, syscall.ENFILE) {
		return explain("run validate for", path, err)
	}
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return fmt.Errorf("cannot run validate for %s: %w; check the program's name and PATH", path, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

// firstMiB keeps the first MiB that is written to it.
type firstMiB []byte

func (h *firstMiB) Write(data []byte) (int, error) {
	*h = append(*h, data[:min(len(data), 1<<20-len(*h))]...)
	return len(data), nil
}
