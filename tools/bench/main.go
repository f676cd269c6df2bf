// Command bench measures the inlay binary as a whole process, and prints Markdown
// tables. It checks the result of every run and fails on a wrong one. A missed
// target is only marked, since a busy machine can cause it.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

const usage = `usage: go run ./tools/bench [flags] [PART...]

Run it at the top of the repository. The parts, all by default:
  peers    one edit in a large file, beside yq, tomlkit, crudini, jq, xmlstarlet and augtool
  small    one edit in a 5 KB file
  commands one inlay set, beside sed, augtool and crudini
  family   one edit among 20 files that a program reads together, beside one in a lone file
  growth   what ten times the input costs
  limits   what it costs to refuse input beyond each limit
  ansible  a task beside its peers, over SSH to the loopback address
  harden   the task of examples/harden-host beside a module's task for each edit, in the same way

`

var parts = map[string]func(*bench){
	"peers":    (*bench).peers,
	"small":    (*bench).small,
	"commands": (*bench).commands,
	"family":   (*bench).family,
	"growth":   (*bench).growth,
	"limits":   (*bench).limits,
	"ansible":  (*bench).ansible,
	"harden":   (*bench).harden,
}

// bench holds the settings of one run, and the faults that it has met.
type bench struct {
	inlay  string
	dir    string
	runs   int
	only   *regexp.Regexp
	faults []error
}

func main() {
	var err error
	if len(os.Args) > 1 && os.Args[1] == launchFlag {
		err = launch(os.Args[2:])
	} else {
		err = run()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() error {
	b := bench{only: regexp.MustCompile("")}
	flag.StringVar(&b.inlay, "inlay", "dist/inlay", "the `binary` to measure")
	flag.StringVar(&b.dir, "keep", "", "leave the inputs in this `directory`, for profiling")
	flag.IntVar(&b.runs, "runs", 5, "how many runs each median is taken from")
	flag.Func("only", "measure only the rows whose name matches this `pattern`", func(pattern string) (err error) {
		b.only, err = regexp.Compile("(?i)" + pattern)
		return err
	})
	flag.Usage = func() {
		fmt.Fprint(os.Stderr, usage)
		flag.PrintDefaults()
	}
	flag.Parse()
	if b.runs < 1 || *rounds < 1 {
		return errors.New("-runs and -rounds must be at least 1")
	}
	names := flag.Args()
	if len(names) == 0 {
		names = []string{"peers", "small", "commands", "family", "growth", "limits", "ansible", "harden"}
	}
	for _, name := range names {
		if parts[name] == nil {
			return fmt.Errorf("there is no part %q: see -help", name)
		}
	}

	var err error
	if b.dir == "" {
		if b.dir, err = os.MkdirTemp("", "inlay-bench-"); err != nil {
			return err
		}
		defer os.RemoveAll(b.dir)
	}
	if b.inlay, err = filepath.Abs(b.inlay); err != nil {
		return err
	}
	fmt.Printf("%s, %d cores, %s/%s, %s\n", processor(), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version())
	for _, name := range names {
		parts[name](&b)
	}
	return errors.Join(b.faults...)
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	if model := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); model != nil {
		return string(model[1])
	}
	return "unknown processor"
}

func table(title string, columns ...string) {
	fmt.Printf("\n%s\n\n| %s |\n|%s\n", title, strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
}

// row prints one line of a table. measure works in a directory of its own, and returns
// the cells that follow the name.
func (b *bench) row(name string, measure func(dir string) ([]string, error)) {
	if !b.only.MatchString(name) {
		return
	}
	cells, err := measure(filepath.Join(b.dir, regexp.MustCompile(`\W+`).ReplaceAllString(strings.ToLower(name), "-")))
	if err != nil {
		b.faults = append(b.faults, fmt.Errorf("%s: %w", name, err))
		cells = []string{"FAILED"}
	}
	fmt.Printf("| %s | %s |\n", name, strings.Join(cells, " | "))
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "MISSED"
}
