package cloudconfig

import (
	"path"
	"strings"

	coretext "github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

var (
	// privateFiles are closed to other users on every image, and privateFolders hold such files on most.
	privateFiles   = coretext.Lazily(`^/etc/(g?shadow|sudoers)$`)
	privateFolders = coretext.Lazily(`^/var/spool/cron/|/\.ssh/|^/etc/ssh/ssh_host_\w+_key$`)
)

// checkAppends finds the entries that harm the file which they add to, or are lost.
func (c *checker) checkAppends(root *tree.Node) {
	files := items(root.Get("write_files"))
	replacedLater := map[string]bool{}
	for _, file := range files {
		if isTrue(file.Get("defer")) && !isTrue(file.Get("append")) {
			replacedLater[pathOf(file)] = true
		}
	}
	last := map[string]*tree.Node{}
	for _, deferred := range []bool{false, true} { // the order in which they are written
		for i, file := range files {
			name, at := pathOf(file), tree.Path{"write_files", i, "append"}
			if !file.Is(tree.Map) || isTrue(file.Get("defer")) != deferred {
				continue
			}
			switch {
			case !isTrue(file.Get("append")):
			case !deferred && replacedLater[name]:
				c.add(at, "a deferred entry replaces this file later, so this text is lost; set defer to true here too")
			case last[name] != nil:
				c.checkAppend(file, last[name], at)
			case file.Get("permissions") == nil && privateFiles().MatchString(name):
				c.add(at, "cloud-init makes this private file 0644, so that all can read it; set permissions, or use edits")
			case file.Get("permissions") == nil && privateFolders().MatchString(name):
				c.advise(at, "cloud-init makes this file 0644 and, with no owner, root's; set permissions and owner, or use edits")
			}
			last[name] = file
		}
	}
}

func (c *checker) checkAppend(file, earlier *tree.Node, at tree.Path) {
	if mode, known := modeOf(earlier); known && mode != 0o644 && file.Get("permissions") == nil {
		c.add(at, "cloud-init makes the file 0644, in place of an earlier entry's mode; repeat its permissions here")
	}
	if owner := textOf(earlier.Get("owner")); owner != "" && owner != "root" && owner != "root:root" && file.Get("owner") == nil {
		c.add(at, "cloud-init makes the file root's, in place of an earlier entry's owner; repeat its owner here")
	}
	before, after := c.plainContent(earlier), c.plainContent(file)
	if before != "" && after != "" && !strings.HasSuffix(before, "\n") && !strings.HasPrefix(strings.TrimPrefix(after, "\r"), "\n") {
		c.add(at, "an earlier entry's content ends with no newline, so this text joins its last line; end that one with a newline")
	}
}

// plainContent returns the text that an entry writes, or "" if that cannot be told.
func (c *checker) plainContent(file *tree.Node) string {
	content, encoding := file.Get("content"), textOf(file.Get("encoding"))
	if !content.Is(tree.String) || content.Tag != "" || c.isUnknown(content) || file.Get("source") != nil || encoding != "" && encoding != "text/plain" {
		return ""
	}
	return content.Text
}

func pathOf(file *tree.Node) string { return path.Clean(textOf(file.Get("path"))) }
