package cloudconfig

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/tree"
)

func isDefaultUser(name string) bool { return slices.Contains(strings.Split(defaultUsers, ","), name) }

// namesIn returns the users that an item of users makes.
func namesIn(user *tree.Node) []string {
	if user.Is(tree.Map) {
		return []string{cmp.Or(textOf(user.Get("name")), "default")}
	}
	return Names(user)
}

// Names returns the users or groups in a list, or in a text with commas between them.
func Names(n *tree.Node) (names []string) {
	for _, item := range append(items(n), n) {
		names = append(names, strings.Fields(strings.ReplaceAll(item.Text, ",", " "))...)
	}
	return names
}

// checkDefaultUser finds keys that no account gets. Both findings are advice: some images give root the keys.
func (c *checker) checkDefaultUser(root *tree.Node) {
	users, disableRoot := root.Get("users"), root.Get("disable_root")
	if !users.Is(tree.List) || root.Get("user") != nil || slices.ContainsFunc(users.Items, func(user *tree.Node) bool {
		return slices.Contains(namesIn(user), "default") || c.isUnknown(user) || c.isUnknown(user.Get("name"))
	}) {
		return
	}
	if len(items(root.Get("ssh_authorized_keys"))) > 0 && (disableRoot == nil || isTrue(disableRoot)) {
		c.advise(tree.Path{"ssh_authorized_keys"}, "these are for the default user, whom users leaves out, so nobody can log in with them; add default to users, or move them to a user")
		return
	}
	for i, user := range users.Items {
		canLogIn := slices.ContainsFunc(strings.Fields("ssh_authorized_keys ssh-authorized-keys ssh_import_id passwd hashed_passwd plain_text_passwd"),
			func(key string) bool { return user.Get(key) != nil })
		if !canLogIn && root.Get("chpasswd") == nil && slices.ContainsFunc(namesIn(user), isDefaultUser) {
			c.advise(tree.Path{"users", i}, "without default in users, this account gets neither the cloud's keys nor the image's sudo rule; add default, or give it ssh_authorized_keys")
		}
	}
}

// homesMadeLate returns the user of each home that comes after the files.
func homesMadeLate(root *tree.Node, late map[string]bool) map[string]string {
	homes := map[string]string{}
	for name := range strings.SplitSeq(defaultUsers, ",") {
		homes["/home/"+name] = name
	}
	for _, user := range append(items(root.Get("users")), root.Get("user")) {
		if user == nil || isTrue(user.Get("system")) || isTrue(user.Get("no_create_home")) {
			continue
		}
		for _, name := range namesIn(user) {
			homes[path.Clean(cmp.Or(textOf(user.Get("homedir")), "/home/"+name))] = name
		}
	}
	for home, name := range homes {
		if !late[name] {
			delete(homes, home)
		}
	}
	return homes
}

// checkHome finds a file that makes a user's home before useradd can.
func (c *checker) checkHome(file *tree.Node, homes map[string]string, at tree.Path) {
	name := pathOf(file)
	for end := range min(len(name), maxPathLength) {
		if name[end] != '/' {
			continue
		}
		if user, found := homes[name[:end]]; found {
			c.record(isDefaultUser(user), at, "cloud-init writes files before it makes this home's user, so the home would stay root's, with no skeleton; set defer to true")
			return
		}
	}
}

const maxPathLength = 4096
