// Inlay is the binary: a command, or else one JSON request in and one JSON reply out.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"golang.org/x/term"

	"github.com/inlay-config/inlay/ansible-module/internal/reply"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/arguments"
	"github.com/inlay-config/inlay/internal/cli"
	"github.com/inlay-config/inlay/internal/request"
	"github.com/inlay-config/inlay/internal/run"
)

// version is set by the linker.
var version = "dev"

func main() {
	args := os.Args[1:]
	if cli.Takes(args) || len(args) == 0 && term.IsTerminal(int(os.Stdin.Fd())) {
		os.Exit(cli.Run(version, args))
	}
	response, failure := respond(args)
	if failure != nil {
		response = reply.ForError(failure)
	}
	if err := printJSON(response); err != nil {
		fmt.Fprintln(os.Stderr, "inlay: cannot print the reply:", err)
		os.Exit(1)
	}
	if failure != nil {
		os.Exit(1)
	}
}

func printJSON(response any) error {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(response); err != nil {
		return err
	}
	// Ansible splits the reply into lines, and takes U+0085 for the end of one.
	_, err := os.Stdout.Write(bytes.ReplaceAll(line.Bytes(), []byte("\u0085"), []byte(`\u0085`)))
	return err
}

// respond carries out the request, and returns the reply to print.
func respond(args []string) (response any, err error) {
	defer func() {
		// What was recovered may hold a secret, so only its type is shown.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error (%T): this is a bug in Inlay %s, please report it", cause, version)
		}
	}()
	r, err := readRequest(args)
	if err != nil {
		return nil, err
	}
	if r.Userdata.Kind() != value.KindNull {
		outcome := arguments.Userdata.Run(r.Userdata)
		unchanged := []value.Entry{{Key: "changed", Value: value.Bool(false)}}
		return value.Map(append(unchanged, outcome.Outputs.Entries()...)...), outcome.Err()
	}
	// The listening never stops, so that files which have changed always get their reply.
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGABRT)
	results, err := run.Jobs(ctx, r)
	switch {
	case err != nil:
		return nil, err
	case r.Batch:
		return reply.ForBatch(r, results), nil
	}
	return reply.ForJob(r, r.Jobs[0], results), nil
}

func readRequest(args []string) (request.Request, error) {
	switch {
	case len(args) == 0 || len(args) == 1 && args[0] == "-":
		return request.Read(os.Stdin)
	case strings.HasPrefix(args[0], "-") || strings.HasPrefix(args[0], "{"):
		hint(args[0])
		return request.Request{}, errors.New("the only argument is the name of a file that holds the request; see inlay --help")
	}
	file, err := os.Open(args[0])
	if err != nil {
		hint(args[0])
		return request.Request{}, fmt.Errorf("cannot read the request: %w", err)
	}
	defer file.Close()
	return request.Read(file)
}

// hint is for a person who mistyped a command. It goes to stderr, so that the reply stays the same.
func hint(argument string) {
	if text := cli.Hint(argument); text != "" {
		fmt.Fprintln(os.Stderr, "inlay:", text)
	}
}
