package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/inlay-config/inlay/internal/testtool"
)

const (
	sshdConfig = "/etc/ssh/sshd_config"
	dropIns    = "/etc/ssh/sshd_config.d/"
	cloud      = dropIns + "50-cloud.conf"
	site       = dropIns + "60-site.conf"

	cloudText     = "Banner /" + secret + "\nUseDNS yes\n"
	cloudResolved = "#Banner /" + secret + "\nUseDNS yes\n"
	siteText      = "Banner /site-" + secret + "\n"
)

// sshd is a family in which cloud beats the banner that setBanner asks for.
var sshd = files{sshdConfig: "Include /etc/ssh/sshd_config.d/*.conf\nPort 22\n", cloud: cloudText}

func setBanner(conflicts any) object {
	return object{"path": site, "create": true, "conflicts": conflicts, "config_overrides": object{"Banner": "/site-" + secret}}
}

func TestConflictIsReported(t *testing.T) {
	m := newMachine(t, sshd)
	m.refuses(m.call(setBanner("error")), cloud+", line 1", "resolve")
	warnings := succeeds(t, m.call(setBanner(nil)), true)["warnings"]
	says(t, warnings, cloud+", line 1", "conflicts")
	equal(t, "a value in the warning", strings.Contains(encoded(warnings), secret), false)
	m.changed(files{site: siteText})
	equal(t, "warnings", succeeds(t, m.call(setBanner("ignore")), false)["warnings"], nil)
	m.refuses(m.call(setBanner("error")), cloud) // though its own file is right

	whole := object{"dest": site, "content": siteText, "_inlay_any_text": true}
	equal(t, "warnings", succeeds(t, m.call(whole), false)["warnings"], nil)
	m.refuses(m.call(whole, object{"conflicts": "error"}), cloud)
	succeeds(t, m.call(whole, object{"conflicts": "resolve", "force": false}), false)
	m.changed(nil)

	asINI := object{"path": "/etc/mysql/conf.d/a.cnf", "create": true, "config_type": "ini", "conflicts": "error"}
	says(t, succeeds(t, m.call(asINI), true)["warnings"], "set config_type to mysql")
}

func TestResolveIsOneWrite(t *testing.T) {
	m := newMachine(t, sshd)
	handOver(t, m.path(cloud))
	must(t, os.Chmod(m.path(cloud), 0o640))
	owner := lstat(t, m.path(cloud)).Uid
	request := object{"backup": true, "mode": "0600", "owner": fmt.Sprint(os.Geteuid()), "_ansible_diff": true}

	m.refuses(m.call(setBanner("resolve"), request, object{"validate": "false %s"}), "failed to validate")
	checked := succeeds(t, m.call(setBanner("resolve"), request, object{"_ansible_check_mode": true}), true)
	m.changed(nil)
	reply := succeeds(t, m.call(setBanner("resolve"), request), true)
	for _, reply := range []object{checked, reply} {
		equal(t, "other_files", encoded(reply["other_files"]), encoded([]string{cloud}))
		equal(t, "diff", encoded(reply["diff"]), encoded([]object{
			{"after_header": site, "before": "", "after": siteText},
			{"before_header": cloud, "after_header": cloud, "before": cloudText, "after": cloudResolved},
		}))
	}
	backup := reply["other_backups"].([]any)[0].(string)
	m.changed(files{site: siteText, cloud: cloudResolved, backup: cloudText})
	for _, name := range []string{cloud, backup} {
		equal(t, "mode of "+name, modeOf(t, m.path(name)), "0640")
		equal(t, "owner of "+name, lstat(t, m.path(name)).Uid, owner)
	}
	equal(t, "other_files", succeeds(t, m.call(setBanner("resolve"), request), false)["other_files"], nil)

	m.put(files{cloud: cloudText})
	succeeds(t, m.call(setBanner("resolve")), true) // for the other file alone
	m.changed(files{cloud: cloudResolved})
}

func TestResolveCannotWriteTheOtherFile(t *testing.T) {
	m := newMachine(t, sshd, files{sshdConfig: "Include fixed/*.conf sshd_config.d/*.conf\n", "/etc/ssh/fixed/a.conf": cloudText})
	handOver(t, m.path(dropIns), m.path(cloud))
	must(t, os.Chmod(m.path("/etc/ssh/fixed"), 0o555))
	defer func() { must(t, os.Chmod(m.path("/etc/ssh/fixed"), 0o755)) }()
	m.refuses(unprivileged(m.call(setBanner("resolve"))), "/etc/ssh/fixed", "permission denied")
}

func TestBackupMustNotBringAConflictBack(t *testing.T) {
	m := newMachine(t, sshd, files{sshdConfig: "Include sshd_config.d/*\n"})
	m.refuses(m.call(setBanner("resolve"), object{"backup": true}), "would read the backup "+cloud+".", "turn backup off")
	m.put(files{site: "AllowUsers old\n"})
	says(t, succeeds(t, m.call(object{"path": site, "backup": true, "config_overrides": object{"AllowUsers": "new"}}), true)["warnings"], "~, line 1")
}

func TestBatchIsJudgedAtItsEnd(t *testing.T) {
	inCloud := func(overrides object) object { return object{"path": cloud, "config_overrides": overrides} }
	m := newMachine(t, sshd)
	succeeds(t, m.call(batch(nil, setBanner("error"), inCloud(object{"Banner": object{"$delete": "comment"}}))), true)
	m.changed(files{site: siteText, cloud: cloudResolved})

	early := object{"dest": dropIns + "10-new.conf", "content": cloudText}
	m.refuses(m.call(batch(nil, setBanner("error"), early)), "files[0]", "10-new.conf, line 1")
	early["root"] = m.root + "/etc/.." // the same root
	m.refuses(m.call(batch(nil, setBanner("resolve"), early)), "10-new.conf", "writes that file anew")
	m.refuses(m.call(batch(nil, inCloud(object{"Banner": secret}), setBanner("resolve"))), "files[1]", "make the two agree")
	m.refuses(m.call(batch(object{"conflicts": "resolve"}, setBanner("resolve"), inCloud(object{"Banner": secret}))), "make the two agree")
	m.refuses(m.call(batch(nil, inCloud(object{"Banner": object{"$default": secret}}), setBanner("resolve"))), "needs that line")

	m.put(sshd)
	dns := object{"path": sshdConfig, "conflicts": "resolve", "config_overrides": object{"UseDNS": false}}
	reply := succeeds(t, m.call(batch(object{"backup": true}, setBanner("resolve"), inCloud(object{"X11Forwarding": false}), dns)), true)
	equal(t, "other_files", encoded(reply["other_files"]), encoded([]string{cloud}))
	equal(t, "backups", len(reply["other_backups"].([]any)), 1)
	holds(t, m.path(reply["other_backups"].([]any)[0].(string)), cloudText)
	holds(t, m.path(cloud), "#Banner /"+secret+"\n#UseDNS yes\nX11Forwarding no\n")
}

// Each writer sets the whole list in a file of its own. In any order, only the last one's line is left.
func TestResolvesTakeTurns(t *testing.T) {
	m := newMachine(t, sshd)
	var writers []<-chan error
	for i := range 4 {
		m.put(files{fmt.Sprint(dropIns, i, ".conf"): ""})
	}
	for i := range 4 {
		writers = append(writers, start(t, m.call(object{
			"path": fmt.Sprint(dropIns, i, ".conf"), "conflicts": "resolve", "validate": "sh -c 'sleep 0.05' %s",
			"config_overrides": object{"AllowUsers": []string{fmt.Sprint("user", i)}},
		})))
	}
	for _, ended := range writers {
		must(t, <-ended)
	}
	all := fmt.Sprint(m.look())
	equal(t, "lines in force in "+all, strings.Count(all, "AllowUsers")-strings.Count(all, "#AllowUsers"), 1)
}

func TestEffective(t *testing.T) {
	m := newMachine(t, sshd, files{site: siteText})
	request := object{"src": site, "read": true, "effective": true}
	reply := succeeds(t, m.call(request), false)
	says(t, reply["data"], `"Banner":"/`+secret+`"`, `"Port":["22"]`)
	says(t, reply["sources"], encoded(object{"file": cloud, "line": 1, "path": []string{"Banner"}}))
	schema := object{"schema": object{"properties": object{"UseDNS": object{"const": false}}}}
	m.refuses(m.call(request, schema), "UseDNS", cloud)
	says(t, succeeds(t, m.call(setBanner("resolve"), object{"read": true, "effective": true}), true)["data"], "/site-")
	m.changed(files{cloud: cloudResolved})

	missing := object{"src": dropIns + "none.conf", "_inlay_inspect": true, "effective": true}
	says(t, succeeds(t, m.call(missing), false), `"exists":false`, "is not known")
	m.refuses(m.call(missing, schema), "does not exist")
}

func TestBadMember(t *testing.T) {
	const bad = dropIns + "10-bad.conf"
	many, doubling, longLoops := files{}, files{bad: "Include d/0\n"}, files{}
	for i := range 2000 {
		many[fmt.Sprint(dropIns, "7", i, ".conf")] = ""
	}
	for i := range 200 {
		longLoops[fmt.Sprint(dropIns, "7", i, ".conf")] = fmt.Sprint("-> ", strings.Repeat("./", 500), "7", i, ".conf")
	}
	for i := range 40 {
		doubling[fmt.Sprint("/etc/ssh/d/", i)] = strings.Repeat(fmt.Sprint("Include d/", i+1, "\n"), 2)
	}
	for name, c := range map[string]struct {
		files files
		spoil func(path string) error
		says  string
	}{
		"an include loop":      {files: files{bad: "Include sshd_config\n"}, says: "includes itself"},
		"includes that double": {files: doubling, says: "limit of 2,000"},
		"too many":             {files: many, says: "limit of 2,000"},
		"a looping link":       {files: files{bad: "-> 10-bad.conf"}, says: "loop"},
		"long looping links":   {files: longLoops, says: "Inlay cannot"},
		"a link out of root":   {files: files{bad: "-> ../../../../out.conf", "/../out.conf": cloudText}, says: "inside root that file does not exist"},
		"a FIFO":               {files: files{bad: fifo}, says: bad + ", and Inlay cannot: it is not a regular file"},
		"not text":             {files: files{bad: "Banner " + secret + "\x00\n"}, says: bad + ", and Inlay cannot: on line 1, "},
		"huge":                 {files: files{bad: ""}, spoil: func(path string) error { return os.Truncate(path, 32<<20+1) }, says: "32 MiB"},
		"unreadable":           {files: files{bad: cloudText}, spoil: func(path string) error { return os.Chmod(path, 0) }, says: "permission denied"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t, sshd, files{cloud: ""}, c.files)
			handOver(t, m.path(dropIns))
			if c.spoil != nil {
				must(t, c.spoil(m.path(bad)))
				m.put(nil)
			}
			began := time.Now()
			m.refuses(unprivileged(m.call(setBanner("error"))), c.says)
			m.refuses(unprivileged(m.call(setBanner("resolve"))), c.says)
			m.refuses(unprivileged(m.call(object{"src": sshdConfig, "read": true, "effective": true, "schema": object{}})), c.says)
			succeeds(t, unprivileged(m.call(setBanner("warn"))), true)
			m.changed(files{site: siteText})
			equal(t, "it ends quickly", time.Since(began) < 20*time.Second, true)
		})
	}
}

// Each of the files has all the others for its family.
func TestGlobReadsAFamilyOnce(t *testing.T) {
	set, after := files{sshdConfig: "Include sshd_config.d/*.conf\n", dropIns + "0.conf": cloudText}, files{dropIns + "0.conf": cloudResolved}
	for i := range 400 {
		name, comment := fmt.Sprint("/etc/ssh/available/", i, ".conf"), strings.Repeat("# why\n", 200)
		set[name], set[fmt.Sprint(dropIns, "5", i, ".conf")] = comment, "-> "+name
		after[name] = comment + "Banner /site\nAllowUsers ann\n"
	}
	m := newMachine(t, set)
	overrides := json.RawMessage(`{"Banner": "/site", "AllowUsers": {"$append": ["ann"]}}`)
	request := object{"glob": "/etc/ssh/available/*", "config_type": "sshd", "config_overrides": overrides}
	m.refuses(m.call(request, object{"conflicts": "error"}), dropIns+"0.conf, line 1")
	succeeds(t, m.call(request, object{"conflicts": "resolve"}), true)
	m.changed(after)
	equal(t, "warnings", succeeds(t, m.call(request, object{"conflicts": "error"}), false)["warnings"], nil)
}

func TestOneRequestReadsOnlySoMuch(t *testing.T) {
	set := files{}
	for i := range 500 {
		set[fmt.Sprint("/etc/sysctl.d/", i, ".conf")] = "c.d = " + strings.Repeat("1", 20<<10) + "\n"
	}
	m, request := newMachine(t, set), object{"glob": "/etc/sysctl.d/*", "config_overrides": object{"a.b": 1}, "_ansible_check_mode": true}
	fails(t, m.call(request, object{"conflicts": "error"}), "limit of 256 MiB")
	says(t, succeeds(t, m.call(request), true)["warnings"], "limit of 256 MiB")
}

func TestResolveStaysInItsFolders(t *testing.T) {
	for target, says := range map[string]string{"/usr/share/a.conf": "a package's", "/srv/a.conf": "outside /etc"} {
		m := newMachine(t, sshd, files{cloud: "-> " + target, target: cloudText})
		m.refuses(m.call(setBanner("resolve")), cloud, says)
	}
}

// The way to the conflict is an include in the file middle, and then a link.
func TestAnotherUserCannotChooseTheFile(t *testing.T) {
	testtool.NeedRoot(t)
	const middle, link, victim = "/etc/middle/a.conf", "/etc/links/a.conf", "/etc/victim.conf"
	chmod := func(mode os.FileMode) func(string) error {
		return func(path string) error { return os.Chmod(path, mode) }
	}
	giveAway := func(path string) error { return os.Lchown(path, nobody, 0) }
	for _, c := range []struct {
		place   string
		change  func(path string) error
		trusted bool
	}{
		{place: middle, change: giveAway},
		{place: middle, change: chmod(0o646)},
		{place: middle, change: func(path string) error { return errors.Join(os.Chown(path, 0, nobody), os.Chmod(path, 0o664)) }},
		{place: middle, change: func(path string) error { system(t, "setfacl", "-m", "u:65534:rw", path); return nil }},
		{place: "/etc/middle", change: giveAway},
		{place: sshdConfig, change: giveAway},
		{place: link, change: giveAway},
		{place: "/etc/links", change: chmod(0o777)},
		{place: "/etc", change: giveAway},
		{place: "/", change: chmod(0o777)},
		{place: middle, change: chmod(0o664), trusted: true},
		{place: "/etc/links", change: chmod(0o777 | os.ModeSticky), trusted: true},
		{place: victim, change: giveAway, trusted: true},
	} {
		m := newMachine(t, files{
			sshdConfig: "Include " + middle + " sshd_config.d/*.conf\n", middle: "Include " + link + "\n", link: "-> ../victim.conf", victim: cloudText,
		})
		must(t, c.change(m.path(c.place)))
		glob := object{"glob": "/etc/links/*.conf", "config_type": "sshd"}
		if c.trusted {
			succeeds(t, m.call(glob), false)
			succeeds(t, m.call(setBanner("resolve")), true)
			m.changed(files{site: siteText, victim: cloudResolved})
			continue
		}
		words := "another user may write " + c.place + ";"
		m.refuses(m.call(setBanner("resolve")), words)
		if strings.HasPrefix(link, c.place) {
			m.refuses(m.call(glob, object{"config_overrides": object{"UseDNS": false}}), words)
			m.refuses(m.call(glob, object{"follow": false}), words)
			m.refuses(m.call(glob, object{"_inlay_inspect": true}), words)
		}
	}
}

// Debian gives all of PostgreSQL's folder to its user.
func TestAFilesOwnerMayPointToIt(t *testing.T) {
	const folder = "/etc/postgresql/15/main"
	m := newMachine(t, files{folder + "/postgresql.conf": "port = 1\ninclude_dir = 'conf.d'\n", folder + "/conf.d/a.conf": "port = 2\n"})
	handOver(t, m.path(folder), m.path(folder+"/postgresql.conf"), m.path(folder+"/conf.d"), m.path(folder+"/conf.d/a.conf"))
	succeeds(t, m.call(object{"path": folder + "/postgresql.conf", "conflicts": "resolve", "config_overrides": object{"port": 1}}), true)
	m.changed(files{folder + "/conf.d/a.conf": "#port = 2\n"})
}
