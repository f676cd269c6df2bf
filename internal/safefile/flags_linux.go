package safefile

import (
	"os"

	"golang.org/x/sys/unix"

	"github.com/inlay-config/inlay/internal/safefile/chattr"
)

// readFlags returns none on a file system that has no flags.
func readFlags(handle *os.File) chattr.Flags {
	flags, _ := unix.IoctlGetUint32(int(handle.Fd()), unix.FS_IOC_GETFLAGS)
	return chattr.Flags(flags) & chattr.All()
}

// writeFlags leaves alone the flags that the file system manages.
func writeFlags(handle *os.File, want chattr.Flags) error {
	flags, err := unix.IoctlGetUint32(int(handle.Fd()), unix.FS_IOC_GETFLAGS)
	if err == nil {
		err = unix.IoctlSetPointerInt(int(handle.Fd()), unix.FS_IOC_SETFLAGS, int(chattr.Flags(flags)&^chattr.All()|want))
	}
	// Some file systems drop an unknown flag without a word.
	if isAny(err, unix.ENOTTY) || err == nil && readFlags(handle) != want {
		return unix.EOPNOTSUPP
	}
	return err
}
