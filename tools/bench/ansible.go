package main

import (
	"bufio"
	"encoding/json"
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
	rounds       = flag.Int("rounds", 15, "ansible: files that each contender writes")
	sudo         = flag.Bool("sudo", true, "ansible: log in as a user who becomes root with sudo, in a mount namespace; needs root")
	batchSize    = flag.Int("batch", 50, "ansible: files in the batch; 0 leaves it out")
	pipelining   = flag.Bool("pipelining", false, "ansible: turn pipelining on, which speeds up the peers")
)

// A contender's arguments have FILE where a name goes.
type contender struct{ action, arguments string }

const (
	placing = `src: service.ini.j2, dest: "{{ playbook_dir }}/FILE.ini", mode: "0640"`
	merging = placing + `, config_type: ini, config_overrides: {section_3: {key_4: tuned}}`
)

// The first pass writes the files, and the second finds them right.
var passes = []string{"changed", "unchanged"}

func (b *bench) ansible() { b.faults = append(b.faults, timeAnsible()) }

// timeAnsible times an Inlay task beside its peers, interleaved in one playbook.
func timeAnsible() error {
	if *sudo && os.Geteuid() != 0 {
		fmt.Println("Only root can give the server users of its own, so this run is without sudo.")
		*sudo = false
	}
	playbookProgram, err := tool("ansible-2.20")
	if err != nil {
		return err
	}
	home, err := os.MkdirTemp("", "inlay-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	ansible := rig.Ansible{Playbook: playbookProgram, Home: home}
	contenders, err := install(ansible)
	if err != nil {
		return err
	}
	server, err := startServer(home)
	if err != nil {
		return err
	}
	defer server.Stop()
	if err := writePlay(home, server.Variables(), contenders); err != nil {
		return err
	}
	times, err := timeTasks(ansible)
	if err != nil {
		return err
	}
	version, err := rig.Output(ansible.Command("ansible-playbook", "--version"))
	version, _, _ = strings.Cut(version, "\n")
	table(fmt.Sprintf("A task on %s, SSH to 127.0.0.1, sudo %v, pipelining %v; medians of %d rounds.", version, *sudo, *pipelining, *rounds),
		"File", "Task", "Time", "Inlay, round by round")
	for _, pass := range passes {
		report(pass, contenders, times)
	}
	return err
}

func startServer(home string) (*rig.SSHD, error) {
	program, err := tool("sshd")
	if err != nil {
		return nil, err
	}
	if !*sudo {
		return rig.StartSSHD(program)
	}
	script, err := rig.WithAccounts(home)
	if err != nil {
		return nil, err
	}
	return rig.StartSSHD(program, rig.WithMounts(home, script)...)
}

// install returns the contenders, Inlay first.
func install(ansible rig.Ansible) ([]contender, error) {
	contenders := []contender{
		{"inlay.config.template", "{" + merging + "}"},
		{"ansible.builtin.raw", `"true"`},
		{"ansible.builtin.template", "{" + placing + "}"},
	}
	if err := rig.Build(".", ansible.Home); err != nil {
		return nil, err
	}
	err := ansible.Install(rig.Collection)
	if err != nil || *peerCheckout == "" {
		return contenders, err
	}
	place := filepath.Join(ansible.Collections(), "ansible_collections", "openstack", "config_template", "plugins")
	return append(contenders, contender{"openstack.config_template.config_template", "{" + merging + "}"}),
		os.CopyFS(place, os.DirFS(filepath.Join(*peerCheckout, "plugins")))
}

// writePlay writes the inventory, the template and the playbook.
func writePlay(home string, host map[string]any, contenders []contender) error {
	python, err := tool("python")
	if err != nil {
		return err
	}
	host["ansible_python_interpreter"], host["ansible_pipelining"], host["inlay_cache_dir"] = python, *pipelining, home
	if *sudo {
		delete(host, "inlay_cache_dir")
		host["ansible_user"], host["ansible_become"], host["ansible_remote_tmp"] = "easy", true, "/var/tmp/ansible"
	}
	inventory, err := json.Marshal(map[string]any{"all": map[string]any{"hosts": map[string]any{"target": host}}})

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
	files := map[string]string{"inventory.json": string(inventory), "service.ini.j2": template.String(), "playbook.yml": playbook.String()}
	return errors.Join(err, writeFiles(home, files))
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
	return unexpected != "" && action != "ansible.builtin.raw" && strings.HasPrefix(line, unexpected)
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
		ratios := make([]float64, len(own))
		for round := range own {
			ratios[round] = own[round] / inlay[round]
		}
		row(c.action, median(own), timesAsFast(median(ratios)))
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

func timesAsFast(ratio float64) string {
	if ratio < 1 {
		return fmt.Sprintf("takes %.2f times as long", 1/ratio)
	}
	return fmt.Sprintf("is %.1f times as fast", ratio)
}
