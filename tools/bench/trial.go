package main

import (
	"cmp"
	"fmt"
)

// trial is the measuring of one row, in a directory of its own. It keeps its first
// error, after which nothing runs and every cost is zero.
type trial struct {
	dir  string
	jobs []job
	err  error
}

func (t *trial) add(j job, err error) {
	t.jobs, t.err = append(t.jobs, j), cmp.Or(t.err, err)
}

// addEdits has a binary of Inlay make each edit.
func (t *trial) addEdits(inlay string, edits ...edit) {
	for _, e := range edits {
		t.add(e.job(inlay, t.dir, fmt.Sprint("inlay", len(t.jobs))))
	}
}

// costs returns the median cost of each job.
func (t *trial) costs(rounds int) (costs []cost) {
	if t.err == nil {
		costs, t.err = medians(rounds, t.jobs...)
	}
	if t.err != nil {
		return make([]cost, len(t.jobs))
	}
	return costs
}

// timesAsLong returns the cells that compare the first job's time with the second's.
func (t *trial) timesAsLong(rounds int, atMost float64) []string {
	costs := t.costs(rounds)
	longer := ratio(costs[0].Wall, costs[1].Wall)
	return []string{costs[0].String(), costs[1].String(), fmt.Sprintf("%.2f", longer), verdict(longer <= atMost)}
}
