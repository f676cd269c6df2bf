package judges

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/inlay-config/inlay/core/internal/format/statement"
)

// serve starts a server in dir, and returns its whole answer for each path. The error has its words if it ends first.
func serve(t *testing.T, dir string, command []string, network, address string, paths []string) (answers []string, err error) {
	var said bytes.Buffer
	server := exec.Command(command[0], command[1:]...)
	server.Dir, server.Stderr, server.SysProcAttr = dir, &said, &syscall.SysProcAttr{Setpgid: true}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() { _ = server.Wait(); close(ended) }()
	defer func() { _ = server.Process.Kill(); <-ended }()
	for deadline := time.After(time.Minute); len(answers) < len(paths); {
		if answer, err := get(network, address, paths[len(answers)]); err == nil {
			answers = append(answers, answer)
			continue
		}
		select {
		case <-ended:
			return nil, errors.New("it ended: " + said.String())
		case <-deadline:
			t.Fatal("the server never answered")
		case <-time.After(5 * time.Millisecond):
		}
	}
	return answers, nil
}

func get(network, address, path string) (string, error) {
	connection, err := net.Dial(network, address)
	if err != nil {
		return "", err
	}
	defer connection.Close()
	fmt.Fprintf(connection, "GET /%s HTTP/1.0\r\n\r\n", path)
	answer, err := io.ReadAll(connection)
	return string(answer), err
}

// listedKeys returns the names in a dialect's table of facts.
func listedKeys(d statement.Dialect) (names []string) {
	for _, fact := range d.Rules.Keys.Facts.Traits {
		names = append(names, strings.Fields(fact.Keys)...)
	}
	return asSet(names)
}
