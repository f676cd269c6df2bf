package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// dialect writes the services in the syntax of one program.
type dialect struct {
	name, comment string
	// line sets "key" to "value".
	line      string
	sectioned bool
}

// `make docs` writes this list.
var dialects = []dialect{
	{"env", "#", "key=value", false},
	{"sshd", "#", "key value", false},
	{"ssh", "#", "key value", false},
	{"sysctl", ";", "key = value", false},
	{"keyvalue", "#", "key = value", false},
	{"spaced", "#", "key value", false},
	{"postfix", "#", "key = value", false},
	{"postgresql", "#", "key = value", false},
	{"properties", "#", "key=value", false},
	{"systemd", "#", "key=value", true},
	{"php", ";", "key = value", true},
	{"php-fpm", ";", "key = value", true},
	{"mysql", "#", "key = value", true},
	{"samba", ";", "key = value", true},
	{"git", "#", "key = value", true},
	{"shell", "#", "key=value", false},
	{"nginx", "#", "key value;", false},
}

// bareWord needs no quotes in any dialect.
const bareWord = "edited"

// letters returns a name that every dialect allows.
func letters(name string) string { return strings.ReplaceAll(name, "_", "") }

func (d dialect) format() format { return format{d.name, d.write, &d} }

// write puts a service's name into its keys, as most dialects have no sections.
func (d dialect) write(sections []section) string {
	var text strings.Builder
	line := strings.NewReplacer("key", "%s", "value", "%v").Replace(d.line) + "\n"
	for _, section := range sections {
		fmt.Fprintln(&text, d.comment, section.comment)
		if d.sectioned {
			fmt.Fprintf(&text, "[%s]\n", letters(section.name))
		}
		for _, entry := range section.entries {
			if entry.comment != "" {
				fmt.Fprintln(&text, d.comment, entry.comment)
			}
			fmt.Fprintf(&text, line, letters(section.name+entry.key), entry.value)
		}
		text.WriteString("\n")
	}
	return text.String()
}

// edit sets the first key in each of sections[from:to].
func (d dialect) edit(sections []section, from, to int) edit {
	before, overrides := d.write(sections), object{}
	for _, section := range sections[from:to] {
		section.entries[0].value = bareWord
		key := letters(section.name + section.entries[0].key)
		if d.sectioned {
			overrides[letters(section.name)] = object{key: bareWord}
		} else {
			overrides[key] = bareWord
		}
	}
	return edit{d.format(), before, d.write(sections), object{"config_type": d.name, "config_overrides": overrides}}
}

// oneEdit sets one key in the middle of about size bytes.
func (d dialect) oneEdit(size int) edit {
	sections := servicesOfSize(d.format(), size)
	return d.edit(sections, len(sections)/2, len(sections)/2+1)
}

func (b *bench) dialects() {
	const size, target = 1_000_000, 2
	table(fmt.Sprintf("One edit in a 1 MB file of each dialect, beside INI; median of %d interleaved runs.", b.peerRuns()),
		"Dialect", "Inlay", "Inlay on INI", "Times as long", fmt.Sprintf("At most %d", target))
	for _, d := range dialects {
		b.row(d.name+", 1 MB", func(t *trial) []string {
			t.addEdits(b.inlay, d.oneEdit(size), oneEdit(iniFormat, servicesOfSize(iniFormat, size)))
			return t.timesAsLong(b.peerRuns(), target)
		})
	}
	b.againstAugeas()
}

func (b *bench) againstAugeas() {
	const size, target = 100_000, 20
	table(fmt.Sprintf("One edit in a 100 KB file, beside augtool with only the one lens loaded; median of %d interleaved runs.", b.peerRuns()),
		"Dialect", "Inlay", "augtool", "Times as fast", fmt.Sprintf("At least %d", target))
	lenses := map[string]string{"shell": "Shellvars", "sshd": "Sshd"}
	for _, d := range dialects {
		if lenses[d.name] == "" {
			continue
		}
		b.row(d.name+", 100 KB", func(t *trial) []string {
			edit := d.oneEdit(size)
			t.addEdits(b.inlay, edit)
			t.add(augtoolJob(t.jobs[0], edit, lenses[d.name], t.dir))
			costs := t.costs(b.peerRuns())
			faster := ratio(costs[1].Wall, costs[0].Wall)
			return []string{costs[0].String(), costs[1].String(), fmt.Sprintf("%.0f", faster), verdict(faster >= target)}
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
