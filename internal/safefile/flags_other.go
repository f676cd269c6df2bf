//go:build !linux

package safefile

import (
	"errors"
	"os"
)

func readFlags(*os.File) FlagSet { return 0 }

func writeFlags(*os.File, FlagSet) error { return errors.New("attributes works only on Linux") }
