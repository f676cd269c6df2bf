package safefile

import (
	"errors"
	"fmt"
	"slices"
	"syscall"
)

// remedies follow the system's own words for an error.
var remedies = map[syscall.Errno]string{
	syscall.EACCES: "run as a user who may, for example with become",
	syscall.EPERM:  "run as a user who may, for example with become",
	syscall.EROFS:  "mount it for writing",
	syscall.ENOSPC: "free some space",
	syscall.EDQUOT: "free some space or raise the quota",
	syscall.EFBIG:  "raise the limit on file size",
	syscall.EMFILE: "a batch holds two for each file, so split it, or raise the limit with ulimit -n",
	syscall.ENFILE: "split the batch, or raise the system's limit",
	syscall.EBUSY:  "it is probably a mount point, which only unsafe_writes can rewrite",
}

// explain names the user's file, where err may name a temporary one.
func explain(verb, path string, err error) error {
	errno, isErrno := errors.AsType[syscall.Errno](err)
	if !isErrno {
		return fmt.Errorf("cannot %s %s: %w", verb, path, err)
	}
	if remedy, known := remedies[errno]; known {
		return fmt.Errorf("cannot %s %s: %w; %s", verb, path, errno, remedy)
	}
	return fmt.Errorf("cannot %s %s: %w", verb, path, errno)
}

func isAny(err error, causes ...syscall.Errno) bool {
	return slices.ContainsFunc(causes, func(cause syscall.Errno) bool { return errors.Is(err, cause) })
}
