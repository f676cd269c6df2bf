package judges

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	runner "github.com/inlay-config/inlay/internal/run"
)

// TestStockBlocks reads each file of the packages, and then changes and deletes each of its keys.
func TestStockBlocks(t *testing.T) {
	t.Parallel()
	for format, patterns := range map[core.Format][]string{
		"nginx":     {"nginx etc/nginx/*.conf", "nginx etc/nginx/*_params", "nginx etc/nginx/mime.types", "nginx etc/nginx/s*/*"},
		"apache":    {"apache2 etc/apache2/*.conf", "apache2 etc/apache2/*-available/*"},
		"logrotate": {"logrotate etc/logrotate.conf", "logrotate etc/logrotate.d/*", "apache2 etc/logrotate.d/*", "nginx etc/logrotate.d/*", "apt-config etc/logrotate.d/*"},
		"apt":       {"apt-config etc/apt/apt.conf.d/*", "apt-config usr/share/unattended-upgrades/?0*-upgrades", "apt-config usr/share/doc/apt/examples/apt.conf"},
	} {
		edits := 0
		for _, pattern := range patterns {
			for name, text := range unpack(t, files{"/": "< " + pattern}) {
				edits += sweepBlocks(t, core.Request{Format: format, Content: text, Filename: name})
			}
		}
		if t.Logf("%s: %d keys", format, edits); edits < 5 {
			t.Errorf("%s has too few", format)
		}
	}
}

func sweepBlocks(t *testing.T, request core.Request) (keys int) {
	before, err := core.Read(request)
	if err != nil {
		t.Fatalf("%s: %v", request.Filename, err)
	}
	j := judge{format: request.Format}
	request.Overrides = before.Data
	if again, err := core.Render(request); err != nil || again.Content != request.Content || len(again.Warnings) > 0 {
		t.Errorf("%s: merging what was read gives %v %q\n%s", request.Filename, err, again.Warnings, cmp.Diff(request.Content, again.Content))
	}
	for path, old := range stringsIn(before.Data, "") {
		keys++
		for _, v := range []value.Value{value.String(another(old)), one("$delete", value.Bool(true)), one("$delete", value.String("comment"))} {
			result, err := j.render(request.Content, edit{path, v})
			if err != nil {
				t.Errorf("%s: %s: %v", request.Filename, path, err)
				continue
			}
			after, err := core.Read(core.Request{Format: request.Format, Content: result.Content})
			want, got := stringsIn(before.Data, ""), stringsIn(after.Data, "")
			if want[path] = v.Text(); v.Kind() == value.KindMap {
				// The keys of that name in an IfModule go too.
				key := path[strings.LastIndex(path, ">")+1:]
				maps.DeleteFunc(want, func(other, _ string) bool {
					return strings.HasSuffix(">"+other, ">"+key) && (other == path || got[other] == "")
				})
			}
			if diff := cmp.Diff(want, got); err != nil || diff != "" {
				t.Errorf("%s: %s: %v\n%s", request.Filename, path, err, diff)
			}
		}
	}
	return keys
}

// stringsIn returns the strings in some data that one path leads to, by that path.
func stringsIn(data value.Value, path string) map[string]string {
	found := map[string]string{}
	if data.Kind() == value.KindString {
		found[path[1:]] = data.Text()
	}
	for _, entry := range data.Entries() {
		if !strings.HasPrefix(entry.Key, "$") && !strings.Contains(entry.Key, ">") {
			maps.Copy(found, stringsIn(entry.Value, path+">"+entry.Key))
		}
	}
	return found
}

// debianTree returns the files of Debian's nginx, Apache, logrotate and apt, as their packages set them up.
func debianTree(t *testing.T) files {
	tree := unpack(t, files{
		"/etc/nginx/nginx.conf": "< nginx etc/nginx/nginx.conf", "/etc/nginx/mime.types": "< nginx etc/nginx/mime.types",
		"/etc/nginx/snippets/": "< nginx etc/nginx/snippets/*", "/etc/nginx/sites-available/": "< nginx etc/nginx/sites-available/*",
		"/etc/apache2/": "< apache2 etc/apache2/*.conf", "/etc/apache2/conf-available/": "< apache2 etc/apache2/conf-available/*",
		"/etc/apache2/mods-available/": "< apache2 etc/apache2/mods-available/*", "/etc/apache2/sites-available/": "< apache2 etc/apache2/sites-available/*",
		"/etc/logrotate.conf": "< logrotate etc/logrotate.conf", "/etc/logrotate.d/": "< logrotate etc/logrotate.d/*",
		"/etc/apt/apt.conf.d/": "< apt-config usr/share/unattended-upgrades/?0*-upgrades",
	})
	tree["/etc/nginx/sites-enabled/default"] = linkTo + "../sites-available/default"
	for name := range strings.FieldsSeq(`conf/security.conf conf/charset.conf conf/serve-cgi-bin.conf sites/000-default.conf mods/authz_core.load
		mods/alias.load mods/alias.conf mods/dir.load mods/dir.conf mods/mpm_event.load mods/mpm_event.conf`) {
		kind, file, _ := strings.Cut(name, "/")
		tree["/etc/apache2/"+kind+"-enabled/"+file] = linkTo + "../" + kind + "-available/" + file
	}
	return tree
}

// TestStockBlockFamilies makes usual edits in Debian's own trees. Only the lines that stand in their way are named.
func TestStockBlockFamilies(t *testing.T) {
	t.Parallel()
	s, start := newScratch(t), debianTree(t)
	for _, c := range []struct {
		path, layer string
		// warning is a part of the only one, and repaired the line that resolve then leaves. With no such line, resolve refuses.
		warning, repaired string
	}{
		{"nginx/nginx.conf", `{"http": {"server_tokens": false, "ssl_protocols": ["TLSv1.3"], "add_header X-A": "b"}}`, "", ""},
		{"nginx/conf.d/site.conf", `{"server_tokens": false, "access_log": "/srv/a", "upstream a": {"server": "127.0.0.1"}}`, "", ""},
		{"nginx/conf.d/site.conf", `{"sendfile": true}`, "nginx.conf, line 18, has this setting too", "#sendfile on;"},
		{"nginx/conf.d/site.conf", `{"ssl_protocols": ["TLSv1.3"]}`, "adds to this list", "#ssl_protocols TLSv1 "},
		{"nginx/sites-available/default", `{"server": {"root": "/srv", "gzip": false, "location /": {"allow": "127.0.0.1", "deny": "all"}}}`, "", ""},
		{"nginx/sites-available/new", `{"server": {"include": "snippets/snakeoil.conf", "ssl_certificate": "/srv/a"}}`, "snakeoil.conf, line 4", "#ssl_certificate "},
		{"apache2/apache2.conf", `{"Timeout": 60, "Directory /var/www": {"Options": {"$remove": ["Indexes"]}}}`, "", ""},
		{"apache2/apache2.conf", `{"ServerTokens": "Prod"}`, "conf-enabled/security.conf, line 12, gives this key another value", "#ServerTokens OS"},
		{"apache2/apache2.conf", `{"Directory /usr/share/apache2/icons": {"Require": "all denied"}}`, "", ""},
		{"apache2/mods-available/alias.conf", `{"Directory /var/www": {"Require": "all denied"}}`, "apache2.conf, line", "#Require all granted"},
		{"apache2/conf-available/security.conf", `{"ServerTokens": "Prod", "TraceEnable": false, "Directory /var/www": {"Options": "-Indexes"}}`, "", ""},
		{"apache2/conf-available/security.conf", `{"Listen": 80}`, "ports.conf, line 5, has this setting too", "#Listen 80"},
		{"apache2/conf-available/security.conf", `{"Listen": 443}`, "", ""},
		{"apache2/conf-available/security.conf", `{"IfModule mod_ssl.c": {"SSLCompression": false}}`, "a block that the program skips", ""},
		{"apache2/sites-available/000-default.conf", `{"VirtualHost *:80": {"ServerName": "a.example", "ErrorLog": "/srv/a"}}`, "", ""},
		{"logrotate.conf", `{"daily": true, "compress": true, "rotate": 9}`, "", ""},
		{"logrotate.d/wtmp", `{"/var/log/wtmp": {"weekly": true, "create": "0660 root utmp"}}`, "", ""},
		{"logrotate.d/site", `{"/var/log/auth.log": {"rotate": 52}}`, "logrotate.d/rsyslog, line 1, has a block for the same path", ""},
		{"logrotate.d/site.disabled", `{"/var/log/a": {"rotate": 52}}`, "never reads", ""},
		{"apt/apt.conf.d/99site", `{"APT::Periodic::Unattended-Upgrade": false, "Unattended-Upgrade::Origins-Pattern": {"$append": ["o=a"]}}`, "", ""},
		{"apt/apt.conf.d/99site", `{"#clear": "Unattended-Upgrade::Origins-Pattern", "Unattended-Upgrade::Origins-Pattern": ["o=a"]}`, "", ""},
		{"apt/apt.conf.d/10site", `{"APT::Periodic::Unattended-Upgrade": false}`, "20auto-upgrades, line 2", `//APT::Periodic::Unattended-Upgrade "1";`},
		{"apt/apt.conf.d/99site.txt", `{"A": "b"}`, "never reads", ""},
	} {
		try := func(conflicts string) (runner.Result, error) {
			s.hold(start)
			return s.inlay(object{"path": "/etc/" + c.path, "create": true, "conflicts": conflicts, "config_overrides": json.RawMessage(c.layer)})
		}
		result, err := try("warn")
		if err != nil || len(result.Warnings) != min(len(c.warning), 1) || !strings.Contains(strings.Join(result.Warnings, ""), c.warning) {
			t.Errorf("%s gets %s: %v %q", c.path, c.layer, err, result.Warnings)
		}
		_, err = try("resolve")
		if changed := s.files().changedFrom(start).String(); (err != nil) != (c.warning != "" && c.repaired == "") || !strings.Contains(changed, c.repaired) {
			t.Errorf("%s gets %s: resolve says %v, and leaves\n%.500s", c.path, c.layer, err, changed)
		}
	}
}

// TestHeadersOfOtherFilesAreHidden has a site's first header hide one that another file gives to all.
func TestHeadersOfOtherFilesAreHidden(t *testing.T) {
	t.Parallel()
	s, start := newScratch(t), debianTree(t)
	start["/etc/nginx/conf.d/all.conf"] = "add_header X-All 1;\n"
	for warnings, headers := range []object{{"add_header X-All": 1, "add_header X-A": 1}, {"add_header X-A": 1}} {
		s.hold(start)
		result, err := s.inlay(object{"path": "/etc/nginx/sites-available/default", "config_overrides": object{"server": headers}})
		if err != nil || len(result.Warnings) != warnings {
			t.Errorf("%v: %v %q", headers, err, result.Warnings)
		}
	}
}
