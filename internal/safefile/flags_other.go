//go:build !linux

package safefile

import (
	"errors"
	"os"

	"github.com/inlay-config/inlay/internal/safefile/chattr"
)

func readFlags(*os.File) chattr.Flags { return 0 }

func writeFlags(*os.File, chattr.Flags) error { return errors.New("attributes works only on Linux") }
