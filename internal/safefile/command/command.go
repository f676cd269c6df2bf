// Package command reads the command that validates a file.
package command

import (
	"errors"
	"strings"

	"github.com/kballard/go-shellquote"
)

// Parse splits text into a program and its arguments, as a shell would. It has %s
// where a file's name goes, and runs without a shell.
func Parse(text string) ([]string, error) {
	bare := strings.ReplaceAll(text, "%%", "")
	if strings.Count(bare, "%s") != 1 || strings.Count(bare, "%") != 1 {
		return nil, errors.New("must hold %s once, for the file to check; write %% for a percent sign")
	}
	words, err := shellquote.Split(text)
	if err != nil {
		return nil, errors.New("has a quote that is not closed, or ends in a backslash")
	}
	return words, nil
}
