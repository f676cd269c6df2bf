package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"syscall"
	"time"
)

const (
	launchFlag = "-launch"
	timeout    = time.Minute
	mebibyte   = 1 << 20
)

// cost is what one process took.
type cost struct {
	Wall, CPU time.Duration
	// Peak is the most resident memory, in bytes.
	Peak int64
}

func (c cost) String() string {
	return fmt.Sprintf("%s (CPU %s), %.0f MiB", milliseconds(c.Wall), milliseconds(c.CPU), float64(c.Peak)/mebibyte)
}

func milliseconds(d time.Duration) string {
	if d < 100*time.Millisecond {
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%d ms", d.Milliseconds())
}

func ratio[T ~int64](a, b T) float64 { return float64(a) / float64(b) }

// The names of a job's files, in its working directory.
const (
	documentFile = "document"
	requestFile  = "request"
)

// job is a command that works on one document.
type job struct {
	command []string
	// files are written before each run.
	files    map[string]string
	exitCode int
	// document is its name among the files, where that is not documentFile.
	document string
	check    check
}

// check judges what a run printed, and what it left in the document.
type check func(stdout, document string) error

// medians runs the jobs in turn, round after round, so that a change in the
// machine's load falls on all alike. A first round warms the caches.
func medians(dir string, rounds int, jobs ...job) ([]cost, error) {
	samples := make([][]cost, len(jobs))
	for range rounds + 1 {
		for i, job := range jobs {
			sample, err := job.run(filepath.Join(dir, strconv.Itoa(i)))
			if err != nil {
				return nil, fmt.Errorf("%s: %w", job.command[0], err)
			}
			samples[i] = append(samples[i], sample)
		}
	}
	costs := make([]cost, len(jobs))
	for i, sample := range samples {
		var wall, cpu []time.Duration
		var peak []int64
		for _, c := range sample[1:] {
			wall, cpu, peak = append(wall, c.Wall), append(cpu, c.CPU), append(peak, c.Peak)
		}
		costs[i] = cost{median(wall), median(cpu), median(peak)}
	}
	return costs, nil
}

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }

// writeFiles makes a directory that holds the files.
func writeFiles(dir string, files map[string]string) error {
	err := os.MkdirAll(dir, 0o755)
	for name, content := range files {
		path := filepath.Join(dir, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644))
	}
	return err
}

// outcome is what the launcher reports.
type outcome struct {
	Cost           cost
	ExitCode       int
	Stdout, Stderr string
}

func (j job) run(dir string) (cost, error) {
	self, err := os.Executable()
	if err != nil {
		return cost{}, err
	}
	if err := writeFiles(dir, j.files); err != nil {
		return cost{}, err
	}
	launcher := exec.Command(self, append([]string{launchFlag}, j.command...)...)
	launcher.Dir = dir
	report, err := launcher.CombinedOutput()
	if err != nil {
		return cost{}, fmt.Errorf("%s (%w)", bytes.TrimSpace(report), err)
	}
	var got outcome
	if err := json.Unmarshal(report, &got); err != nil {
		return cost{}, err
	}
	if got.ExitCode != j.exitCode {
		return cost{}, fmt.Errorf("exit code %d, not %d: %.300s%.300s", got.ExitCode, j.exitCode, got.Stdout, got.Stderr)
	}
	document, err := os.ReadFile(filepath.Join(dir, cmp.Or(j.document, documentFile)))
	if err != nil {
		return cost{}, err
	}
	return got.Cost, j.check(got.Stdout, string(document))
}

// launch runs a command and prints its outcome. It is a small process of its own
// because Linux counts a parent's memory into its child's peak, and the benchmark
// holds large documents.
func launch(command []string) error {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	start := time.Now()
	err := cmd.Run()
	wall := time.Since(start)
	if ctx.Err() != nil {
		return fmt.Errorf("no answer in %v", timeout)
	} else if cmd.ProcessState == nil {
		return err
	}
	state := cmd.ProcessState
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // int32 on 32-bit systems
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return json.NewEncoder(os.Stdout).Encode(outcome{
		Cost:     cost{Wall: wall, CPU: state.UserTime() + state.SystemTime(), Peak: peak},
		ExitCode: state.ExitCode(),
		Stdout:   stdout.String(),
		Stderr:   stderr.String(),
	})
}
