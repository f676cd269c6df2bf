package judges

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/internal/format/dialect"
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

// nginxMain starts a main file that writes only into its own folder.
const (
	nginxMain  = "daemon off; master_process off; pid pid; lock_file lock; events {}\n"
	nginxTemps = "access_log off; client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;\n"
)

// serveNginx returns the answers of the server that listens on judge.sock in dir.
func serveNginx(t *testing.T, dir, main string, paths ...string) ([]string, error) {
	command := []string{testtool.Path(t, "nginx"), "-p", dir, "-e", "stderr", "-c", main}
	return serve(t, dir, command, "unix", filepath.Join(dir, "judge.sock"), paths)
}

// askNginx serves a site, and returns the last header of each location's answer.
func askNginx(t *testing.T, dir string, f file) (settings, error) {
	write(t, dir, "site.conf", f.text)
	write(t, dir, "main.conf", nginxMain+"http { include site.conf; "+nginxTemps+"}")
	answers, err := serveNginx(t, dir, "main.conf", f.names...)
	found := settings{}
	for i, answer := range answers {
		if header := regexp.MustCompile(`(?is)\r\nX-Value: (.*)\r\n\r\n$`).FindStringSubmatch(answer); header != nil {
			found.add(f.names[i], header[1])
		} else if f.names[i] == "tokens" {
			found.add("tokens", map[bool]string{true: "on", false: "off"}[strings.Contains(answer, "Server: nginx/")])
		}
	}
	return found, err
}

// TestNginxFamilies sets a directive that may stand once, in random files. nginx must refuse just what Inlay calls a conflict.
func TestNginxFamilies(t *testing.T) {
	t.Parallel()
	s, outcomes := newScratch(t), map[bool]int{}
	places := []struct {
		file   string
		blocks []string
		scope  string
	}{
		{"nginx.conf", []string{"http"}, "http"}, {"conf.d/a.conf", nil, "http"}, {"conf.d/b.conf", nil, "http"},
		{"sites-available/a", []string{"server"}, "server"}, {"snippets/server.conf", nil, "server"},
		{"sites-available/a", []string{"server", "location /a"}, "location"}, {"snippets/location.conf", nil, "location"},
	}
	for i := range *rounds / 2 {
		d, lines, isSet := dice{rand.New(rand.NewPCG(*seed, uint64(i)))}, make([]string, len(places)), map[string]bool{}
		for _, at := range d.Perm(len(places)) {
			if !isSet[places[at].scope] && d.oneIn(3) {
				lines[at], isSet[places[at].scope] = "default_type "+oneOf(d, []string{"a/old", "a/new"})+";\n", true
			}
		}
		start := files{
			"/etc/nginx/nginx.conf":    nginxMain + "http {\n" + nginxTemps + lines[0] + "include conf.d/*.conf;\ninclude sites-enabled/*;\n}\n",
			"/etc/nginx/conf.d/a.conf": lines[1], "/etc/nginx/conf.d/b.conf": lines[2], "/etc/nginx/sites-enabled/a": linkTo + "../sites-available/a",
			"/etc/nginx/sites-available/a": "server {\nlisten unix:judge.sock;\n" + lines[3] + "include snippets/server.conf;\nlocation / { return 200 a; }\n" +
				"location /a {\n" + lines[5] + "include snippets/location.conf;\nreturn 200 a;\n}\n}\n",
			"/etc/nginx/sites-enabled/other":  "server {\nlisten unix:judge.sock;\nserver_name other;\ndefault_type a/other;\n}\n",
			"/etc/nginx/snippets/server.conf": lines[4], "/etc/nginx/snippets/location.conf": lines[6],
		}
		place, layer := oneOf(d, places), object{"default_type": "a/new"}
		for _, block := range slices.Backward(place.blocks) {
			layer = object{block: layer}
		}
		try := func(conflicts string) (answers []string, refusal, complaint error) {
			s.hold(start)
			_, refusal = s.inlay(object{"path": "/etc/nginx/" + place.file, "conflicts": conflicts, "config_overrides": layer})
			answers, complaint = serveNginx(t, t.TempDir(), s.root+"/etc/nginx/nginx.conf", "", "a")
			return answers, refusal, complaint
		}
		_, _, complaint := try("ignore")
		_, refusal, _ := try("error")
		answers, failure, lastComplaint := try("resolve")
		outcomes[refusal != nil]++
		isShown := place.scope != "http" || !isSet["server"]
		switch {
		case (refusal != nil) != (complaint != nil) || failure != nil || lastComplaint != nil:
			t.Errorf("%v: nginx says %v, and error says %v; resolve says %v, and then nginx %v\n%s", place, complaint, refusal, failure, lastComplaint, start)
		case isShown && !strings.Contains(answers[len(place.scope)/len("location")], "Content-Type: a/new"):
			t.Errorf("%v: after resolve nginx answers %q\n%s", place, answers, s.files())
		}
	}
	if outcomes[true] == 0 || outcomes[false] == 0 {
		t.Error("want edits both with and without conflicts")
	}
}

// TestNginxFacts holds the table to nginx: how many arguments a directive takes, and whether it may stand twice.
func TestNginxFacts(t *testing.T) {
	t.Parallel()
	dir, nginx, probed := t.TempDir(), testtool.Path(t, "nginx"), 0
	// A last directive that nginx lacks ends each run before it opens anything.
	complaint := func(context, lines string) string {
		write(t, dir, "main.conf", fmt.Sprintf(context, lines)+" last;")
		_, stderr, _ := run(dir, nginx, "-t", "-p", dir, "-e", "stderr", "-c", "main.conf")
		return stderr
	}
	contexts := []string{"http { server { %s } }", "http { server { location / { %s } } }", "%s", "events { %s }", "http { %s }", "http { upstream a { server 127.0.0.2; %s } }"}
	for _, name := range listedKeys(dialect.Nginx) {
		name = strings.Replace(name, "*", "proxy", 1)
		key := dialect.Nginx.Key("", name)
		var said string
		at := slices.IndexFunc(contexts, func(context string) bool {
			said = complaint(context, name+" a b;")
			return !strings.Contains(said, "not allowed here")
		})
		if strings.Contains(said, `unknown directive "`+name) {
			if !regexp.MustCompile(`^(proxy|fastcgi|uwsgi|scgi|grpc|memcached)_`).MatchString(name) {
				t.Errorf("nginx has no %s", name)
			}
			continue
		}
		if key.Separator == "" && !strings.Contains(said, "invalid number of arguments") {
			t.Errorf("%s takes more than one argument", name)
		}
		if isBare := strings.Contains(complaint(contexts[at], name+";"), `"last"`); key.TrueIsBare && !isBare {
			t.Errorf("%s needs an argument", name)
		}
		for _, v := range []string{"on", "1", "/a", "4 4k", "off", "1.1", "http://127.0.0.1", "127.0.0.1:1", "root", "any", "epoll", "warn", "429", "TLSv1.2", "a b"} {
			if line := name + " " + v + ";"; !key.Include && strings.Contains(complaint(contexts[at], line), `"last"`) {
				probed++
				isRefused := !strings.Contains(complaint(contexts[at], line+line), `"last"`)
				if isRefused != key.Once && name != "log_format" { // which may repeat with another name
					t.Errorf("%s: a second line is refused: %v", name, isRefused)
				}
				break
			}
		}
	}
	if probed < 300 {
		t.Errorf("only %d directives took a value", probed)
	}
}

// TestNginxTakesEdits has nginx load the edits whose spelling or place it is strict about, and answer by a map.
func TestNginxTakesEdits(t *testing.T) {
	t.Parallel()
	s := newScratch(t)
	s.hold(files{"/etc/nginx/nginx.conf": nginxMain + "http {\n" + nginxTemps + `
upstream app {
	server unix:none.sock;
	keepalive 2;
}
map $arg_a $found {
	"Old.example" old;
	''            empty;
}
server {
	listen unix:judge.sock;
	ssl_ciphers HIGH:MEDIUM;
	location / { return 200 "<$found>"; }
	location /hidden { return 200 shown; }
}
}
`})
	_, err := s.inlay(object{"path": "/etc/nginx/nginx.conf", "config_overrides": object{"http": object{
		"upstream app":      object{"ip_hash": true, "server unix:other.sock": true},
		"log_format short":  object{"$raw": "'$status'"},
		"map $arg_a $found": object{"hostnames": true, "*.wild.example": "wild", "old.example": "new", "": "none"},
		"server":            object{"ssl_ciphers": object{"$append": []string{"!MD5"}}, "location /hidden": object{"internal": true}},
	}}})
	if err != nil {
		t.Fatal(err)
	}
	main := s.root + "/etc/nginx/nginx.conf"
	if _, said, err := run(s.root, testtool.Path(t, "nginx"), "-t", "-q", "-p", t.TempDir(), "-e", "stderr", "-c", main); err != nil || said != "" {
		t.Fatalf("nginx says %s, %v\n%s", said, err, s.files())
	}
	answers, err := serveNginx(t, t.TempDir(), main, "?a=x.wild.example", "?a=old.example", "", "hidden")
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"<wild>", "<new>", "<none>", "404 Not Found"} {
		if !strings.Contains(answers[i], want) {
			t.Errorf("got %q, want %s\n%s", answers[i], want, s.files())
		}
	}
}

// TestNginxLoadsAModuleInTime shows what the rank of load_module is for.
func TestNginxLoadsAModuleInTime(t *testing.T) {
	t.Parallel()
	const line = "load_module none.so;\n"
	s := newScratch(t)
	isTooLate := func() bool {
		_, said, _ := run(s.root, testtool.Path(t, "nginx"), "-t", "-p", s.root, "-e", "stderr", "-c", s.root+"/etc/nginx/nginx.conf")
		return strings.Contains(said, "too late")
	}
	if s.hold(files{"/etc/nginx/nginx.conf": nginxMain + line}); !isTooLate() {
		t.Fatal("nginx takes a module below events")
	}
	s.hold(files{"/etc/nginx/nginx.conf": "events {}\npid pid;\n"})
	if _, err := s.inlay(object{"path": "/etc/nginx/nginx.conf", "config_overrides": object{"load_module": "none.so"}}); err != nil || isTooLate() {
		t.Errorf("%v\n%s", err, s.files())
	}
}
