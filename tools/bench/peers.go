package main

import (
	"bytes"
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
	format       format
	name, tool   string
	versionFlags []string
	arguments    func(file, section, key string) []string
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

func assignment(section, key string) string { return fmt.Sprintf(".%s.%s = %q", section, key, newWord) }

var peers = []peer{
	{
		format: yamlFormat, name: "yq", tool: "yq", versionFlags: []string{"--version"}, faster: 5, leaner: 2,
		arguments: func(file, section, key string) []string { return []string{"--inplace", assignment(section, key), file} },
	},
	{
		format: tomlFormat, name: "tomlkit", tool: "tomlkit-python", faster: 15,
		versionFlags: []string{"-c", "import tomlkit; print(tomlkit.__version__)"},
		arguments: func(file, section, key string) []string {
			return []string{"-c", tomlkitProgram, file, section, key, newWord}
		},
	},
	{
		format: iniFormat, name: "crudini", tool: "crudini", versionFlags: []string{"--version"}, faster: 15,
		arguments: func(file, section, key string) []string { return []string{"--set", file, section, key, newWord} },
	},
	{
		format: jsonFormat, name: "jq", tool: "jq", versionFlags: []string{"--version"}, faster: 1, prints: true,
		arguments: func(file, section, key string) []string { return []string{assignment(section, key), file} },
	},
}

func (b *bench) peers() {
	table(fmt.Sprintf("One edit in a 1 MB file, commented except in JSON; median of %d interleaved runs. Inlay syncs the file to disk.", b.peerRuns()),
		"Format", "Inlay", "Peer", "Peer's cost", "Times as fast", "Share of memory", "Target")
	for _, peer := range peers {
		b.row(peer.format.name+", 1 MB", func(t *trial) []string { return b.race(t, peer) })
	}
}

func (b *bench) race(t *trial, p peer) []string {
	program, version, err := p.find()
	sections := servicesOfSize(p.format, 1_000_000)
	t.addEdits(b.inlay, oneEdit(p.format, sections))
	t.add(p.job(program, t.dir, sections), err)
	costs := t.costs(b.peerRuns())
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
	}
}

// tool returns the path of a program, which it may first install.
func tool(name string) (string, error) {
	find := exec.Command("tools/scripts/tool", name)
	find.Stderr = os.Stderr
	path, err := find.Output()
	if err != nil {
		return "", fmt.Errorf("tools/scripts/tool %s: %w", name, err)
	}
	return string(bytes.TrimSpace(path)), nil
}

func (p peer) find() (program, version string, err error) {
	if program, err = tool(p.tool); err != nil {
		return "", "", err
	}
	banner, err := exec.Command(program, p.versionFlags...).CombinedOutput()
	return program, string(regexp.MustCompile(`\d+(\.\d+)+`).Find(banner)), err
}

// job has the peer make the edit. It may change white space, and nothing else.
func (p peer) job(program, dir string, sections []section) job {
	edit := oneEdit(p.format, sections)
	section, entry := middle(sections)
	file := filepath.Join(dir, "peer."+p.format.configType())
	return job{
		command: append([]string{program}, p.arguments(file, section.name, entry.key)...),
		file:    file,
		input:   edit.before,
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
}

func (b *bench) small() {
	const target = 10 * time.Millisecond
	runs := 10 * b.runs
	table(fmt.Sprintf("One edit in a 5 KB file, synced to disk; median of %d runs.", runs), "Format", "Inlay", "Under "+target.String())
	for _, f := range formats {
		b.row(f.name+", 5 KB", func(t *trial) []string {
			t.addEdits(b.inlay, oneEdit(f, servicesOfSize(f, 5000)))
			cost := t.costs(runs)[0]
			return []string{cost.String(), verdict(cost.Wall < target)}
		})
	}
}

// peerRuns is higher than the rest, since a short process varies more from run to run.
func (b *bench) peerRuns() int { return 4*b.runs + 1 }
