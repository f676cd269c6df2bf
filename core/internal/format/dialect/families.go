package dialect

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/internal/wildcard"
)

// What the families of several programs share.

type (
	plan   = statement.Plan
	source = statement.Source
)

// systemFolders are searched in this order by systemd and the programs that follow it.
var systemFolders = []string{"/etc", "/run", "/usr/local/lib", "/usr/lib", "/lib"}

// within returns the path of each name in each folder.
func within(folders []string, names ...string) (paths []string) {
	for _, folder := range folders {
		for _, name := range names {
			paths = append(paths, path.Join(folder, name))
		}
	}
	return paths
}

func oneFile(file string) source {
	return source{Folders: []string{path.Dir(file)}, Names: []string{path.Base(file)}}
}

func isUnder(file string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(file, folder+"/") })
}

// byIncludes returns the plans of a program that starts from one file. That has one of the
// names, and stands in a folder above the others or at its usual path.
func byIncludes(directive, usual string, names ...string) func(string) []plan {
	return func(file string) (plans []plan) {
		if slices.Contains(names, path.Base(file)) {
			return nil
		}
		folder := path.Dir(file)
		// A copy of the folder elsewhere may well include the original's drop-ins, and not its own.
		isDropIn := strings.HasSuffix(folder, ".d") && (isUnder(file, "/etc", "/usr/local/etc", "/var/lib") || strings.Contains(file, "/.ssh/"))
		for _, main := range within([]string{folder, path.Dir(folder), path.Dir(path.Dir(folder))}, names...) {
			p := plan{Main: main, Sources: []source{oneFile(main)}, IsDropIn: true}
			if isDropIn && path.Dir(main) == path.Dir(folder) {
				p.IfUnread = "add " + directive + " for it to " + main
			}
			plans = append(plans, p)
		}
		if usual != "" && isUnder(file, "/etc") {
			plans = append(plans, plan{Main: usual, Sources: []source{oneFile(usual)}, IsDropIn: true})
		}
		return plans
	}
}

// withFolder returns the plan of a main file and its folder of drop-ins, if the file is one of them.
func withFolder(file, main, folder string, dropIns source) []plan {
	if file != main && path.Dir(file) != folder {
		return nil
	}
	dropIns.Folders = []string{folder}
	return []plan{{Sources: []source{oneFile(main), dropIns}, IsDropIn: file != main, IfUnread: "its name must end in " + dropIns.Suffix}}
}

func endItsName(suffix string) string {
	return "its name must end in " + suffix + ", and not be that of a file under /etc or /run that hides it"
}

// from returns a pattern as it is if it is absolute, and else as one that starts beside a file.
func from(file, pattern string) string {
	if path.IsAbs(pattern) || file == "" {
		return pattern
	}
	return wildcard.Quote(path.Dir(file)) + "/" + pattern
}

// fromHome is for the patterns that start with ~/, given the end of the main file's path below its home.
func fromHome(main, pattern string, ends ...string) (string, bool) {
	rest, hasTilde := strings.CutPrefix(pattern, "~/")
	for _, end := range ends {
		if home, isAtHome := strings.CutSuffix(main, end); isAtHome && hasTilde {
			return wildcard.Quote(home) + "/" + rest, true
		}
	}
	return pattern, !hasTilde
}

// spelling returns the lookup for these names by their lower case.
func spelling(names string) func(id string) string {
	byID := sync.OnceValue(func() map[string]string {
		byID := map[string]string{}
		for name := range strings.FieldsSeq(names) {
			byID[strings.ToLower(name)] = name
		}
		return byID
	})
	return func(id string) string { return byID()[id] }
}

// includesPattern is for an include whose whole value is one pattern.
func includesPattern(e statement.Entry, file, _ string) []string {
	if !e.Key.Include {
		return nil
	}
	return []string{from(file, e.Value.Text)}
}

// includesPath is for an include that names one file or folder. A path that starts where the program happens to run is left out.
func includesPath(e statement.Entry, _, _ string) []string {
	if !e.Key.Include || !path.IsAbs(e.Value.Text) {
		return nil
	}
	return []string{wildcard.Quote(path.Clean(e.Value.Text))}
}
