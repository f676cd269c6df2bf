package judges

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/inlay-config/inlay/internal/testtool"
)

var redis = judge{
	name: "redis", format: "redis", yes: "yes", no: "no", read: readRedis("redis-server"),
	sample: `masterauth first
MasterUser "old one"
  masterauth old
# tls-key-file-pass secret
rdbcompression yes
maxmemory 1mb
`,
	slots: []slot{
		{path: "masterauth", name: "masterauth"}, {path: "masteruser", name: "masteruser"},
		{path: "tls-key-file-pass", name: "tls-key-file-pass"}, {path: "rdbcompression", name: "rdbcompression", kind: boolean},
	},
	stock: stock{
		files: []string{"redis-server etc/redis/redis.conf"}, setting: `^(# |)([a-z]+(?:-[a-z0-9_]+)+|hz|save|timeout|databases|loglevel|max\w+|append\w+|rdb\w+|active\w+) ([^ \n]+(?: \d\w*)*)$`,
		quotes: `"`, drop: `^(# )?(dir|logfile|pidfile|daemonize|cluster-enabled|rename-command|syslog-enabled) `, heard: 100,
	},
}

var sentinel = judge{
	name: "sentinel", format: "redis", yes: "yes", no: "no",
	read: readSentinel("redis-server"),
	sample: `sentinel monitor main 127.0.0.1 6379 2
sentinel sentinel-pass first
SENTINEL Sentinel-User "old one"
sentinel down-after-milliseconds main 5000
  sentinel sentinel-pass old
sentinel announce-hostnames no
`,
	slots: []slot{
		{path: "sentinel sentinel-pass", name: "sentinel-pass"}, {path: "sentinel sentinel-user", name: "sentinel-user"},
		{path: "sentinel announce-ip", name: "announce-ip"}, {path: "sentinel announce-hostnames", name: "announce-hostnames", kind: boolean},
		{path: "sentinel resolve-hostnames", name: "resolve-hostnames", kind: boolean},
	},
}

func readRedis(tool string) reader {
	return oneByOne(func(t *testing.T, dir string, f file) (settings, error) {
		found, err := reportRedis(t, tool, dir, f.text)
		maps.DeleteFunc(found, func(name string, _ []string) bool { return strings.HasPrefix(name, "primary") }) // Valkey prints both names
		return found, err
	})
}

func reportRedis(t *testing.T, tool, dir, text string) (settings, error) {
	found, err := askServer(t, dir, []string{testtool.Path(t, tool), write(t, dir, "file", text+"\n")}, "CONFIG GET *")
	delete(found, "dir")
	return found, err
}

// askServer starts a server that listens only on a socket in dir. Each question must be answered by names and values.
func askServer(t *testing.T, dir string, command []string, questions ...string) (settings, error) {
	var log bytes.Buffer
	server := exec.Command(command[0], append(command[1:], "--port", "0", "--tls-port", "0", "--unixsocket", "s")...)
	server.Dir, server.Stdout, server.Stderr = dir, &log, &log
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- server.Wait() }()
	for deadline := time.After(time.Minute); ; {
		select {
		case err := <-ended:
			return nil, fmt.Errorf("%s: %w", &log, err)
		case <-deadline:
			_ = server.Process.Kill()
		case <-time.After(2 * time.Millisecond):
			if connection, err := net.Dial("unix", filepath.Join(dir, "s")); err == nil {
				found, err := askRedis(connection, questions)
				_ = server.Process.Kill()
				<-ended
				return found, err
			}
		}
	}
}

func askRedis(connection net.Conn, questions []string) (found settings, err error) {
	defer connection.Close()
	found, reply := settings{}, bufio.NewReader(connection)
	next := func() string {
		var length int
		_, errLength := fmt.Fscanf(reply, "$%d\n", &length)
		text := make([]byte, length+2)
		_, errText := io.ReadFull(reply, text)
		err = errors.Join(err, errLength, errText)
		return string(text[:length])
	}
	for _, question := range questions {
		fmt.Fprint(connection, question+"\r\n")
		var count int
		if _, err := fmt.Fscanf(reply, "*%d\n", &count); err != nil {
			return nil, err
		}
		for range count / 2 {
			found.add(next(), next())
		}
	}
	return found, err
}

// readSentinel gives it a network with nothing in it, since it would call its server.
func readSentinel(tool string) reader {
	return oneByOne(func(t *testing.T, dir string, f file) (settings, error) {
		command := []string{"unshare", "--map-root-user", "--net", testtool.Path(t, tool), write(t, dir, "file", f.text+"\n"), "--sentinel"}
		found, err := askServer(t, dir, command, "SENTINEL CONFIG GET *", "SENTINEL MASTER main")
		maps.DeleteFunc(found, func(name string, _ []string) bool {
			return !slices.Contains(f.names, name) && name != "quorum" && name != "down-after-milliseconds"
		})
		return found, err
	})
}
