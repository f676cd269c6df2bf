package core

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/table"
	"github.com/inlay-config/inlay/core/value"
)

// These tests hold the line editor to its laws in every dialect. What the real
// programs make of the results is for the judges' tests.

func dialects() []Format { return Formats()[5:] }

func needsLastNewline(kind Format) bool {
	named, _ := table.Named(string(kind))
	empty, _ := named.Open("")
	dialect := statement.DialectOf(empty.Document)
	return dialect != nil && dialect.Rules.NeedsLastNewline
}

func dialectSample(t testing.TB, kind Format) string {
	t.Helper()
	content, err := os.ReadFile("testdata/dialects/" + string(kind))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

var awkwardValues = []string{
	"X", "", "two words", " lead", "it's", `say "hi"`, "a#b", "a #b", "a;b", "a=b", "$HOME", "`id`", `C:\x\`, `a\nb`, "a\nb=c", "50%n", "é", "no", "a\tb", "[x]", "\\\n",
}

// keyEdit is a layer for one key, with the string that the key must then read as, if it is one.
type keyEdit struct {
	path  []string
	patch value.Value
	// row is the one that the key is in, if the file is a table. With no path, the patch is a new line.
	row *value.Value
}

func (e keyEdit) layer() value.Value {
	switch {
	case e.path == nil:
		return one("$append", value.List(e.patch))
	case e.row != nil:
		return one("$merge", value.List(value.Map(value.Entry{Key: "$match", Value: *e.row}, value.Entry{Key: e.path[0], Value: e.patch})))
	}
	layer := e.patch
	for _, step := range slices.Backward(e.path) {
		layer = one(step, layer)
	}
	return layer
}

// keyEdits returns every kind of edit for each key of the data, and for a new key and section.
func keyEdits(data value.Value, path []string) (edits []keyEdit) {
	for _, row := range data.Items() {
		for _, edit := range keyEdits(row, nil) {
			if row.Kind() == value.KindString {
				edit.path = nil
			}
			edits = append(edits, keyEdit{edit.path, edit.patch, &row})
		}
	}
	if edits != nil {
		return edits
	}
	patches := []value.Value{value.Bool(true), value.Int(7), {}}
	for _, text := range awkwardValues {
		patches = append(patches, value.String(text), one("$append", value.List(value.String(text))))
	}
	patches = append(patches, parseJSON(`[{"$delete": true}, ["p", "q"], {"$prepend": ["p"]}, {"$raw": "a b"}, {"$replace": "r"},
		{"$separator": " ", "$remove": ["a"], "$append": ["z"]}, {"$by": "=", "$merge": ["A=9"]}, {"$repeat": ["p", "q"]}, {"new": "v"}]`).Items()...)
	for _, entry := range append(data.Entries(), value.Entry{Key: "added"}) {
		here := append(slices.Clip(path), entry.Key)
		if _, raw := entry.Value.Get("$raw"); entry.Value.Kind() == value.KindMap && !raw {
			edits = append(edits, keyEdit{here, parseJSON(`{"$delete": true}`), nil}, keyEdit{here, parseJSON(`{"$replace": {"only": "v"}}`), nil})
			edits = append(edits, keyEdits(entry.Value, here)...)
			continue
		}
		for _, patch := range patches {
			edits = append(edits, keyEdit{here, patch, nil})
		}
	}
	return edits
}

// checkLaws makes one edit, and reports whether it was taken.
func checkLaws(t *testing.T, kind Format, content string, edit keyEdit) (Reading, bool) {
	t.Helper()
	request := Request{Format: kind, Content: content, Overrides: edit.layer()}
	after, err := Read(request)
	if err != nil {
		if refusal, ok := errors.AsType[*Error](err); !ok || strings.Contains(refusal.Message, "as a bug") {
			t.Fatalf("%s onto %q: %v", show(edit.layer()), content, err)
		}
		return after, false
	}
	request.Content = after.Content
	if again, err := Render(request); (err != nil || again.Content != after.Content) && !leftNamesake(edit, err) {
		t.Fatalf("%s onto %q gave %q, and then %q, %v", show(edit.layer()), content, after.Content, again.Content, err)
	}
	return after, true
}

// leftNamesake reports a name that stood for both a section and a key. Once one
// is deleted, a second run is refused rather than delete the other.
func leftNamesake(edit keyEdit, err error) bool {
	_, deletes := edit.patch.Get("$delete")
	return deletes && len(edit.path) == 1 && err != nil &&
		(strings.Contains(err.Error(), "needs a section") || strings.Contains(err.Error(), "only a label"))
}

func checkReadingChangesNothing(t *testing.T, kind Format, reading Reading) {
	t.Helper()
	again, err := Render(Request{Format: kind, Content: reading.Content, Overrides: reading.Data})
	if err != nil || again.Content != reading.Content {
		t.Fatalf("%s onto %q gave %q, %v", show(reading.Data), reading.Content, again.Content, err)
	}
}

func valueAt(data value.Value, path []string) value.Value {
	for _, step := range path {
		data, _ = data.Get(step)
	}
	return data
}

// checkOthersStay compares all of the data but the edited key, whose spelling may differ.
func checkOthersStay(t *testing.T, before, after value.Value, path []string) {
	t.Helper()
	if before.Kind() == value.KindList {
		checkOtherRowsStay(t, before.Items(), after.Items())
		return
	}
	for _, home := range []string{"global", "DEFAULT"} { // where some dialects have their top-level keys
		if _, isTop := valueAt(after, []string{home}).Get(path[0]); isTop {
			path = []string{home, path[0]}
		}
	}
	for _, entry := range before.Entries() {
		now, _ := after.Get(entry.Key)
		switch {
		case entry.Key != path[0] && show(now) != show(entry.Value):
			t.Fatalf("an edit of %q changed %s from %s to %s", path, entry.Key, show(entry.Value), show(now))
		case entry.Key == path[0] && len(path) > 1:
			checkOthersStay(t, entry.Value, now, path[1:])
		}
	}
}

// checkOtherRowsStay lets one row change, and a second that follows from it, such as a jump.
func checkOtherRowsStay(t *testing.T, before, after []value.Value) {
	t.Helper()
	stays := func(row value.Value) bool {
		return slices.ContainsFunc(after, func(now value.Value) bool { return show(now) == show(row) })
	}
	if lost := slices.DeleteFunc(slices.Clone(before), stays); len(lost) > 2 || len(after) > len(before)+1 {
		t.Fatalf("an edit of one row changed %s to %s", show(value.List(before...)), show(value.List(after...)))
	}
}

func TestDialectLaws(t *testing.T) {
	for _, kind := range dialects() {
		t.Run(string(kind), func(t *testing.T) {
			clean := dialectSample(t, kind)
			before, err := Read(Request{Format: kind, Content: clean})
			if err != nil || before.Content != clean {
				t.Fatalf("got %q, %v", before.Content, err)
			}
			checkReadingChangesNothing(t, kind, before)
			for _, edit := range keyEdits(before.Data, nil) {
				after, taken := checkLaws(t, kind, clean, edit)
				if !taken {
					if show(edit.patch) == `"X"` && valueAt(before.Data, edit.path).Kind() == value.KindString {
						t.Errorf("%s was refused", show(edit.layer()))
					}
					continue
				}
				checkOthersStay(t, before.Data, after.Data, edit.path)
				checkReadingChangesNothing(t, kind, after)
				checkArrival(t, edit, after)
				checkOtherLineEnds(t, kind, clean, edit, after.Content)
			}
		})
	}
}

func checkArrival(t *testing.T, edit keyEdit, after Reading) {
	t.Helper()
	if edit.row != nil { // whose columns fold their values, so it is for the judges
		return
	}
	got := valueAt(after.Data, edit.path)
	if items := got.Items(); len(items) == 2 && items[0].Text() == "" { // below a reset line
		got = items[1]
	} else if len(items) == 1 && edit.path[0] == "Cmnd_Alias" { // which always reads as a list
		got = items[0]
	}
	if items := got.Items(); len(items) == 1 { // a list of apt's stays one
		got = items[0]
	}
	if edit.path[len(edit.path)-1] == "postrotate" && edit.patch.Kind() == value.KindString { // its indentation is no part of a script
		edit.patch = value.String(strings.TrimRight(strings.TrimLeft(edit.patch.Text(), " \t"), "\n"))
	}
	// A key that is found by another spelling reads under that one, and a flag reads as a boolean.
	if edit.patch.Kind() == value.KindString && got.Kind() != value.KindNull && got.Kind() != value.KindBool && show(got) != show(edit.patch) {
		t.Fatalf("%s reads as %s in %q", show(edit.layer()), show(got), after.Content)
	}
}

func checkOtherLineEnds(t *testing.T, kind Format, clean string, edit keyEdit, want string) {
	t.Helper()
	asWindows := func(s string) string { return byteOrderMark + strings.ReplaceAll(s, "\n", "\r\n") }
	unended := strings.TrimSuffix(want, "\n")
	if needsLastNewline(kind) {
		unended = want
	}
	for saved, want := range map[string]string{asWindows(clean): asWindows(want), strings.TrimSuffix(clean, "\n"): unended} {
		got, err := Render(Request{Format: kind, Content: saved, Overrides: edit.layer()})
		if err != nil || got.Content != want {
			t.Fatalf("%s onto %q gave %q, %v, want %q", show(edit.layer()), saved, got.Content, err, want)
		}
	}
}

// Each value of a sample becomes a placeholder, whole or inside other text.
func TestDialectPlaceholders(t *testing.T) {
	for _, kind := range dialects() {
		sample := dialectSample(t, kind)
		before, _ := Read(Request{Format: kind, Content: sample})
		for _, edit := range keyEdits(before.Data, nil) {
			if edit.patch.Kind() != value.KindString {
				continue
			}
			for _, around := range []string{"", "a"} {
				marked, err := Render(Request{Format: kind, Content: sample, Overrides: keyEdit{edit.path, value.String(around + "MARK"), edit.row}.layer()})
				if err != nil {
					continue
				}
				template := strings.Replace(marked.Content, "MARK", "{{ v }}", 1)
				after, err := Read(Request{Format: kind, Content: template, Vars: one("v", edit.patch)})
				if err != nil {
					if checkRefusal(t, fmt.Errorf("%s: %q with %s: %w", kind, template, show(edit.patch), err)); edit.patch.Text() == "X" {
						t.Errorf("%s: %q: %v", kind, template, err)
					}
					continue
				}
				checkOthersStay(t, before.Data, after.Data, edit.path)
				checkArrival(t, keyEdit{edit.path, value.String(around + edit.patch.Text()), edit.row}, after)
			}
		}
	}
}

// FuzzDialects runs every dialect's scanner on each text, and edits it in one of them.
func FuzzDialects(f *testing.F) { fuzzDialects(f, dialects()) }

// FuzzBlocks gives its whole time to the dialects with the most syntax.
func FuzzBlocks(f *testing.F) { fuzzDialects(f, []Format{"nginx", "apache", "logrotate", "apt"}) }

func fuzzDialects(f *testing.F, kinds []Format) {
	for i, kind := range kinds {
		f.Add(dialectSample(f, kind), uint8(i), uint16(i), "a b")
		for part := range strings.SplitSeq(dialectSample(f, kind), "\n\n") {
			f.Add(part, uint8(i), uint16(len(part)), `"$\'`)
		}
	}
	f.Fuzz(func(t *testing.T, content string, dialect uint8, pick uint16, text string) {
		for i, kind := range kinds {
			before, err := Read(Request{Format: kind, Content: content})
			if err != nil {
				checkRefusal(t, err)
				continue
			}
			if before.Content != content {
				t.Fatalf("%s: %q came back as %q", kind, content, before.Content)
			}
			if i != int(dialect)%len(kinds) || len(content) > 1000 {
				continue
			}
			edits := keyEdits(before.Data, nil)
			for step := range 4 {
				edit := edits[(int(pick)+step*97)%len(edits)]
				checkLaws(t, kind, content, edit)
				checkLaws(t, kind, content, keyEdit{edit.path, value.String(text), edit.row})
			}
		}
	})
}

func TestDialectOf(t *testing.T) {
	for name, want := range map[string]Format{
		"/etc/ssh/sshd_config": "sshd", "templates/sshd_config.j2": "sshd", "/etc/ssh/sshd_config.d/10-x.conf": "sshd", "/home/a/.ssh/config": "ssh",
		"/etc/default/grub": "shell", "/etc/default/app.env": "env", "/etc/default/a.yaml": "", "roles/default/grub": "", ".env": "env",
		"/etc/systemd/journald.conf": "systemd", "/etc/systemd/system/a.service.d/b.conf": "systemd", "/etc/mysql/a.cnf": "mysql",
		"/etc/mysql/mariadb.conf.d/50-server.cnf": "mysql", "/etc/ssl/openssl.cnf": "", "/etc/php/8.2/cli/php.ini": "", "/srv/a/.git/config": "git",
		"/etc/redis/redis.conf": "redis", "/etc/valkey/sentinel.conf": "redis", "/etc/chrony/conf.d/a.conf": "chrony", "/etc/login.defs": "login-defs",
		"/etc/audit/auditd.conf": "auditd", "/etc/default/useradd": "useradd", "/etc/sysconfig/iptables": "", "/etc/avahi/services/a.service": "",
		"/usr/lib/tmpfiles.d/postgresql.conf": "", "/etc/supervisor/conf.d/redis.conf": "", "/etc/nginx/conf.d/php-fpm.conf": "nginx",
		"/etc/systemd/system/a.service.d/postgresql.conf": "systemd", "/etc/systemd/system/a.service.d/a.env": "env",
		"/run/systemd/resolve/stub-resolv.conf": "", "/var/lib/mysql/mysqld-auto.cnf": "", "/etc/sysconfig/ipvsadm": "",
		"/etc/apache2/apache2.conf": "apache", "/etc/apache2/sites-available/a.conf": "apache", "/etc/httpd/conf.d/ssl.conf": "apache", "/etc/apache2/envvars": "",
		"/etc/logrotate.d/nginx": "logrotate", "/etc/logrotate.d/redis.conf": "logrotate", "/etc/apt/apt.conf.d/20auto-upgrades": "apt",
		"/etc/fstab": "fstab", "/etc/pam.d/sshd": "pam", "/etc/security/limits.d/a.conf": "limits", "/etc/security/access.conf": "access",
		"/etc/postgresql/15/main/pg_hba.conf": "pg_hba", "/etc/crontab": "system-crontab", "/etc/cron.d/a": "system-crontab",
		"/var/spool/cron/crontabs/root": "crontab", "/root/.ssh/authorized_keys": "authorized_keys", "/etc/shells": "lines",
		"/etc/modprobe.d/a.conf": "modprobe", "/etc/sudoers": "sudoers", "/etc/sudoers.d/ops": "sudoers", "/etc/nsswitch.conf": "nsswitch",
		"/etc/resolv.conf": "resolv", "/etc/ansible/hosts": "", "/etc/nova/nova.conf": "", "config": "", "": "",
	} {
		if got := DialectOf(name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestIncludedFileThatOverrides(t *testing.T) {
	files := map[string][]Included{
		"d/*.conf": {{"d/10.conf", "UseDNS no\nInclude deeper\nInclude d/*.conf\n"}, {"d/50.conf", "usedns yes\nPasswordAuthentication yes\nPort 1\n"}},
		"deeper":   {{"deeper", "MaxSessions 9\nMatch User a\n  Banner x\n"}},
	}
	for overrides, want := range map[string]string{
		`{"PasswordAuthentication": false}`: "d/50.conf, line 2, gives",
		`{"MaxSessions": 2}`:                "deeper, line 1, gives",
		`{"PasswordAuthentication": true, "UseDNS": false, "Port": [22, 1], "Banner": "y"}`: "",
	} {
		for content, counts := range map[string]bool{"\nInclude d/*.conf\nUsePAM yes\n": true, "UsePAM yes\nInclude d/*.conf\n": false} {
			result, err := Render(Request{
				Format: "sshd", Content: content, Overrides: parseJSON(overrides),
				Included: func(pattern string) []Included { return files[pattern] },
			})
			got := strings.Join(result.Warnings, "\n")
			if err != nil || (got != "") != (counts && want != "") || counts && !strings.Contains(got, want) {
				t.Errorf("%s onto %q: got %q, %v", overrides, content, got, err)
			}
		}
	}
}

func TestSameDataInDialects(t *testing.T) {
	for _, c := range []struct {
		kind Format
		a, b string
		want bool
	}{
		{"sshd", "UseDNS no\nPort 22\n", "# c\nport=22\nusedns \"no\"\nUseDNS yes\n", true},
		{"sshd", "Include a\nUseDNS no\n", "UseDNS no\nInclude a\n", false},
		{"ssh", "Host a\n User a\nHost *\n User b\n", "Host *\n User b\nHost a\n User a\n", false},
		{"shell", "A=1\nB='x y'\n", "B=\"x y\"\nA=1\n", true},
		{"shell", "A=1\nB=$A\n", "B=$A\nA=1\n", false},
		{"shell", "A=1\n", "export A=1\n", false},
		{"shell", "A=1\n. x\n", "A=1\n", false},
		{"mysql", "[a]\nb-c=1\n[d]\n", "[d]\n[A]\nb_c = '1'\n", true},
		{"samba", "[s]\nwritable = yes\n", "[s]\nread only = yes\n", false},
		{"samba", "[s]\nread only = yes\n", "[s]\nwritable = yes\n", false},
	} {
		if got := SameData(Request{Format: c.kind}, c.a, c.b); got != c.want {
			t.Errorf("%s: %q and %q: got %v", c.kind, c.a, c.b, got)
		}
	}
	// config_template sorts the lines of a key. Any other order is a difference.
	for other, want := range map[string]bool{"[s]\nk=a\nk=b\nk=c\n": true, "[s]\nk=b\nk=c\nk=a\n": false} {
		if got := SameData(Request{Format: INI, Options: Options{Compat: true}}, "[s]\nk=c\nk=a\nk=b\n", other); got != want {
			t.Errorf("%q: got %v", other, got)
		}
	}
}

func TestReadNamesAShellCommandThatLooksLikeAnAssignment(t *testing.T) {
	for line, warns := range map[string]bool{
		"A\u00a0=1": true, "\u00a0A=1": true, "A\u00a0B='x y'": true, "export\u00a0A=1": true, "a-b=1": true,
		"run a=1": false, "/opt/a=b/run": false, "$run=1": false, "${run:=true}": false, "a[0]=1": false, "A+=1": false,
	} {
		reading, err := Read(Request{Format: "shell", Content: "B=1\n" + line + "\n"})
		if got := fmt.Sprint(reading.Warnings); err != nil || (strings.Contains(got, "line 2") && strings.Contains(got, "no-break space")) != warns {
			t.Errorf("%q: got %s, %v", line, got, err)
		}
	}
}
