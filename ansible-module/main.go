// Inlay is the module binary: one JSON request in, one JSON reply out.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/inlay-config/inlay/ansible-module/internal/module"
	"github.com/inlay-config/inlay/ansible-module/internal/request"
	_ "github.com/inlay-config/inlay/internal/schemainit/late" // a request with no schema does not start that library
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
  files              a list of such requests, which change all their files or none
  userdata           the arguments for cloud-init userdata, in place of all the above

Success exits 0. Failure exits 1 with {"failed": true, "msg": "..."} and changes no file.
Every key is described in docs/json-interface.md.
`

func main() {
	arguments := os.Args[1:]
	switch strings.Join(arguments, " ") {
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
	reply := answer(arguments)
	if err := printReply(reply); err != nil {
		fmt.Fprintln(os.Stderr, "inlay: cannot print the reply:", err)
		os.Exit(1)
	}
	if _, failed := reply.(module.Failure); failed {
		os.Exit(1)
	}
}

func printReply(reply any) error {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(reply); err != nil {
		return err
	}
	// Ansible splits the reply into lines, and takes U+0085 for the end of one.
	_, err := os.Stdout.Write(bytes.ReplaceAll(line.Bytes(), []byte("\u0085"), []byte(`\u0085`)))
	return err
}

// answer returns what module.Run gives, or a module.Failure.
func answer(arguments []string) (reply any) {
	defer func() {
		// What was recovered may hold a secret, so only its type is shown.
		if cause := recover(); cause != nil {
			reply = module.Fail(fmt.Errorf("internal error (%T): this is a bug in Inlay %s, please report it", cause, version))
		}
	}()
	asked, err := read(arguments)
	if err == nil {
		reply, err = module.Run(asked)
	}
	if err != nil {
		return module.Fail(err)
	}
	return reply
}

func read(arguments []string) (request.Request, error) {
	var input io.Reader = os.Stdin
	switch {
	case len(arguments) == 0 || len(arguments) == 1 && arguments[0] == "-":
	case len(arguments) > 1 || strings.HasPrefix(arguments[0], "-") || strings.HasPrefix(arguments[0], "{"):
		return request.Request{}, errors.New("the only argument is the name of a file that holds the request; see inlay --help")
	default:
		file, err := os.Open(arguments[0])
		if err != nil {
			return request.Request{}, fmt.Errorf("cannot read the request: %w", err)
		}
		defer file.Close()
		input = file
	}
	return request.Read(input)
}
