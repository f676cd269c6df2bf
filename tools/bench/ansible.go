package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/inlay-config/inlay/internal/rig"
)

var (
	peerCheckout = flag.String("config-template", os.Getenv("CONFIG_TEMPLATE"), "ansible: a `checkout` of openstack.config_template to time too")
	rounds       = flag.Int("rounds", 15, "ansible, harden: how often each quick task runs")
	sudo         = flag.Bool("sudo", true, "ansible, harden: log in as a user who becomes root with sudo, in a mount namespace; needs root")
	batchSize    = flag.Int("batch", 50, "ansible: files in the batch; 0 leaves it out")
	pipelining   = flag.Bool("pipelining", false, "ansible, harden: turn pipelining on, which speeds up the peers")
)

// A contender's arguments have FILE where a name goes.
type contender struct{ action, arguments string }

const (
	rawAction = "ansible.builtin.raw"

	placing = `src: service.ini.j2, dest: "{{ playbook_dir }}/FILE.ini", mode: "0640"`
	merging = placing + `, config_type: ini, config_overrides: {section_3: {key_4: tuned}}`
)

// The first pass writes the files, and the second finds them right.
var passes = []string{"changed", "unchanged"}

func (b *bench) ansible() { b.faults = append(b.faults, withTarget("ansible-2.20", timeAnsible)) }

// timeAnsible times an Inlay task beside its peers, interleaved in one playbook.
func timeAnsible(ansible rig.Ansible) error {
	contenders, err := findContenders(ansible)
	if err != nil {
		return err
	}
	if err := writePlay(ansible.Home, contenders); err != nil {
		return err
	}
	times, err := timeTasks(ansible)
	if err != nil {
		return err
	}
	setting, err := describe(ansible)
	table(fmt.Sprintf("A task on %s; medians of %d rounds.", setting, *rounds), "File", "Task", "Time", "Inlay, round by round")
	for _, pass := range passes {
		report(pass, contenders, times)
	}
	return err
}

// findContenders returns the contenders, Inlay first.
func findContenders(ansible rig.Ansible) ([]contender, error) {
	contenders := []contender{
		{"inlay.config.template", "{" + merging + "}"},
		{rawAction, `"true"`},
		{"ansible.builtin.template", "{" + placing + "}"},
	}
	if *peerCheckout == "" {
		return contenders, nil
	}
	place := filepath.Join(ansible.Collections(), "ansible_collections", "openstack", "config_template", "plugins")
	return append(contenders, contender{"openstack.config_template.config_template", "{" + merging + "}"}),
		os.CopyFS(place, os.DirFS(filepath.Join(*peerCheckout, "plugins")))
}

// writePlay writes the template and the playbook.
func writePlay(home string, contenders []contender) error {
	var template, playbook strings.Builder
	template.WriteString("# {{ ansible_managed }}\n")
	for section := range 10 {
		fmt.Fprintf(&template, "\n[section_%d]\nhost = {{ inventory_hostname }}\n", section)
		for key := range 10 {
			fmt.Fprintf(&template, "# What key_%[1]d is for.\nkey_%[1]d = value\n", key)
		}
	}

	playbook.WriteString("- hosts: target\n  gather_facts: false\n  tasks:\n")
	add := func(pass string, round int) {
		// Each round starts with another, so that none always follows the same one.
		for i := range contenders {
			c := contenders[(i+round)%len(contenders)]
			fmt.Fprintf(&playbook, "  - name: %s %s\n    %[2]s: %s\n", pass, c.action,
				strings.ReplaceAll(c.arguments, "FILE", fmt.Sprint(c.action, round)))
		}
	}
	add("warm-up", *rounds)
	for _, pass := range passes {
		for round := range *rounds {
			add(pass, round)
		}
		if *batchSize > 0 {
			addBatch(&playbook, pass)
		}
	}
	return writeFiles(home, map[string]string{"service.ini.j2": template.String(), "playbook.yml": playbook.String()})
}

// addBatch adds, for each round, a task that writes a whole batch. The peer's task
// for each file of one batch comes between them, since that takes a minute.
func addBatch(playbook *strings.Builder, pass string) {
	for round := range *rounds {
		fmt.Fprintf(playbook, "  - name: %s batch\n    inlay.config.files:\n      files:\n", pass)
		for file := range *batchSize {
			fmt.Fprintf(playbook, "      - {%s}\n", strings.ReplaceAll(merging, "FILE", fmt.Sprint("batch", round, "-", file)))
		}
		for file := round; file < *batchSize; file += *rounds {
			fmt.Fprintf(playbook, "  - name: %s one by one\n    ansible.builtin.template: {%s}\n", pass,
				strings.ReplaceAll(placing, "FILE", fmt.Sprint("single", file)))
		}
	}
}

// timeTasks returns the milliseconds from each task's banner to the next, by the task's name.
func timeTasks(ansible rig.Ansible) (map[string][]float64, error) {
	command := ansible.Command("ansible-playbook", "-i", "inventory.json", "playbook.yml")
	command.Env = append(command.Env, "PYTHONUNBUFFERED=1")
	stdout, err := command.StdoutPipe()
	command.Stderr = command.Stdout
	if err := errors.Join(err, command.Start()); err != nil {
		return nil, err
	}
	times := map[string][]float64{}
	var output strings.Builder
	var task string
	var began time.Time
	var wrong error
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		fmt.Fprintln(&output, lines.Text())
		if isWrong(task, lines.Text()) {
			wrong = fmt.Errorf("the task %q said %q", task, lines.Text())
		}
		banner, found := strings.CutPrefix(lines.Text(), "TASK [")
		if found || strings.HasPrefix(banner, "PLAY RECAP") {
			times[task] = append(times[task], time.Since(began).Seconds()*1000)
			task, _, _ = strings.Cut(banner, "]")
			began = time.Now()
		}
	}
	if err := command.Wait(); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, &output)
	}
	return times, wrong
}

// isWrong reports the status of a task that did not do what its pass is to measure.
func isWrong(task, line string) bool {
	pass, action, _ := strings.Cut(task, " ")
	unexpected := map[string]string{"changed": "ok: ", "unchanged": "changed: "}[pass]
	return unexpected != "" && action != rawAction && strings.HasPrefix(line, unexpected)
}

// report prints the rows of one pass.
func report(pass string, contenders []contender, times map[string][]float64) {
	row := func(task string, milliseconds float64, comparison string) {
		fmt.Printf("| %s | %s | %.0f ms | %s |\n", pass, task, milliseconds, comparison)
	}
	inlay := times[pass+" "+contenders[0].action]
	row(contenders[0].action, median(inlay), "")
	for _, c := range contenders[1:] {
		own := times[pass+" "+c.action]
		row(c.action, median(own), timesAsFast(medianRatio(own, inlay)))
	}
	if *batchSize > 0 {
		batch, oneByOne := median(times[pass+" batch"]), 0.0
		for _, task := range times[pass+" one by one"] {
			oneByOne += task
		}
		row(fmt.Sprint(*batchSize, " files in one inlay.config.files"), batch, "")
		row(fmt.Sprint(*batchSize, " ansible.builtin.template tasks"), oneByOne, timesAsFast(oneByOne/batch))
	}
}

// medianRatio divides round by round, since the machine's load changes between rounds.
func medianRatio(own, inlay []float64) float64 {
	ratios := make([]float64, len(own))
	for round := range own {
		ratios[round] = own[round] / inlay[round]
	}
	return median(ratios)
}

func timesAsFast(ratio float64) string {
	if ratio < 1 {
		return fmt.Sprintf("takes %.2f times as long", 1/ratio)
	}
	return fmt.Sprintf("is %.1f times as fast", ratio)
}
