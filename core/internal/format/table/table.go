// Package table is the one list of formats. Every other list of them derives from it.
package table

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/compat"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/dialect"
	"github.com/inlay-config/inlay/core/internal/format/ini"
	"github.com/inlay-config/inlay/core/internal/format/json"
	"github.com/inlay-config/inlay/core/internal/format/toml"
	"github.com/inlay-config/inlay/core/internal/format/xml"
	"github.com/inlay-config/inlay/core/internal/format/yaml"
)

// general holds the formats that many programs read, which an extension names.
var general = []format.Format{yaml.Format, plainINI(), toml.Format, json.Format, xml.Format}

func plainINI() format.Format {
	f := ini.Dialect.Format()
	f.Generic, f.Compat = true, new(compat.INI())
	return f
}

// insistent holds the dialects that refuse a plain INI edit which their program could not read.
// The list is closed, since a new claim on a path must not refuse a request that works.
var insistent = []format.Format{
	dialect.Env.Format(),
	dialect.SSHD.Format(),
	dialect.SSH.Format(),
	dialect.Sysctl.Format(),
	dialect.KeyValue.Format(),
	dialect.Spaced.Format(),
	dialect.Postfix.Format(),
	dialect.PostgreSQL.Format(),
	dialect.Properties.Format(),
	dialect.Systemd.Format(),
	dialect.PHP.Format(),
	dialect.PHPFPM.Format(),
	dialect.MySQL.Format(),
	dialect.Samba.Format(),
	dialect.Git.Format(),
	dialect.Shell.Format(),
}

// dialects holds the formats of one program each. The first that claims a file has it.
var dialects = slices.Concat(insistent, []format.Format{
	dialect.Hosts.Format(),
	dialect.Nginx.Format(),
	dialect.Redis.Format(),
	dialect.Chrony.Format(),
	dialect.LoginDefs.Format(),
	dialect.Auditd.Format(),
	dialect.Useradd.Format(),
	dialect.Oslo.Format(),
	dialect.Ceph.Format(),
	dialect.Fstab.Format(),
	dialect.PAM.Format(),
	dialect.Limits.Format(),
	dialect.Access.Format(),
	dialect.PGHBA.Format(),
	dialect.Crontab.Format(),
	dialect.SystemCrontab.Format(),
	dialect.AuthorizedKeys.Format(),
	dialect.Lines.Format(),
	dialect.Modprobe.Format(),
	dialect.Sudoers.Format(),
	dialect.NSSwitch.Format(),
	dialect.Resolv.Format(),
	dialect.Apache.Format(),
	dialect.Logrotate.Format(),
	dialect.APT.Format(),
})

// Insists reports whether a dialect refuses a plain INI edit that its program could not read.
func Insists(f format.Format) bool {
	return slices.ContainsFunc(insistent, func(other format.Format) bool { return other.Name == f.Name })
}

// All returns every format.
func All() []format.Format { return slices.Concat(general, dialects) }

// Named returns the format with this config_type.
func Named(name string) (format.Format, bool) {
	return first(All(), func(f format.Format) bool { return f.Name == name })
}

// FormatFor returns the general format that a file's extension names, in any letter case.
func FormatFor(filename string) (format.Format, bool) {
	return claimant(general, strings.ToLower(strings.TrimSuffix(filename, ".j2")))
}

// DialectFor returns the dialect that claims a file.
func DialectFor(filename string) (format.Format, bool) {
	return claimant(dialects, strings.TrimSuffix(filename, ".j2"))
}

// namedForOthers holds the files that are named for the program which they are about, and read by another.
// There a name alone, as in tmpfiles.d/redis.conf, implies no dialect.
var namedForOthers = strings.Fields(`tmpfiles.d/* sysusers.d/* modules-load.d/* modprobe.d/* ld.so.conf.d/* limits.d/* *.service.d/*
	logrotate.d/* rsyslog.d/* etc/init/* supervisor/conf.d/* supervisord.d/* monit/conf.d/* monit.d/* fail2ban/*.d/*
	netdata/*.d/* telegraf.d/* collectd.d/* collectd.conf.d/* httpd/conf.d/* apache2/conf-*/* apache2/sites-*/*
	nginx/conf.d/* nginx/snippets/* nginx/sites-*/*`)

func claimant(formats []format.Format, filename string) (format.Format, bool) {
	steps := strings.Split(strings.ReplaceAll(filepath.ToSlash(filename), "//", "/"), "/")
	return first(formats, func(f format.Format) bool {
		matches := func(pattern string) bool { return endsIn(steps, strings.Split(pattern, "/")) }
		claims := func(pattern string) bool {
			return matches(pattern) && (strings.ContainsAny(pattern, "/*") || !slices.ContainsFunc(namedForOthers, matches))
		}
		return slices.ContainsFunc(f.Files, claims) && !slices.ContainsFunc(f.NotFiles, matches)
	})
}

// endsIn reports whether the last steps of a path match those of a pattern.
func endsIn(steps, pattern []string) bool {
	for ; len(pattern) > 0 && len(steps) > 0; steps = steps[:len(steps)-1] {
		last := pattern[len(pattern)-1]
		if last == "**" {
			if endsIn(steps, pattern[:len(pattern)-1]) {
				return true
			}
			continue
		}
		if matched, _ := path.Match(last, steps[len(steps)-1]); !matched {
			return false
		}
		pattern = pattern[:len(pattern)-1]
	}
	return len(pattern) == 0
}

func first(formats []format.Format, test func(format.Format) bool) (format.Format, bool) {
	if i := slices.IndexFunc(formats, test); i >= 0 {
		return formats[i], true
	}
	return format.Format{}, false
}
