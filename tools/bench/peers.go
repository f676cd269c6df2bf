package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// peer is the usual tool for a format, and how much better than it Inlay must be.
type peer struct {
	format format
	// kilobytes is the size of the document.
	kilobytes    int
	name, tool   string
	versionFlags []string
	// arguments make the program set newWord at a path.
	arguments func(program string, path []string) []string
	// prints is set for a tool that cannot edit in place.
	prints bool
	// faster and leaner are the least ratios of the peer's time and memory to Inlay's.
	faster, leaner float64
}

const tomlkitProgram = `import pathlib, sys, tomlkit
file, section, key, value = sys.argv[1:]
document = tomlkit.parse(pathlib.Path(file).read_text())
document[section][key] = value
pathlib.Path(file).write_text(tomlkit.dumps(document))`

func assignment(path []string) string {
	return fmt.Sprintf(".%s = %q", strings.Join(path, "."), newWord)
}

func augtool(dialect, lens string, faster float64) peer {
	return peer{
		format: dialectFormat(dialect), kilobytes: 100, name: "augtool", tool: "augtool", versionFlags: []string{"--version"}, faster: faster,
		arguments: func(program string, path []string) []string {
			return augtoolSet(program, lens, documentFile, path[0], newWord)
		},
	}
}

// augtoolSet returns the arguments that load only the one lens, and set a key.
func augtoolSet(program, lens, file, key, value string) []string {
	lenses := filepath.Join(filepath.Dir(program), "../root/usr/share/augeas/lenses/dist")
	return []string{
		"--root", ".", "--include", lenses, "--noautoload", "--transform", lens + " incl /" + file,
		"--autosave", "set", "/files/" + file + "/" + key, value,
	}
}

// peers is a function so that the launcher, which must stay small, never makes the dialects.
func peers() []peer {
	return []peer{
		{
			format: yamlFormat, kilobytes: 1000, name: "yq", tool: "yq", versionFlags: []string{"--version"}, faster: 5, leaner: 2,
			arguments: func(_ string, path []string) []string { return []string{"--inplace", assignment(path), documentFile} },
		},
		{
			format: tomlFormat, kilobytes: 1000, name: "tomlkit", tool: "tomlkit-python", faster: 15,
			versionFlags: []string{"-c", "import tomlkit; print(tomlkit.__version__)"},
			arguments: func(_ string, path []string) []string {
				return []string{"-c", tomlkitProgram, documentFile, path[0], path[1], newWord}
			},
		},
		{
			format: iniFormat, kilobytes: 1000, name: "crudini", tool: "crudini", versionFlags: []string{"--version"}, faster: 15,
			arguments: func(_ string, path []string) []string {
				return []string{"--set", documentFile, path[0], path[1], newWord}
			},
		},
		{
			format: jsonFormat, kilobytes: 1000, name: "jq", tool: "jq", versionFlags: []string{"--version"}, faster: 1, prints: true,
			arguments: func(_ string, path []string) []string { return []string{assignment(path), documentFile} },
		},
		{
			format: xmlFormat, kilobytes: 1000, name: "xmlstarlet", tool: "xmlstarlet", versionFlags: []string{"--version"}, faster: 1,
			arguments: func(_ string, path []string) []string {
				return []string{"edit", "--pf", "--inplace", "--update", "/" + strings.Join(path, "/"), "--value", newWord, documentFile}
			},
		},
		augtool("shell", "Shellvars", 20),
		augtool("sshd", "Sshd", 20),
		augtool("nginx", "Nginx", 10),
	}
}

func (b *bench) peers() {
	// More than elsewhere, since a short process varies more from run to run.
	runs := 4*b.runs + 1
	table(fmt.Sprintf("One edit in a file, commented except in JSON; median of %d interleaved runs. Inlay syncs the file to disk.", runs),
		"Format", "Inlay", "Peer", "Peer's cost", "Times as fast", "Share of memory", "Target")
	for _, p := range peers() {
		b.row(fmt.Sprintf("%s, %d KB", p.format.name, p.kilobytes), func(dir string) ([]string, error) { return p.race(b.inlay, dir, runs) })
	}
}

func (p peer) race(inlay, dir string, runs int) ([]string, error) {
	program, version, err := p.find()
	if err != nil {
		return nil, err
	}
	costs, err := medians(dir, runs, p.jobs(inlay, program)...)
	if err != nil {
		return nil, err
	}
	faster, leaner := ratio(costs[1].Wall, costs[0].Wall), ratio(costs[1].Peak, costs[0].Peak)
	target := fmt.Sprintf("%g times as fast", p.faster)
	if p.faster == 1 {
		target = "no slower"
	}
	if p.leaner > 0 {
		target += fmt.Sprintf(", %.0f%% of the memory", 100/p.leaner)
	}
	return []string{
		costs[0].String(), p.name + " " + version, costs[1].String(),
		fmt.Sprintf("%.1f", faster), fmt.Sprintf("%.0f%%", 100/leaner),
		target + ": " + verdict(faster >= p.faster && leaner >= p.leaner),
	}, nil
}

// tool returns the path of a program, which it may first install.
func tool(name string) (string, error) {
	path, err := script("tool", name)
	return strings.TrimSpace(path), err
}

// script runs one of tools/scripts, and returns what it prints.
func script(name, argument string) (string, error) {
	command := exec.Command("tools/scripts/"+name, argument)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", command, err)
	}
	return string(output), nil
}

func (p peer) find() (program, version string, err error) {
	if program, err = tool(p.tool); err != nil {
		return "", "", err
	}
	banner, err := exec.Command(program, p.versionFlags...).CombinedOutput()
	return program, string(regexp.MustCompile(`\d+(\.\d+)+`).Find(banner)), err
}

// jobs has Inlay and the peer make the same edit. The peer may change white space, and nothing else.
func (p peer) jobs(inlay, program string) []job {
	sections := servicesOfSize(p.format, 1000*p.kilobytes)
	edit, edited := oneEdit(p.format, sections), sections[len(sections)/2]
	theirs := job{
		command: append([]string{program}, p.arguments(program, p.format.path(edited.name, edited.middle().key))...),
		files:   map[string]string{documentFile: edit.before},
		check: func(stdout, got string) error {
			if p.prints {
				got = stdout
			}
			if !slices.Equal(strings.Fields(got), strings.Fields(edit.after)) {
				return errors.New("the result differs from the expected one in more than white space")
			}
			return nil
		},
	}
	return []job{edit.job(inlay), theirs}
}

func (b *bench) small() {
	const target = 10 * time.Millisecond
	runs := 10 * b.runs
	table(fmt.Sprintf("One edit in a 5 KB file, synced to disk; median of %d runs.", runs), "Format", "Inlay", "Under "+target.String())
	for _, f := range formats {
		b.row(f.name+", 5 KB", func(dir string) ([]string, error) {
			costs, err := medians(dir, runs, oneEdit(f, servicesOfSize(f, 5000)).job(b.inlay))
			if err != nil {
				return nil, err
			}
			return []string{costs[0].String(), verdict(costs[0].Wall < target)}, nil
		})
	}
}
