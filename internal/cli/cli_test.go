package cli

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/request"
)

func TestHelpFitsATerminal(t *testing.T) {
	root := Root("")
	if lines := strings.Count(help(root), "\n"); lines > 23 {
		t.Errorf("inlay --help has %d lines", lines)
	}
	for _, c := range append(root.Commands(), root) {
		if !strings.HasPrefix(help(c), c.Short+".\n\nExamples:\n  ") {
			t.Errorf("the help of %s does not start with examples", c.Name())
		}
	}
	for _, page := range append(slices.Collect(maps.Values(pages(root))), help(root)) {
		for line := range strings.SplitSeq(page, "\n") {
			if len(line) > width {
				t.Errorf("the help has a long line: %s", line)
			}
		}
	}
	for _, format := range core.Formats() {
		if !strings.Contains(typesTopic(), "  "+string(format)+" ") {
			t.Errorf("inlay help types lacks %s", format)
		}
	}
}

func TestEachKeyOfARequestIsAFlag(t *testing.T) {
	_, err := request.Decode(value.Map(value.Entry{Key: "nothing like any key", Value: value.Bool(true)}))
	_, listed, _ := strings.Cut(err.Error(), "the keys are ")
	// Commands and their arguments stand for these. A VALUE can spell 1.0, so it needs no keep_floats.
	covered := strings.Fields("content src path layers config_overrides read effective files userdata keep_floats")
	for _, f := range keyFlags {
		covered = append(covered, f.key)
	}
	if slices.Sort(covered); listed != strings.Join(covered, ", ") {
		t.Errorf("a request has the keys\n%s\nand the command line has\n%s", listed, strings.Join(covered, ", "))
	}
}

// messages returns each string in the code below the command line that could be a sentence.
func messages(t *testing.T) (all []string) {
	for _, folder := range []string{"../../core/internal", "../disk", "../request", "../run", "../safefile"} {
		err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			source, err := os.ReadFile(path)
			var s scanner.Scanner
			s.Init(token.NewFileSet().AddFile(path, -1, len(source)), source, nil, 0)
			for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
				if text, _ := strconv.Unquote(literal); kind == token.STRING && strings.Contains(text, " ") {
					all = append(all, text)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return all
}

func TestMessagesNameFlags(t *testing.T) {
	var in invocation
	keys := []string{"set conflicts", "set create", "set backup", "set validate", "set root", "set glob"}
	for _, f := range keyFlags {
		if strings.Contains(f.key, "_") {
			keys = append(keys, f.key)
		}
	}
	namesKey, all := regexp.MustCompile(strings.Join(keys, "|")), messages(t)
	for _, message := range all {
		if key := namesKey.FindString(in.reword(message)); key != "" {
			t.Errorf("add a phrase for %s in: %s", key, message)
		}
	}
	all = append(all, "check config_type") // which a fault puts together
	for i, phrase := range slices.Concat(phrases, directives) {
		if i%2 == 0 && !slices.ContainsFunc(all, func(message string) bool { return strings.Contains(message, phrase) }) {
			t.Errorf("no message says %q any more", phrase)
		}
	}
}
