package cloudconfig

import (
	"bytes"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	coretext "github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// checkFiles finds what is wrong with write_files beyond what its shape can say.
func (c *checker) checkFiles(root *tree.Node) {
	late := accountsMadeLate(root)
	homes := homesMadeLate(root, late)
	for i, file := range items(root.Get("write_files")) {
		if !file.Is(tree.Map) {
			continue
		}
		path := tree.Path{"write_files", i}
		c.checkMode(file.Get("permissions"), path.With("permissions"))
		c.checkModeIsSet(file, path.With("permissions"))
		c.checkEncoding(file, path.With("content"))
		owner := file.Get("owner")
		user, group, _ := strings.Cut(textOf(owner), ":")
		user, group = strings.TrimSpace(user), strings.TrimSpace(group)
		isID := digits().MatchString(user) || digits().MatchString(group)
		if owner != nil && !isID && !c.OwnSchema { // quotes, which this advises, would not help a number
			c.check(owner, text, path.With("owner"))
		}
		switch deferred := file.Get("defer"); {
		case isID:
			c.add(path.With("owner"), "cloud-init takes only names here, so it would fail on a number and skip the later files; name the user and group, or call chown in script")
		case isTrue(deferred) || c.isUnknown(deferred):
		case late[user] || late[group]:
			c.add(path.With("owner"), "cloud-init writes files before it makes this user or group, so it would fail here and skip the later files; set defer to true")
		default:
			c.checkHome(file, homes, path)
		}
	}
}

var (
	digits = coretext.Lazily(`^\d+$`)
	octal  = coretext.Lazily(`^(0o|0*)[0-7]{1,4}$`)
	// bareOctal is the one number that YAML reads as the mode that it shows.
	bareOctal = coretext.Lazily(`^0[0-7]{1,4}$`)
)

func (c *checker) checkMode(mode *tree.Node, path tree.Path) {
	switch {
	case mode == nil || c.isUnknown(mode):
	case kindOf(mode)&isText != 0 && octal().MatchString(mode.Text), bareOctal().MatchString(mode.Text):
	default:
		c.add(path, `this is no octal mode, so the file would be readable by all; write one such as "0640"`)
	}
}

// modeOf returns the mode that an entry states.
func modeOf(file *tree.Node) (mode uint64, known bool) {
	text := textOf(file.Get("permissions"))
	mode, err := strconv.ParseUint(strings.TrimPrefix(text, "0o"), 8, 12)
	return mode, err == nil
}

// checkModeIsSet finds the right modes that the file does not get.
func (c *checker) checkModeIsSet(file *tree.Node, path tree.Path) {
	switch mode, known := modeOf(file); {
	case known && mode == 0: // a file that exists keeps its mode, which for some is 0000
		c.record(privateFiles().MatchString(pathOf(file)), path, `cloud-init skips the mode 0000, so a new file is 0644 and readable by all; write "0400", or call chmod in script`)
	case known && (mode&0o4000 != 0 || mode&0o2010 == 0o2010):
		c.advise(path, "before 25.3, cloud-init sets the owner after the mode, which clears setuid and setgid; call chmod in script")
	}
}

func (c *checker) checkEncoding(file *tree.Node, path tree.Path) {
	content, encoding := file.Get("content"), textOf(file.Get("encoding"))
	if !content.Is(tree.String) || content.Tag != "" || content.Text == "" || c.isUnknown(content) {
		return
	}
	data := []byte(content.Text)
	if strings.HasSuffix(encoding, "b64") || strings.HasSuffix(encoding, "base64") {
		var err error
		if data, err = base64.StdEncoding.DecodeString(strings.Join(strings.Fields(content.Text), "")); err != nil {
			c.add(path, "this is not the base64 that encoding announces, so the file would be garbled or not written; encode it, or remove encoding")
			return
		}
	}
	if strings.HasPrefix(encoding, "gz") && !bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		c.add(path, "this is not the gzip data that encoding announces, so the file would not be written; compress it and use gz+b64, or change encoding")
	}
}

const (
	// stockAccounts are in an image before cloud-init runs, even if a document lists them.
	stockAccounts = "root adm admin daemon default nobody nogroup staff sudo syslog systemd-journal users wheel www-data"
	// defaultUsers are those that cloud-init makes on the common images.
	defaultUsers = "almalinux,azureuser,centos,cloud-user,debian,ec2-user,fedora,rocky,ubuntu"
)

// accountsMadeLate returns the users and groups that come after the files.
func accountsMadeLate(root *tree.Node) map[string]bool {
	late := map[string]bool{}
	add := func(names string) {
		for name := range strings.SplitSeq(names, ",") {
			late[strings.TrimSpace(name)] = true
		}
	}
	add(defaultUsers)
	for _, key := range []string{"users", "user", "groups"} {
		for _, account := range append(items(root.Get(key)), root.Get(key)) {
			add(textOf(account))
			if !account.Is(tree.Map) {
				continue
			}
			add(textOf(account.Get("name")) + "," + textOf(account.Get("primary_group")))
			if key == "groups" {
				for group := range account.Entries() {
					add(group.Key)
				}
			}
		}
	}
	// bootcmd runs before the files, and may make any account that it names.
	isBreak := func(r rune) bool { return strings.ContainsRune(" \t\n'\";&|()", r) }
	seen := map[*tree.Node]bool{} // aliases repeat them
	for _, command := range items(root.Get("bootcmd")) {
		for _, text := range append(items(command), command) {
			if seen[text] {
				continue
			}
			seen[text] = true
			for name := range strings.FieldsFuncSeq(text.Text, isBreak) {
				delete(late, name)
			}
		}
	}
	for _, name := range append(strings.Fields(stockAccounts), "") {
		delete(late, name)
	}
	return late
}

func items(n *tree.Node) []*tree.Node {
	if n == nil {
		return nil
	}
	return slices.Clip(n.Items)
}

func textOf(n *tree.Node) string {
	if n == nil {
		return ""
	}
	return n.Text
}

func isTrue(n *tree.Node) bool { return IsTrue(textOf(n)) }

// IsTrue reads a flag as leniently as cloud-init does.
func IsTrue(flag string) bool {
	return slices.Contains([]string{"true", "1", "on", "yes"}, strings.ToLower(flag))
}
