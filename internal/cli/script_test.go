// The scripts in testdata run against the built binary. They are in the language of
// github.com/rogpeppe/go-internal/testscript, with these commands besides:
//
//	inlay ARG...           succeeds, and prints nothing on stderr
//	exits STATUS inlay ... ends with that status; with 1, it prints nothing on stdout
//	holds FILE LINE...     the file has exactly these lines
//	prints LINE...         so has the last command's stdout
//	terminal PROGRAM ...   runs on a terminal, whose screen becomes stdout
//	types TEXT SHELL ...   types a line into a shell on a terminal, with ⇥ for the tab key
//	needs NAME...          puts programs of tools/scripts/tool on PATH; "root" needs that user

package cli_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/inlay-config/inlay/internal/testtool"
)

// buildInlay returns the binary under its usual name.
func buildInlay(t *testing.T) string {
	built := testtool.Build(t, "./ansible-module")
	binary := filepath.Join(filepath.Dir(built), "inlay")
	if err := os.Rename(built, binary); err != nil {
		t.Fatal(err)
	}
	return binary
}

func TestScripts(t *testing.T) {
	binary := buildInlay(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", filepath.Dir(binary)+":"+env.Getenv("PATH"))
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("TERM", "xterm")
			env.Values["t"] = env.T()
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"inlay":    always(succeeds),
			"exits":    always(exits),
			"holds":    always(holds),
			"prints":   always(func(ts *testscript.TestScript, lines []string) { holds(ts, append([]string{"stdout"}, lines...)) }),
			"terminal": always(func(ts *testscript.TestScript, args []string) { onTerminal(ts, "", args) }),
			"types":    always(func(ts *testscript.TestScript, args []string) { onTerminal(ts, args[0], args[1:]) }),
			"needs":    always(needs),
		},
	})
}

// always returns a command that cannot be negated.
func always(run func(*testscript.TestScript, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated {
			ts.Fatalf("this command takes no !")
		}
		run(ts, args)
	}
}

func succeeds(ts *testscript.TestScript, args []string) {
	ts.Check(ts.Exec("inlay", args...))
	if ts.ReadFile("stderr") != "" {
		ts.Fatalf("it printed on stderr")
	}
}

func exits(ts *testscript.TestScript, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if exit, is := errors.AsType[*exec.ExitError](err); !is || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want the status %s", err, args[0])
	}
	if args[0] == "1" && (ts.ReadFile("stdout") != "" || ts.ReadFile("stderr") == "") {
		ts.Fatalf("an error must be on stderr alone")
	}
}

func holds(ts *testscript.TestScript, args []string) {
	if got, want := ts.ReadFile(args[0]), strings.Join(append(args[1:], ""), "\n"); got != want {
		ts.Fatalf("%s holds\n%s\nand should hold\n%s", args[0], got, want)
	}
}

func needs(ts *testscript.TestScript, names []string) {
	t, _ := ts.Value("t").(testing.TB)
	for _, name := range names {
		if name == "root" {
			testtool.NeedRoot(t)
			continue
		}
		folder := filepath.Dir(testtool.Path(t, name))
		own, others, _ := strings.Cut(ts.Getenv("PATH"), ":")
		ts.Setenv("PATH", own+":"+folder+":"+others)
		ts.Setenv("PREFIX", filepath.Dir(folder))
	}
}
