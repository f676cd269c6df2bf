package cli_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os/exec"
	"strings"
	"time"

	"github.com/creack/pty"
	"github.com/rogpeppe/go-internal/testscript"
)

// prompt is what a shell must print once it is ready for a line.
const prompt = "ready>"

// onTerminal runs a program, whatever its status. If there is a line, it types that at the prompt, and then exit.
func onTerminal(ts *testscript.TestScript, line string, args []string) {
	const ifItHangs = 2 * time.Minute
	ctx, cancel := context.WithTimeout(context.Background(), ifItHangs)
	defer cancel()
	cmd := exec.CommandContext(ctx, "env", args...) // which finds the program on the script's PATH
	cmd.Dir, cmd.Env = ts.MkAbs("."), []string{"LANG=C.UTF-8"}
	for _, name := range []string{"PATH", "HOME", "TERM", "NO_COLOR", "PREFIX"} {
		cmd.Env = append(cmd.Env, name+"="+ts.Getenv(name))
	}
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 200})
	ts.Check(err)
	defer terminal.Close()

	var screen bytes.Buffer
	for line != "" && !strings.Contains(screen.String(), prompt) && err == nil {
		_, err = io.CopyN(&screen, terminal, 1)
	}
	if line != "" && err == nil {
		_, err = terminal.WriteString(strings.ReplaceAll(line, "⇥", "\t") + "; exit\r")
	}
	_, _ = screen.ReadFrom(terminal) // it ends in an error, once the program has gone
	_ = cmd.Wait()
	_, _ = io.WriteString(ts.Stdout(), strings.ReplaceAll(screen.String(), "\r\n", "\n"))
	ts.Check(errors.Join(err, ctx.Err()))
}
