// Package account translates between the names and the numbers of users and
// groups. A static binary sees only the local files, so it asks getent about
// the rest: LDAP, SSSD and whatever else NSS knows.
package account

import (
	"context"
	"math"
	"os/exec"
	"os/user"
	"strconv"
	"strings"
	"time"
)

// Database is the list of users or of groups.
type Database struct {
	nss    string
	id     func(name string) (string, error)
	nameOf func(id string) (string, error)
}

// Users and Groups are the two databases.
var (
	Users = Database{
		nss:    "passwd",
		id:     field(user.Lookup, func(u *user.User) string { return u.Uid }),
		nameOf: field(user.LookupId, func(u *user.User) string { return u.Username }),
	}
	Groups = Database{
		nss:    "group",
		id:     field(user.LookupGroup, func(g *user.Group) string { return g.Gid }),
		nameOf: field(user.LookupGroupId, func(g *user.Group) string { return g.Name }),
	}
)

func field[Entry any](lookup func(string) (*Entry, error), pick func(*Entry) string) func(string) (string, error) {
	return func(key string) (string, error) {
		entry, err := lookup(key)
		if err != nil {
			return "", err
		}
		return pick(entry), nil
	}
}

// The columns of getent's answer.
const (
	nameColumn = 0
	idColumn   = 2
	homeColumn = 5
)

// ID returns the number of a name. A name made of digits is that number.
func (d Database) ID(name string) (id uint32, found bool) {
	if strings.Trim(name, "0123456789") == "" {
		return parseID(name)
	}
	number, err := d.id(name)
	if err != nil {
		number = d.getent(name, idColumn)
	}
	return parseID(number)
}

func parseID(text string) (uint32, bool) {
	id, err := strconv.ParseUint(text, 10, 32)
	// To chown, the largest number means "leave it".
	return uint32(id), err == nil && id != math.MaxUint32
}

// Name returns the name of a number, or the number itself if it has none.
func (d Database) Name(id uint32) string {
	number := strconv.FormatUint(uint64(id), 10)
	if name, err := d.nameOf(number); err == nil {
		return name
	}
	if name := d.getent(number, nameColumn); name != "" {
		return name
	}
	return number
}

// Home returns a user's home directory, or "" if there is no such user.
func Home(name string) string {
	if entry, err := user.Lookup(name); err == nil {
		return entry.HomeDir
	}
	return Users.getent(name, homeColumn)
}

func (d Database) getent(key string, column int) string {
	if key == "" || key[0] == '-' {
		return ""
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	answer, err := exec.CommandContext(ctx, "getent", d.nss, key).Output()
	line, _, _ := strings.Cut(string(answer), "\n")
	if columns := strings.Split(line, ":"); err == nil && column < len(columns) {
		return columns[column]
	}
	return ""
}
