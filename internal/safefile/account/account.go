// Package account translates between the names and the numbers of users and
// groups. A static binary sees only the local files, so it asks getent about
// the rest: LDAP, SSSD and whatever else NSS knows.
package account

import (
	"cmp"
	"context"
	"math"
	"os/exec"
	"os/user"
	"strconv"
	"strings"
	"time"
)

// Database is the list of users or of groups, by its name in NSS.
type Database string

// The databases.
const (
	Users  Database = "passwd"
	Groups Database = "group"
)

// The columns of an entry.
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
	if d == Users {
		if entry, err := user.Lookup(name); err == nil {
			return parseID(entry.Uid)
		}
	} else if entry, err := user.LookupGroup(name); err == nil {
		return parseID(entry.Gid)
	}
	return parseID(d.getent(name, idColumn))
}

func parseID(text string) (uint32, bool) {
	id, err := strconv.ParseUint(text, 10, 32)
	// To chown, the largest number means "leave it".
	return uint32(id), err == nil && id != math.MaxUint32
}

// Name returns the name of a number, or the number itself if it has none.
func (d Database) Name(id uint32) string {
	number := strconv.FormatUint(uint64(id), 10)
	if d == Users {
		if entry, err := user.LookupId(number); err == nil {
			return entry.Username
		}
	} else if entry, err := user.LookupGroupId(number); err == nil {
		return entry.Name
	}
	return cmp.Or(d.getent(number, nameColumn), number)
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
	output, err := exec.CommandContext(ctx, "getent", string(d), key).Output()
	line, _, _ := strings.Cut(string(output), "\n")
	columns := strings.Split(line, ":")
	if err == nil && column < len(columns) {
		return columns[column]
	}
	return ""
}
