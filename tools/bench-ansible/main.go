// Benchmark times an Inlay task beside its peers, interleaved in one playbook
// over SSH to the loopback address. See tools/scripts/bench-ansible.
package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/inlay-config/inlay/internal/rig"
)

var (
	playbookProgram = flag.String("ansible", "", "path of ansible-playbook")
	sshdProgram     = flag.String("sshd", "", "path of sshd")
	python          = flag.String("python", "", "path of the Python that the peers run on")
	peer            = flag.String("config-template", "", "path of a checkout of openstack.config_template")
	rounds          = flag.Int("rounds", 15, "files that each contender writes")
	sudo            = flag.Bool("sudo", true, "log in as a user who becomes root with sudo, which needs root here")
	batchSize       = flag.Int("batch", 50, "files in the batch; 0 leaves it out")
	pipelining      = flag.Bool("pipelining", false, "turn pipelining on, which speeds up the peers")
)

// A contender's arguments have FILE where a name goes.
type contender struct{ action, arguments string }

const (
	placing = `src: service.ini.j2, dest: "{{ playbook_dir }}/FILE.ini", mode: "0640"`
	merging = placing + `, config_type: ini, config_overrides: {section_3: {key_4: tuned}}`
)

// The first pass writes the files, and the second finds them right.
var passes = []string{"changed", "unchanged"}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if *rounds < 1 {
		return errors.New("-rounds must be at least 1")
	}
	if *sudo && os.Geteuid() != 0 {
		fmt.Println("Only root can give the server users of its own, so this run is without sudo.")
		*sudo = false
	}
	home, err := os.MkdirTemp("", "inlay-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	ansible := rig.Ansible{Playbook: *playbookProgram, Home: home}
	contenders, err := install(ansible)
	if err != nil {
		return err
	}
	server, err := startServer(home)
	if err != nil {
		return err
	}
	defer server.Stop()
	if err := writeFiles(home, server.Variables(), contenders); err != nil {
		return err
	}
	times, err := timeTasks(ansible)
	if err != nil {
		return err
	}
	version, err := rig.Output(ansible.Command("ansible-playbook", "--version"))
	version, _, _ = strings.Cut(version, "\n")
	fmt.Printf("%s, SSH to 127.0.0.1, sudo %v, pipelining %v; medians of %d rounds\n", version, *sudo, *pipelining, *rounds)
	err = errors.Join(err, report(contenders, times))
	reportBatch(times)
	return err
}

func startServer(home string) (*rig.SSHD, error) {
	if !*sudo {
		return rig.StartSSHD(*sshdProgram)
	}
	script, err := rig.WithAccounts(home)
	if err != nil {
		return nil, err
	}
	return rig.StartSSHD(*sshdProgram, rig.WithMounts(home, script)...)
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
	if err != nil || *peer == "" {
		return contenders, err
	}
	place := filepath.Join(ansible.Collections(), "ansible_collections", "openstack", "config_template", "plugins")
	return append(contenders, contender{"openstack.config_template.config_template", "{" + merging + "}"}),
		os.CopyFS(place, os.DirFS(filepath.Join(*peer, "plugins")))
}

func writeFiles(home string, host map[string]any, contenders []contender) error {
	host["ansible_python_interpreter"], host["ansible_pipelining"], host["inlay_cache_dir"] = *python, *pipelining, home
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
	return errors.Join(err, os.WriteFile(filepath.Join(home, "inventory.json"), inventory, 0o644),
		os.WriteFile(filepath.Join(home, "service.ini.j2"), []byte(template.String()), 0o644),
		os.WriteFile(filepath.Join(home, "playbook.yml"), []byte(playbook.String()), 0o644))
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

func report(contenders []contender, times map[string][]float64) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "file\ttask\tms\tInlay, round by round")
	for _, pass := range passes {
		inlay := times[pass+" "+contenders[0].action]
		for i, c := range contenders {
			own := times[pass+" "+c.action]
			ratios := make([]float64, len(own))
			for round := range own {
				ratios[round] = own[round] / inlay[round]
			}
			verdict := ""
			if ratio := median(ratios); ratio < 1 {
				verdict = fmt.Sprintf("takes %.2f times as long", 1/ratio)
			} else if i > 0 {
				verdict = fmt.Sprintf("is %.1f times as fast", ratio)
			}
			fmt.Fprintf(table, "%s\t%s\t%.0f\t%s\n", pass, c.action, median(own), verdict)
		}
	}
	return table.Flush()
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
