package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// dialect writes the services in the syntax of one program.
type dialect struct {
	name, comment, delimiter string
	sectioned                bool
}

var (
	shell    = dialect{"shell", "#", "=", false}
	sshd     = dialect{"sshd", "#", " ", false}
	dialects = []dialect{
		shell, sshd, {"ssh", "#", " ", false}, {"env", "#", "=", false}, {"sysctl", "#", " = ", false},
		{"keyvalue", "#", " = ", false}, {"spaced", "#", " ", false}, {"postfix", "#", " = ", false},
		{"postgresql", "#", " = ", false}, {"properties", "#", "=", false}, {"systemd", "#", "=", true},
		{"php", ";", " = ", true}, {"php-fpm", ";", " = ", true}, {"mysql", "#", " = ", true},
		{"samba", "#", " = ", true}, {"git", "#", " = ", true},
	}
)

// bareWord needs no quotes in any dialect.
const bareWord = "edited"

// letters returns a name that every dialect allows.
func letters(name string) string { return strings.ReplaceAll(name, "_", "") }

// edit sets one string in each chosen service. Keys hold their service's name, as most dialects have no sections.
func (d dialect) edit(sections []section, chosen func(i int) bool) edit {
	var before, after strings.Builder
	both := func(pattern string, args ...any) {
		fmt.Fprintf(&before, pattern, args...)
		fmt.Fprintf(&after, pattern, args...)
	}
	overrides := object{}
	for i, section := range sections {
		both("%s %s\n", d.comment, section.comment)
		if d.sectioned {
			both("[%s]\n", letters(section.name))
		}
		for j, entry := range section.entries {
			if entry.comment != "" {
				both("%s %s\n", d.comment, entry.comment)
			}
			key := letters(section.name + entry.key)
			if j > 0 || !chosen(i) {
				both("%s%s%v\n", key, d.delimiter, entry.value)
				continue
			}
			fmt.Fprintf(&before, "%s%s%v\n", key, d.delimiter, entry.value)
			fmt.Fprintf(&after, "%s%s%s\n", key, d.delimiter, bareWord)
			if d.sectioned {
				overrides[letters(section.name)] = object{key: bareWord}
			} else {
				overrides[key] = bareWord
			}
		}
		both("\n")
	}
	return edit{format{name: d.name}, before.String(), after.String(), object{"config_type": d.name, "config_overrides": overrides}}
}

func (d dialect) oneEdit(n int) edit {
	return d.edit(services(n), func(i int) bool { return i == n/2 })
}

func (d dialect) manyEdits(n int) edit { return d.edit(services(n), func(int) bool { return true }) }

// countFor returns how many services fill about size bytes.
func (d dialect) countFor(size int) int {
	const sample = 100
	return size * sample / len(d.oneEdit(sample).before)
}

func (d dialect) shapes() []shape {
	return []shape{
		{"120,000 keys", 20_000, func(_ format, n int) edit { return d.oneEdit(n) }},
		{"10,000 overrides", 10_000, func(_ format, n int) edit { return d.manyEdits(n) }},
	}
}

func (b *bench) dialects() {
	const size, target = 1_000_000, 2
	table(fmt.Sprintf("One edit in a 1 MB file of each dialect, beside INI; median of %d interleaved runs.", b.peerRuns()),
		"Dialect", "Inlay", "Inlay on INI", "Times as long", fmt.Sprintf("At most %d", target))
	ini := oneEdit(iniFormat, servicesOfSize(iniFormat, size))
	for _, d := range dialects {
		b.row(d.name+", 1 MB", func(dir string) ([]string, error) {
			costs, err := b.measure(b.peerRuns(), dir, d.oneEdit(d.countFor(size)), ini)
			if err != nil {
				return nil, err
			}
			longer := ratio(costs[0].Wall, costs[1].Wall)
			return []string{costs[0].String(), costs[1].String(), fmt.Sprintf("%.1f", longer), verdict(longer <= target)}, nil
		})
	}
	b.againstAugeas()
}

func (b *bench) againstAugeas() {
	const size, target = 100_000, 20
	table(fmt.Sprintf("One edit in a 100 KB file, beside augtool with only the one lens loaded; median of %d interleaved runs.", b.peerRuns()),
		"Dialect", "Inlay", "augtool", "Times as fast", fmt.Sprintf("At least %d", target))
	for _, pair := range []struct {
		dialect dialect
		lens    string
	}{{shell, "Shellvars"}, {sshd, "Sshd"}} {
		b.row(pair.dialect.name+", 100 KB", func(dir string) ([]string, error) {
			edit := pair.dialect.oneEdit(pair.dialect.countFor(size))
			ours, err := edit.job(b.inlay, dir, "inlay")
			if err != nil {
				return nil, err
			}
			theirs, err := augtoolJob(ours, edit, pair.lens, dir)
			if err != nil {
				return nil, err
			}
			costs, err := medians(b.peerRuns(), ours, theirs)
			if err != nil {
				return nil, err
			}
			faster := ratio(costs[1].Wall, costs[0].Wall)
			return []string{costs[0].String(), costs[1].String(), fmt.Sprintf("%.0f", faster), verdict(faster >= target)}, nil
		})
	}
}

// augtoolJob has augtool make the same edit, to the same bytes, with dir as its root.
func augtoolJob(ours job, e edit, lens, dir string) (job, error) {
	program, err := tool("augtool")
	if err != nil {
		return job{}, err
	}
	var script strings.Builder
	overrides, _ := e.request["config_overrides"].(object)
	for key, value := range overrides {
		fmt.Fprintf(&script, "set /files/peer/%s %s\n", key, value)
	}
	commands := filepath.Join(dir, "commands")
	lenses := filepath.Join(filepath.Dir(program), "../root/usr/share/augeas/lenses/dist")
	theirs := ours
	theirs.file = filepath.Join(dir, "peer")
	theirs.command = []string{program, "--root", dir, "--include", lenses, "--noautoload", "--transform", lens + " incl /peer", "--file", commands}
	return theirs, os.WriteFile(commands, []byte(script.String()+"save\n"), 0o644)
}
