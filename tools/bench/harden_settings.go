package main

import (
	"fmt"
	"strings"

	"github.com/google/go-cmp/cmp"
)

// settings holds what each program reads from a host's files.
type settings map[string]string

func readSettings(root string) (settings, error) {
	output, err := script("host-settings", root)
	found := settings{}
	for _, section := range strings.Split("\n"+output, "\n== ")[1:] {
		name, text, _ := strings.Cut(section, "\n")
		found[name] = text
	}
	return found, err
}

// hardenedSettings returns those of the example's result. Each program must see a change, or comparing would show nothing.
func hardenedSettings() (settings, error) {
	before, err := readSettings(hardenExample + "/files")
	if err != nil {
		return nil, err
	}
	after, err := readSettings(hardenExample + "/expected")
	for name := range after {
		if after[name] == before[name] {
			return nil, fmt.Errorf("%s reads the same before and after the hardening", name)
		}
	}
	return after, err
}

// heldBy fails if a program reads other settings from the files below root.
func (want settings) heldBy(root string) error {
	got, err := readSettings(root)
	if diff := cmp.Diff(want, got); err == nil && diff != "" {
		return fmt.Errorf("the programs read other settings from %s (-want +got):\n%s", root, diff)
	}
	return err
}
