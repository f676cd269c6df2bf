package judges

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
)

var moreTables = flag.String("tables", "", "a folder with more files for TestStockTables, each in a folder that has its format's name")

// stockTables are the files that the packages ship, each the name of a tool and a pattern.
var stockTables = []struct {
	judge
	files []string
	// examples matches the comment mark of each line that is to count.
	examples string
}{
	{libmount, []string{"rows-python usr/share/doc/*/examples/*fstab"}, ""},
	{pam, []string{"rows-python etc/pam.d/*", "openssh etc/pam.d/*", "useradd etc/pam.d/*", "cron etc/pam.d/*"}, `# ?((?:auth|account|session)\s+re)`},
	{limits, []string{"rows-python etc/security/limits.conf"}, `#(\S+ +(?:soft|hard|-) )`},
	{access, []string{"rows-python etc/security/access.conf"}, `#([+-]:)`},
	{pgHBA, []string{"postgres usr/share/postgresql/15/pg_hba.conf.sample"}, ""},
	// No job of these is started.
	{systemCrontab.readBy(boxed("cron.syntax", "cron crontab")), []string{"cron etc/crontab", "php etc/cron.d/*"}, ""},
	{sudoers, []string{"sudo etc/sudoers", "sudo usr/share/doc/sudo/examples/sudoers"}, `# ?(Defaults\S* +[!a-z])`},
	{modprobe, []string{"systemd lib/modprobe.d/*"}, ""},
	{nsswitch, []string{"rows-python usr/share/libc-bin/nsswitch.conf"}, ""},
	{resolv, nil, ""}, {shells, nil, ""},
}

func (j judge) readBy(read reader) judge {
	j.read = read
	return j
}

// TestStockTables writes what Inlay reads of a file into an empty one, which must be the same to the program.
// It also takes out each row in turn, of which the program must miss no other.
func TestStockTables(t *testing.T) {
	t.Parallel()
	for _, stock := range stockTables {
		var paths []string
		if *moreTables != "" {
			paths, _ = filepath.Glob(filepath.Join(*moreTables, string(stock.format), "*"))
		}
		if paths == nil && stock.files == nil {
			continue
		}
		t.Run(stock.name, func(t *testing.T) {
			t.Parallel()
			for _, pattern := range stock.files {
				tool, pattern, _ := strings.Cut(pattern, " ")
				found, _ := filepath.Glob(beside(t, tool, "../root/"+pattern))
				if paths = append(paths, found...); found == nil {
					t.Fatalf("%s has no %s", tool, pattern)
				}
			}
			var files []file
			var versions []int
			for _, path := range paths {
				edited := stock.versionsOf(t, path, stockText(t, path, stock.examples))
				files, versions = append(files, edited...), append(versions, len(edited))
			}
			readings := stock.read(t, files)
			for i, path := range paths {
				compareVersions(t, path, files[:versions[i]], readings[:versions[i]])
				files, readings = files[versions[i]:], readings[versions[i]:]
			}
			t.Logf("%d files", len(paths))
		})
	}
}

// stockText fills in PostgreSQL's template, and leaves out the includes, which would name this machine's files.
func stockText(t *testing.T, path, examples string) string {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	text := strings.NewReplacer("@remove-line-for-nolocal@", "", "@authmethodlocal@", "peer", "@authmethodhost@", "md5", "@authcomment@", "").Replace(string(content))
	if examples != "" {
		text = regexp.MustCompile("(?m)^"+examples).ReplaceAllString(text, "$1")
	}
	return regexp.MustCompile(`(?m)^([@#]include|\S+\s+(include|substack)\s).*\n`).ReplaceAllString(text, "")
}

// versionsOf returns a text, then the same written anew, and then it without each of its rows.
func (j judge) versionsOf(t *testing.T, path, text string) []file {
	read, err := core.Read(core.Request{Format: j.format, Content: text})
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	anew, err := core.Render(core.Request{Format: j.format, Overrides: read.Data})
	if err != nil {
		anew.Content = text
		if !strings.Contains(err.Error(), "has this mount point already") { // as lists of examples do
			t.Errorf("%s cannot be written anew: %v", path, err)
		}
	}
	names := []string{"passwd", "hosts", "netgroup", "ftp", "root"}
	files := []file{{text, names}, {anew.Content, names}}
	if j.format == "nsswitch" {
		files[0].names, files[1].names = names[:3], names[:3]
	}
	for _, row := range read.Data.Items() {
		without, err := core.Read(core.Request{Format: j.format, Content: text, Overrides: one("$remove", value.List(row))})
		switch {
		case err == nil && len(without.Data.Items()) < len(read.Data.Items())-1: // others have all its columns too
		case err == nil && without.Content != text:
			files = append(files, file{without.Content, names})
		case err == nil || !strings.Contains(err.Error(), "this jump") && !strings.Contains(err.Error(), "with no rows"):
			t.Errorf("%s keeps %v: %v", path, row, err)
		}
	}
	return files
}

func compareVersions(t *testing.T, path string, files []file, readings []reading) {
	before := readings[0]
	if before.Complaint != "" {
		t.Errorf("%s as it is: %s", path, before.Complaint)
		return
	}
	if diff := cmp.Diff(before, readings[1]); diff != "" {
		t.Errorf("%s, -as it is +written anew:\n%s\n%s", path, diff, files[1].text)
	}
	for i, after := range readings[2:] {
		had, has := inAnyOrder(before.Rows), inAnyOrder(after.Rows)
		lost := slices.DeleteFunc(slices.Clone(had), func(row string) bool { return slices.Contains(has, row) })
		if after.Complaint != "" || len(has) > len(had) || len(asSet(lost)) > 1 && !strings.Contains(files[0].text, "success=") {
			t.Errorf("%s loses %q %s:\n%s", path, lost, after.Complaint, cmp.Diff(files[0].text, files[i+2].text))
		}
	}
}
