//go:build !linux && !darwin

package safefile

import "os"

// Extended attributes have another interface here, and there is no SELinux.

func copyXattrs(_, _ *os.File) error { return nil }

func readACL(*os.File) string { return "" }

func readContext(*os.File) string { return "" }

func writeContext(*os.File, string) error { return nil }
