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
			b.row(f.name+", "+size.name, func(dir string) ([]string, error) {
				edit := oneEdit(f, servicesOfSize(f, size.bytes))
				ours, err := edit.job(b.inlay, dir, "inlay")
				if err != nil {
					return nil, err
				}
				earlier, err := edit.job(b.baseline, dir, "baseline")
				if err != nil {
					return nil, err
				}
				costs, err := medians(runs, ours, earlier)
				if err != nil {
					return nil, err
				}
				longer := ratio(costs[0].Wall, costs[1].Wall)
				return []string{costs[0].String(), costs[1].String(), fmt.Sprintf("%.2f", longer), verdict(longer <= target)}, nil
			})
		}
	}
}
