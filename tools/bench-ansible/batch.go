package main

import (
	"fmt"
	"strings"
)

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

func reportBatch(times map[string][]float64) {
	if *batchSize <= 0 {
		return
	}
	fmt.Println()
	for _, pass := range passes {
		var peer float64
		for _, task := range times[pass+" one by one"] {
			peer += task
		}
		inlay := median(times[pass+" batch"])
		fmt.Printf("%d files, %s: inlay.config.files takes %.0f ms, and a template task for each %.0f ms: Inlay is %.0f times as fast\n",
			*batchSize, pass, inlay, peer, peer/inlay)
	}
}
