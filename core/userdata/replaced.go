package userdata

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/engine"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/table"
	"github.com/inlay-config/inlay/core/userdata/internal/cloudconfig"
)

var (
	// vitalFiles are those whose stock lines every image needs.
	vitalFiles = strings.Fields(`/etc/cloud/cloud.cfg /etc/fstab /etc/login.defs /etc/nsswitch.conf /etc/ssh/sshd_config /etc/sudoers
		/etc/pam.d/login /etc/pam.d/sshd /etc/pam.d/su /etc/pam.d/sudo`)
	// stockFiles come with some images, or with a common package.
	stockFiles = strings.Fields(`/etc/apache2/apache2.conf /etc/audit/auditd.conf /etc/chrony.conf /etc/chrony/chrony.conf /etc/crontab
		/etc/default/grub /etc/default/useradd /etc/dnf/dnf.conf /etc/environment /etc/hosts /etc/httpd/conf/httpd.conf
		/etc/logrotate.conf /etc/my.cnf /etc/mysql/my.cnf /etc/nginx/nginx.conf /etc/pam.d/common-* /etc/pam.d/*-auth
		/etc/php.ini /etc/php/*/*/php.ini /etc/postfix/main.cf /etc/postgresql/*/*/*.conf /etc/redis/redis.conf
		/etc/samba/smb.conf /etc/security/*.conf /etc/selinux/config /etc/shells /etc/ssh/ssh_config /etc/sysctl.conf
		/etc/systemd/*.conf /etc/yum.conf`)
)

// warnOfConfigFiles points at the entries of files that read like an edit, and are none.
func warnOfConfigFiles(files map[string]File, sources []source, warn *warnings) {
	const replaces = "with no content, this replaces the whole of %s; to change only these keys, %s, or set content to \"\" to start from nothing"
	earlier := writtenBefore(sources)
	var found warnings
	for _, name := range slices.Sorted(maps.Keys(files)) {
		at, file := place{"files", name}, files[name]
		isName := func(pattern string) bool {
			matches, _ := path.Match(pattern, path.Clean(name))
			return matches
		}
		switch {
		case len(found) == maxPerKind:
		case file.Append && !canBeAppended(file):
			found.advise(at.with("append"), "where the file has content already, its program would refuse or ignore this text after it; move the entry to edits, with create")
		case file.Append || !file.FromOverrides:
		case earlier[name] != nil:
			found.add(at, replaces, "what "+earlier[name].String()+" writes", "merge into that entry's content with $as, or use edits")
		case slices.ContainsFunc(vitalFiles, isName):
			found.add(at, replaces, "the image's file", "move it to edits")
		case slices.ContainsFunc(stockFiles, isName):
			found.advise(at, replaces, "a file that images or packages ship", "move it to edits")
		}
	}
	*warn = append(*warn, found...)
}

// writtenBefore returns the entry that gives each path its content before files does.
func writtenBefore(sources []source) map[string]place {
	written := map[string]place{}
	for _, s := range sources {
		for i, file := range itemsAdded(field(s.root, "write_files")) {
			hasContent := field(file, "content").Text != "" || has(file, "source")
			if hasContent && s.at.argument() != "files" && !cloudconfig.IsTrue(field(file, "append").Text) {
				written[field(file, "path").Text] = s.at.with("write_files", i)
			}
		}
	}
	return written
}

// canBeAppended reports whether a config file's text still counts after other text of its kind.
func canBeAppended(file File) bool {
	f, known := table.Named(string(file.Format))
	if !known || 2*len(file.Content) > format.MaxSize {
		return true
	}
	twice, err := engine.Open(f, file.Content+file.Content)
	if err != nil {
		return false
	}
	if statement.DialectOf(twice.Document) == nil {
		return true
	}
	entries, _ := statement.NewView(twice.Document, format.Options{}).Entries()
	return !slices.ContainsFunc(entries, func(e statement.Entry) bool {
		return e.Value != nil && e.Block() == "" && e.Key.Repeats == statement.FirstWins
	})
}
