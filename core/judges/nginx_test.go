package judges

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/inlay-config/inlay/internal/testtool"
)

var nginx = judge{
	name: "nginx", format: "nginx", yes: "on", no: "off", read: oneByOne(askNginx),
	sample: `server {
	listen unix:judge.sock;
	location /bare { add_header X-Value old; return 204; }
	location /quoted {
		add_header x-value
		           'a b' always; # why
		return 204;
	}
	location = /new {
		return 204;
	}
	location /tokens {
		# server_tokens off;
		return 204;
	}
}
`,
	slots: []slot{
		{path: "server>location /bare>add_header X-Value", name: "bare"}, {path: "server>location /quoted>add_header X-Value", name: "quoted"},
		{path: "server>location =/new>add_header X-Value", name: "new"}, {path: "server>location /tokens>server_tokens", name: "tokens", kind: boolean},
	},
}

// askNginx serves a site on a socket in dir, and returns the last header of each location's answer.
func askNginx(t *testing.T, dir string, f file) (settings, error) {
	write(t, dir, "site.conf", f.text)
	write(t, dir, "main.conf", `daemon off; master_process off; pid pid; lock_file lock; events {}
		http { access_log off; include site.conf;
		client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t; }`)
	command := []string{testtool.Path(t, "nginx"), "-p", dir, "-e", "stderr", "-c", "main.conf"}
	if _, _, err := run(dir, append(command, "-t")...); err != nil {
		return nil, err
	}
	socket, server := filepath.Join(dir, "judge.sock"), exec.Command(command[0], command[1:]...)
	server.Dir = dir
	if err := errors.Join(os.RemoveAll(socket), server.Start()); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	found := settings{}
	for _, name := range f.names {
		answer := get(t, socket, "/"+name)
		if header := regexp.MustCompile(`(?is)\r\nX-Value: (.*)\r\n\r\n$`).FindStringSubmatch(answer); header != nil {
			found.add(name, header[1])
		} else if name == "tokens" {
			found.add(name, map[bool]string{true: "on", false: "off"}[strings.Contains(answer, "Server: nginx/")])
		}
	}
	return found, nil
}

// get returns a server's whole answer, once it listens.
func get(t *testing.T, socket, path string) string {
	connection, err := net.Dial("unix", socket)
	for deadline := time.Now().Add(time.Minute); err != nil && time.Now().Before(deadline); {
		time.Sleep(5 * time.Millisecond)
		connection, err = net.Dial("unix", socket)
	}
	if err != nil {
		t.Fatal(err)
	}
	defer connection.Close()
	fmt.Fprintf(connection, "GET %s HTTP/1.0\r\n\r\n", path)
	answer, err := io.ReadAll(connection)
	if err != nil {
		t.Fatal(err)
	}
	return string(answer)
}
