package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// errand is one small edit, as each tool is told to make it at a prompt.
type errand struct {
	file, before, after string
	// assignment is Inlay's argument, and script is sed's.
	assignment, script string
	// peer is the name of the tool for this format, and arguments are its own.
	peer      string
	arguments func(program string) []string
}

func (b *bench) commands() {
	const mostOfSed, leastOverPeer = 6, 3
	runs := 10 * b.runs
	table(fmt.Sprintf("One inlay set; median of %d interleaved runs. Inlay syncs the file to disk, and sed does not.", runs),
		"File", "Inlay", "sed -i", "Times as long", "At most 6", "Peer", "Times as fast", "At least 3")
	for _, prepare := range []struct {
		name   string
		errand func() (errand, error)
	}{{"Debian's sshd_config, set", sshdErrand}, {"INI, 5 KB, set", iniErrand}} {
		b.row(prepare.name, func(dir string) ([]string, error) {
			e, err := prepare.errand()
			if err != nil {
				return nil, err
			}
			program, err := tool(e.peer)
			if err != nil {
				return nil, err
			}
			costs, err := medians(dir, runs, e.jobs(b.inlay, program)...)
			if err != nil {
				return nil, err
			}
			slower, faster := ratio(costs[0].Wall, costs[1].Wall), ratio(costs[2].Wall, costs[0].Wall)
			return []string{
				milliseconds(costs[0].Wall), milliseconds(costs[1].Wall), fmt.Sprintf("%.1f", slower), verdict(slower <= mostOfSed),
				e.peer + ", " + milliseconds(costs[2].Wall), fmt.Sprintf("%.1f", faster), verdict(faster >= leastOverPeer),
			}, nil
		})
	}
}

func sshdErrand() (errand, error) {
	sshd, err := tool("openssh")
	if err != nil {
		return errand{}, err
	}
	stock, err := os.ReadFile(filepath.Join(filepath.Dir(sshd), "../root/usr/share/openssh/sshd_config"))
	// The drop-ins of this machine are no part of the measure.
	before := strings.Replace(string(stock), "Include /etc/ssh/", "Include ", 1)
	return errand{
		file: "sshd_config", before: before, after: strings.Replace(before, "\nX11Forwarding yes", "\nX11Forwarding no", 1),
		assignment: "X11Forwarding=no", script: "s/^X11Forwarding .*/X11Forwarding no/",
		peer: "augtool", arguments: func(program string) []string {
			return augtoolSet(program, "Sshd", "sshd_config", "X11Forwarding", "no")
		},
	}, err
}

func iniErrand() (errand, error) {
	sections := servicesOfSize(iniFormat, 5000)
	edit, edited := oneEdit(iniFormat, sections), sections[len(sections)/2]
	section, key := edited.name, edited.middle().key
	return errand{
		file: "app.ini", before: edit.before, after: edit.after,
		assignment: section + "." + key + "=" + newWord, script: fmt.Sprintf(`/^\[%s\]/,/^\[/s/^%s = .*/%[2]s = %s/`, section, key, newWord),
		peer: "crudini", arguments: func(string) []string { return []string{"--set", "app.ini", section, key, newWord} },
	}, nil
}

// jobs has Inlay, sed and the peer make the edit, in that order.
func (e errand) jobs(inlay, peer string) (jobs []job) {
	for _, command := range [][]string{
		{inlay, "set", e.file, e.assignment},
		{"sed", "-i", e.script, e.file},
		slices.Concat([]string{peer}, e.arguments(peer)),
	} {
		jobs = append(jobs, job{command: command, files: map[string]string{e.file: e.before}, document: e.file, check: func(_, got string) error {
			if got != e.after || got == e.before {
				return errors.New("the file is not the expected one, byte for byte")
			}
			return nil
		}})
	}
	return jobs
}
