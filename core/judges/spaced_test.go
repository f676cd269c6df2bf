package judges

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/inlay-config/inlay/internal/testtool"
)

var notANumber = regexp.MustCompile(`configuration error - cannot parse (\w+) value: '(.*)'`)

// useradd shows a number in the account that it makes, and any other text in a complaint.
var useradd = judge{
	name: "useradd", format: "spaced",
	read: oneByOne(func(t *testing.T, dir string, f file) (settings, error) {
		for name, text := range map[string]string{"passwd": "", "shadow": "", "group": "", "login.defs": f.text} {
			write(t, dir, "etc/"+name, text)
		}
		_, stderr, err := run(dir, testtool.Path(t, "useradd"), "--prefix", dir, "--no-create-home", "--no-log-init", "u")
		stderr = strings.ReplaceAll(stderr, "'configuration error", "'\nconfiguration error")
		if err != nil || strings.TrimSpace(notANumber.ReplaceAllString(stderr, "")) != "" {
			return nil, errors.Join(errors.New(stderr), err)
		}
		passwd, errPasswd := os.ReadFile(dir + "/etc/passwd")
		shadow, errShadow := os.ReadFile(dir + "/etc/shadow")
		ages := strings.Split(string(shadow), ":")
		found := settings{"passwd": {string(passwd)}, "PASS_MIN_DAYS": ages[3:4], "PASS_MAX_DAYS": ages[4:5], "PASS_WARN_AGE": ages[5:6]}
		for _, complaint := range notANumber.FindAllStringSubmatch(stderr, -1) {
			found[complaint[1]] = complaint[2:]
		}
		return found, errors.Join(errPasswd, errShadow)
	}),
	shown: func(s string) string {
		if number, err := strconv.ParseInt(s, 0, 64); err == nil && !strings.ContainsAny(s, "_b") {
			return strconv.FormatInt(number, 10)
		}
		return s
	},
	sample: "PASS_MAX_DAYS\t1\nUID_MIN\t\t 2000\nPASS_MAX_DAYS\t99999\n  PASS_MIN_DAYS \"0\"\n#PASS_WARN_AGE\t7\nGID_MIN 3000\n",
	slots:  []slot{{path: "PASS_MAX_DAYS", name: "PASS_MAX_DAYS"}, {path: "PASS_MIN_DAYS", name: "PASS_MIN_DAYS"}, {path: "PASS_WARN_AGE", name: "PASS_WARN_AGE"}},
	stock:  stock{files: []string{"useradd etc/login.defs"}, setting: `^(#?)([A-Z_]{3,})[ \t]+(.*)`, quotes: `"`, heard: 4},
}

// chrony prints, and then ignores, the retired directives that serve as slots here.
var chrony = judge{
	name: "chrony", format: "spaced", shown: singleSpaced,
	read: oneByOne(func(t *testing.T, dir string, f file) (settings, error) {
		output, _, err := run(dir, testtool.Path(t, "chronyd"), "-p", "-f", write(t, dir, "file", f.text))
		found := settings{}
		for name, values := range pairs(output, "\n", " ") {
			found[strings.ToLower(name)] = append(found[strings.ToLower(name)], values...)
		}
		return found, err
	}),
	sample: `CommandKey old
! why
linux_hz first item
rtcsync
  linux_hz second
#linux_freq_scale 1
makestep 1 3
`,
	slots: []slot{{path: "commandkey", name: "commandkey"}, {path: "linux_freq_scale", name: "linux_freq_scale"}, {path: "linux_hz", name: "linux_hz", kind: list}},
	stock: stock{files: []string{"chronyd usr/share/chrony/chrony.conf"}, setting: `^(#?)([a-z]+) (.*)`, heard: 8},
}

var redis = judge{
	name: "redis", format: "spaced", yes: "yes", no: "no", syntax: " \t\f", read: oneByOne(readRedis),
	sample: `masterauth first
MasterUser "old one"
  masterauth old
# replica-announce-ip 192.0.2.1
rdbcompression yes
maxmemory 1mb
`,
	slots: []slot{
		{path: "masterauth", name: "masterauth"}, {path: "masteruser", name: "masteruser"},
		{path: "cluster-announce-ip", name: "cluster-announce-ip"}, {path: "rdbcompression", name: "rdbcompression", kind: boolean},
	},
	stock: stock{
		files: []string{"redis-server etc/redis/redis.conf"}, setting: `^(# |)([a-z]+(?:-[a-z0-9_]+)+|hz|save|timeout|databases|loglevel|max\w+|append\w+|rdb\w+|active\w+) ([^ \n]+(?: \d\w*)*)$`,
		quotes: `"`, drop: `^(# )?(dir|logfile|pidfile|daemonize|cluster-enabled|rename-command|syslog-enabled) `, heard: 100,
	},
}

// readRedis asks a server that listens only on a socket in dir.
func readRedis(t *testing.T, dir string, f file) (settings, error) {
	var log bytes.Buffer
	server := exec.Command(testtool.Path(t, "redis-server"), write(t, dir, "file", f.text+"\n"), "--port", "0", "--tls-port", "0", "--unixsocket", "s")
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
				found, err := askRedis(connection)
				_ = server.Process.Kill()
				<-ended
				return found, err
			}
		}
	}
}

func askRedis(connection net.Conn) (settings, error) {
	defer connection.Close()
	fmt.Fprint(connection, "CONFIG GET *\r\n")
	reply := bufio.NewReader(connection)
	var count int
	_, err := fmt.Fscanf(reply, "*%d\n", &count)
	next := func() string {
		var length int
		_, errLength := fmt.Fscanf(reply, "$%d\n", &length)
		text := make([]byte, length+2)
		_, errText := io.ReadFull(reply, text)
		err = errors.Join(err, errLength, errText)
		return string(text[:length])
	}
	found := settings{}
	for range count / 2 {
		found.add(next(), next())
	}
	delete(found, "dir")
	return found, err
}
