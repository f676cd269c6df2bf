// Inlay is the module binary: one JSON request in, one JSON reply out.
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
	"github.com/inlay-config/inlay/internal/request"
	"github.com/inlay-config/inlay/internal/run"
)

// version is set by the linker.
var version = "dev"

const usage = `Inlay sets values into a config file and leaves every other byte alone.

Usage:
  inlay [REQUEST_FILE]   read one JSON request from the file or stdin, print one JSON reply
  inlay --version
  inlay --help

Edit a file in place:
  echo '{"path": "app.yaml", "config_overrides": {"server": {"port": 8443}}}' | inlay

Main keys:
  content, src       the document, or a file that holds it
  dest               the file to write; without it, the reply has the result in "content"
  path               a file to edit in place, instead of src and dest
  config_type        yaml, ini, toml, json, or a dialect such as sshd; by default, from the file's name
  config_overrides   the values to set
  layers             more overrides, applied in order before config_overrides
  vars               values for {{ placeholders }}
  schema             a JSON Schema that the result must meet
  read               true adds the result's data to the reply
  effective          true makes that the data of all the files that the program reads
  conflicts          warn, error, resolve or ignore, where another file beats a value
  glob, root         a pattern in place of path; a folder that stands for /
  files              a list of such requests, which change all their files or none
  userdata           the arguments for cloud-init userdata, in place of all the above

Success exits 0. Failure exits 1 with {"failed": true, "msg": "..."} and changes no file.
Every key is described in docs/json-interface.md.
`

func main() {
	switch strings.Join(os.Args[1:], " ") {
	case "--version":
		fmt.Println("inlay", version)
		return
	case "--help", "-h":
		fmt.Print(usage)
		return
	case "":
		if term.IsTerminal(int(os.Stdin.Fd())) {
			fmt.Print(usage)
			return
		}
	}
	response, failure := respond(os.Args[1:])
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
	case len(args) > 1 || strings.HasPrefix(args[0], "-") || strings.HasPrefix(args[0], "{"):
		return request.Request{}, errors.New("the only argument is the name of a file that holds the request; see inlay --help")
	}
	file, err := os.Open(args[0])
	if err != nil {
		return request.Request{}, fmt.Errorf("cannot read the request: %w", err)
	}
	defer file.Close()
	return request.Read(file)
}
