package main

import "fmt"

func (b *bench) againstBaseline() {
	const target = 1.1
	if b.baseline == "" {
		fmt.Println("\nNo -baseline was given, so no earlier binary is compared.")
		return
	}
	// A tenth of a small edit is half a millisecond, which takes many runs to see.
	runs := 10 * b.peerRuns()
	table(fmt.Sprintf("One edit beside the baseline; median of %d interleaved runs.", runs),
		"Format", "Inlay", "Baseline", "Times as long", fmt.Sprintf("At most %g", target))
	for _, size := range []struct {
		name  string
		bytes int
	}{{"1 MB", 1_000_000}, {"5 KB", 5000}} {
		for _, f := range formats {
			b.row(f.name+", "+size.name, func(t *trial) []string {
				edit := oneEdit(f, servicesOfSize(f, size.bytes))
				t.addEdits(b.inlay, edit)
				t.addEdits(b.baseline, edit)
				return t.timesAsLong(runs, target)
			})
		}
	}
}
