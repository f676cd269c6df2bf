package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/rig"
)

const (
	hardenExample = "examples/harden-host"
	filesAction   = "inlay.config.files"
	// byModules names the modules' tasks, and the folder that they edit.
	byModules = "modules"
)

func (b *bench) harden() { b.faults = append(b.faults, withTarget("ansible-modules", timeHardening)) }

// timeHardening times the example's one task beside a module's task for each of its edits.
func timeHardening(ansible rig.Ansible) error {
	// Asking the programs comes first, so that a missing one costs no run.
	hardened, err := hardenedSettings()
	if err != nil {
		return err
	}
	if err := writeHardening(ansible.Home); err != nil {
		return err
	}
	times, err := timeTasks(ansible)
	if err != nil {
		return err
	}
	for _, folder := range resultFolders() {
		if err := hardened.heldBy(filepath.Join(ansible.Home, folder)); err != nil {
			return err
		}
	}
	setting, err := describe(ansible)
	table(fmt.Sprintf("Hardening a host on %s; the modules' sum, and medians of %d rounds.", setting, *rounds),
		"Files", "Task", "Time", "Inlay", "Aim")
	for _, pass := range passes {
		reportHardening(pass, times)
	}
	return err
}

// byInlay names the folder that Inlay edits in a round.
func byInlay(round int) string { return fmt.Sprint("inlay-", round) }

// resultFolders has one round more than is timed, for the warm-up.
func resultFolders() []string {
	folders := []string{byModules}
	for round := range *rounds + 1 {
		folders = append(folders, byInlay(round))
	}
	return folders
}

// writeHardening writes the playbook, and a copy of the example's files for each result.
func writeHardening(home string) error {
	arguments, err := exampleArguments()
	if err != nil {
		return err
	}
	for _, folder := range resultFolders() {
		if err := os.CopyFS(filepath.Join(home, folder), os.DirFS(hardenExample+"/files")); err != nil {
			return err
		}
	}
	quick := func(pass string, round int) []object {
		pair := []object{
			{"name": pass + " " + filesAction, filesAction: arguments, "vars": object{"host_root": filepath.Join(home, byInlay(round))}},
			{"name": pass + " " + rawAction, rawAction: "true"},
		}
		if round%2 == 1 { // so that neither always follows a module
			slices.Reverse(pair)
		}
		return pair
	}
	tasks := quick("warm-up", *rounds)
	for _, pass := range passes {
		// The slow side runs once, and the rounds are spread over it, so that both meet the same load.
		slow := moduleTasks(filepath.Join(home, byModules))
		for round := range *rounds {
			tasks = append(tasks, quick(pass, round)...)
			for _, task := range slow[len(slow)*round / *rounds : len(slow)*(round+1) / *rounds] {
				task["name"] = pass + " " + byModules
				tasks = append(tasks, task)
			}
		}
	}
	playbook, err := json.Marshal([]object{{"hosts": "target", "gather_facts": false, "tasks": tasks}})
	return errors.Join(err, writeFiles(home, map[string]string{"playbook.yml": string(playbook)}))
}

// exampleArguments returns those of the example's second task.
func exampleArguments() (value.Value, error) {
	text, err := os.ReadFile(hardenExample + "/playbook.yml")
	if err != nil {
		return value.Value{}, err
	}
	found, err := core.Get(core.Request{Format: core.YAML, Content: string(text)}, `[0].tasks[1]."`+filesAction+`"`)
	if len(found.Values) != 1 {
		return value.Value{}, errors.Join(err, fmt.Errorf("the second task of %s is not %s", hardenExample, filesAction))
	}
	return found.Values[0], nil
}

func reportHardening(pass string, times map[string][]float64) {
	inlay, raw, modules := times[pass+" "+filesAction], times[pass+" "+rawAction], times[pass+" "+byModules]
	sum := 0.0
	for _, task := range modules {
		sum += task
	}
	faster, overRaw := sum/median(inlay), medianRatio(raw, inlay)
	fmt.Printf("| %s | one %s | %.0f ms | | |\n", pass, filesAction, median(inlay))
	fmt.Printf("| %s | %d tasks of modules | %.0f ms | %s | 100 times as fast: %s |\n", pass, len(modules), sum, timesAsFast(faster), verdict(faster >= 100))
	fmt.Printf("| %s | one %s | %.0f ms | %s | at most twice as long: %s |\n", pass, rawAction, median(raw), timesAsFast(overRaw), verdict(overRaw >= 0.5))
}
