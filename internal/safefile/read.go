package safefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"
)

// ErrTooLarge is the error for a file over the limit that its reader gave.
var ErrTooLarge = errors.New("the file is too large")

// ErrNotRegular is the error for a directory, a FIFO or the like.
var ErrNotRegular = errors.New("name a regular file")

// Read returns the content of a regular file of at most limit bytes.
func Read(path string, limit int64) (string, fs.FileInfo, error) {
	handle, info, err := openRegular(path, 0)
	if err != nil {
		return "", nil, err
	}
	defer handle.Close()
	content, err := readAll(handle, info, limit)
	return content, info, err
}

// openRegular looks before it opens, since opening a FIFO blocks and opening a
// device may set it going.
func openRegular(path string, flags int) (*os.File, fs.FileInfo, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, nil, notRegular(path, info)
	}
	handle, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK|syscall.O_NOCTTY|flags, 0)
	if err != nil {
		return nil, nil, explain("read", path, err)
	}
	info, err := handle.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = notRegular(path, info)
	}
	if err != nil {
		handle.Close()
		return nil, nil, err
	}
	return handle, info, nil
}

func notRegular(path string, info fs.FileInfo) error {
	kind := "a device or a socket"
	if info.IsDir() {
		kind = "a directory"
	} else if info.Mode()&fs.ModeNamedPipe != 0 {
		kind = "a FIFO"
	}
	return fmt.Errorf("%s is %s: %w", path, kind, ErrNotRegular)
}

func readAll(handle *os.File, info fs.FileInfo, limit int64) (string, error) {
	if info.Size() > limit {
		return "", ErrTooLarge
	}
	var content strings.Builder
	content.Grow(int(info.Size()))
	size, err := io.Copy(&content, io.NewSectionReader(handle, 0, limit+1))
	if err != nil {
		return "", explain("read", handle.Name(), err)
	}
	if size > limit {
		return "", ErrTooLarge
	}
	return content.String(), nil
}

// HasACL reports whether a file or a directory has an access control list, or may have.
func HasACL(path string) bool {
	handle, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return true
	}
	defer handle.Close()
	return readACL(handle) != ""
}
