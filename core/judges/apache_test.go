package judges

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/internal/format/dialect"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/testtool"
)

var apache = judge{
	name: "apache", format: "apache", yes: "On", no: "Off", read: oneByOne(askApache), fewRounds: true,
	sample: `<VirtualHost *>
	<Location /bare>
		SetEnv JUDGE old
	</Location>
	<IfModule mod_env.c>
		<location "/quoted">
			# the setting
			setenv judge \
				'a b'
		</Location>
	</IfModule>
	<Location /new>
	</Location>
	<Location /header>
		Header always set X-Value "old" env=!NEVER
	</Location>
	<Location /signed>
		#ServerSignature Off
	</Location>
</VirtualHost>
`,
	slots: []slot{
		{path: "VirtualHost *>Location /bare>SetEnv JUDGE", name: "bare"}, {path: "VirtualHost *>Location /quoted>SetEnv JUDGE", name: "quoted"},
		{path: "VirtualHost *>Location /new>SetEnv JUDGE", name: "new"}, {path: "VirtualHost *>Location /header>Header always set X-Value", name: "header"},
		{path: "VirtualHost *>Location /signed>ServerSignature", name: "signed", kind: boolean},
	},
}

// apacheStart returns the lines that load some modules, and keep Apache in its own folder.
func apacheStart(t *testing.T, modules string) string {
	var lines strings.Builder
	for name := range strings.FieldsSeq("mpm_prefork authz_core " + modules) {
		fmt.Fprintf(&lines, "LoadModule %s_module %s\n", name, beside(t, "apache2", "../root/usr/lib/apache2/modules/mod_"+name+".so"))
	}
	return lines.String() + "ServerName 127.0.0.1\nPidFile pid\nDefaultRuntimeDir .\nErrorLog /dev/stderr\nDocumentRoot .\n"
}

// serveApache returns the answers of a server on loopback, which works in dir.
func serveApache(t *testing.T, dir, root, main string, paths ...string) (answers []string, err error) {
	for range 5 { // another test may take the port first
		listener, failure := net.Listen("tcp", "127.0.0.1:0")
		if failure != nil {
			t.Fatal(failure)
		}
		address := listener.Addr().String()
		listener.Close()
		command := []string{testtool.Path(t, "apache2"), "-X", "-d", root, "-f", main, "-c", "Listen " + address, "-c", "PidFile " + dir + "/pid"}
		if answers, err = serve(t, dir, command, "tcp", address, paths); err == nil || !strings.Contains(err.Error(), "could not bind") {
			break
		}
	}
	return answers, err
}

// askApache has mod_include print the variable of each location.
func askApache(t *testing.T, dir string, f file) (settings, error) {
	write(t, dir, "site.conf", f.text)
	write(t, dir, "main.conf", apacheStart(t, "env headers include")+"Options Includes FollowSymLinks\nSetOutputFilter INCLUDES\nSSIUndefinedEcho judge:unset\nInclude site.conf\n")
	for _, page := range []string{"bare", "quoted", "new", "header"} {
		write(t, dir, page, `<!--#echo encoding="none" var="JUDGE" -->`)
	}
	answers, err := serveApache(t, dir, dir, "main.conf", f.names...)
	found := settings{}
	for i, answer := range answers {
		head, body, _ := strings.Cut(answer, "\r\n\r\n")
		switch name := f.names[i]; name {
		case "header":
			found[name] = pairs(head, "\r\n", ": ")["X-Value"]
		case "signed":
			found.add(name, map[bool]string{true: "On", false: "Off"}[strings.Contains(body, "<address>")])
		default:
			found.add(name, strings.TrimPrefix(body, "judge:unset"))
		}
	}
	return found, err
}

// TestApacheReadsTwice is for the directives that have rules of their own for a word.
func TestApacheReadsTwice(t *testing.T) {
	t.Parallel()
	g, dir := generator{Rand: rand.New(rand.NewPCG(*seed, 0)), ordinary: ordinary}, t.TempDir()
	site, want := apacheStart(t, "rewrite")+"RewriteEngine On\n", map[string]string{}
	for i := range *rounds * 2 {
		name, v := strconv.Itoa(i), "a "+g.text()
		set := edit{"Location /" + name + ">ErrorDocument 404", value.String(v)}
		if i%2 == 0 {
			// To mod_rewrite these are syntax in a word, however it is quoted.
			v = "/" + strings.NewReplacer(`\`, "", "$", "", "%", "", "?", "", "\t", "", "\f", "").Replace(v) + "z"
			set = edit{"RewriteRule", listOf([]string{"^/" + name + "$", "http://a.example" + v, "[R,NE,L]"})}
		}
		if result, err := apache.render("", set); err == nil {
			site, want[name] = site+result.Content, v
		}
	}
	write(t, dir, "main.conf", site)
	paths := slices.Sorted(maps.Keys(want))
	answers, err := serveApache(t, dir, dir, "main.conf", paths...)
	if err != nil || len(answers) < *rounds {
		t.Fatalf("got %d answers, %v", len(answers), err)
	}
	for i, answer := range answers {
		if v := want[paths[i]]; !strings.HasSuffix(answer, "\r\n\r\n"+v) && !strings.Contains(answer, "Location: http://a.example"+v+"\r\n") {
			t.Errorf("%q came as %.300q", v, answer)
		}
	}
}

var apacheKeys = []familyKey{{name: "Header set X-A", spelling: "header set X-A", values: names}, {name: "SetEnv B", values: names}}

var apacheFamily = program{
	name: "apache", format: "apache", line: "KEY VALUE", keys: apacheKeys,
	members: []member{
		{path: "/etc/apache2/apache2.conf", always: true, isTarget: true, includes: []string{
			">IncludeOptional conf-enabled/*.conf", "><IfModule mod_env.c>\nIncludeOptional more\n</IfModule>",
			"><IfModule mod_absent.c>\nSetEnv B dee\nIncludeOptional never.conf\n</IfModule>",
		}},
		{path: "/etc/apache2/conf-enabled/a.conf", isTarget: true},
		{path: "/etc/apache2/conf-enabled/b.conf", link: "../conf-available/b.conf"},
		{path: "/etc/apache2/conf-enabled/c.conf.bak"},
		{path: "/etc/apache2/conf-available/b.conf", always: true},
		{path: "/etc/apache2/more/inner/any", isTarget: true},
		{path: "/etc/apache2/never.conf"},
	},
	first: "LoadModule authz_core_module /a.so\nLoadModule env_module /b.so\n",
	read: func(s scratch) (settings, error) {
		// The modules that the main file names are loaded by then, so Apache skips those lines.
		dir := s.TempDir()
		main := write(s.T, dir, "main.conf", apacheStart(s.T, "env headers")+"Include apache2.conf\nHeader set X-B %{B}e\n")
		answers, err := serveApache(s.T, dir, s.root+"/etc/apache2", main, "apache2.conf")
		if err != nil {
			return nil, err
		}
		headers := pairs(answers[0], "\r\n", ": ")
		return settings{">Header set X-A": headers["X-A"], ">SetEnv B": headers["X-B"]}, nil
	},
}

// TestApacheFacts holds the table to Apache: which directives take one argument, and which are for the whole server.
func TestApacheFacts(t *testing.T) {
	t.Parallel()
	dir, apache2 := t.TempDir(), testtool.Path(t, "apache2")
	start := apacheStart(t, `access_compat alias auth_basic authn_core authn_file autoindex deflate dir env expires filter headers http2 mime
		proxy remoteip reqtimeout rewrite setenvif ssl proxy_balancer slotmem_shm userdir`)
	say := func(lines string, arguments ...string) string {
		write(t, dir, "main.conf", start+lines+"\n")
		stdout, stderr, _ := run(dir, append([]string{apache2, "-d", dir, "-f", "main.conf"}, arguments...)...)
		return stdout + stderr
	}
	// The listing has a paragraph for each directive, which says where it may stand.
	listing := strings.ToLower(say("", "-L"))
	for _, name := range listedKeys(dialect.Apache) {
		about := regexp.MustCompile(`(?m)^` + name + ` \(.*\n(\t.*\n|[^\n(]*\n)*?\tallowed in (.*)`).FindStringSubmatch(listing)
		if about == nil {
			if !regexp.MustCompile(`^php_|thread`).MatchString(name) { // which other modules bring
				t.Errorf("Apache has no %s", name)
			}
			continue
		}
		line := name + " a b"
		if strings.Contains(about[2], "only inside") {
			line = "<Directory />\n" + line + "\n</Directory>"
		}
		key := dialect.Apache.Key("", name)
		if off := "<Directory />\n" + name + " " + key.None + "\n</Directory>"; key.None != "" && name != "userdir" && !strings.Contains(say(off, "-t"), "Syntax OK") {
			t.Errorf("%s does not take %s", name, key.None)
		}
		if key.Separator == "" && name != "listen" && !regexp.MustCompile(`takes one argument|must be On or Off`).MatchString(say(line, "-t")) {
			t.Errorf("%s takes more than one argument", name)
		}
		_, err := apache.render("", edit{"VirtualHost *>" + name, value.String("1")})
		if err != nil && strings.Contains(err.Error(), "top level") && strings.Contains(say("<VirtualHost *>\n"+name+" 1\n</VirtualHost>", "-t"), "Syntax OK") {
			t.Errorf("%s may stand in a VirtualHost", name)
		}
	}
}

// TestApacheTurnsOff is for the directives that take Off without a word, and stay on.
func TestApacheTurnsOff(t *testing.T) {
	t.Parallel()
	s := newScratch(t)
	const main = "/srv/httpd.conf"
	start := apacheStart(t, "dir ssl userdir") + "UserDir " + s.root + "/srv/homes\nDirectoryIndex index\n<Location /secure>\nSSLRequireSSL\n</Location>\n"
	s.hold(files{main: start, "/srv/homes/root/a": "home", "/srv/Off": "off", "/srv/index": "index", "/srv/secure": "secure"})
	statuses := func() (all []string) {
		answers, err := serveApache(t, t.TempDir(), s.root+"/srv", s.root+main, "~root/a", "", "secure")
		if err != nil {
			t.Fatal(err)
		}
		for _, answer := range answers {
			all = append(all, strings.Fields(answer)[1])
		}
		return all
	}
	if got := statuses(); !slices.Equal(got, []string{"200", "200", "403"}) {
		t.Fatalf("at first Apache answers %v", got)
	}
	layer := object{"UserDir": false, "DirectoryIndex": false, "Location /secure": object{"SSLRequireSSL": false}}
	if _, err := s.inlay(object{"path": main, "config_overrides": layer}); err != nil {
		t.Fatal(err)
	}
	if got := statuses(); !slices.Equal(got, []string{"404", "404", "200"}) {
		t.Errorf("Apache answers %v\n%s", got, s.files())
	}
}
