//go:build linux || darwin

package safefile

import (
	"encoding/binary"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

const (
	aclXattr     = "system.posix_acl_access"
	contextXattr = "security.selinux"
)

// copyXattrs gives a draft the ACL and extended attributes of old, which may be nil.
func copyXattrs(draft, old *os.File) error {
	// An ACL inherited from the directory would let in users that the mode does not name.
	if _, err := getXattr(draft, aclXattr); err == nil {
		if err := unix.Fremovexattr(int(draft.Fd()), aclXattr); err != nil {
			return err
		}
	}
	if old == nil {
		return nil
	}
	names, err := sized(func(buffer []byte) (int, error) { return unix.Flistxattr(int(old.Fd()), buffer) })
	if unsupported(err) {
		return nil
	}
	for name := range strings.SplitSeq(string(names), "\x00") {
		if err == nil && carriesOver(name) {
			err = copyXattr(draft, old, name)
		}
	}
	return err
}

// carriesOver is false for the label, which is metadata, and for the attributes
// that vouch for the old content or that the system keeps by itself.
func carriesOver(name string) bool {
	switch name {
	case "", contextXattr, "security.ima", "security.evm", "security.capability",
		"com.apple.decmpfs", "com.apple.provenance", "com.apple.macl", "com.apple.rootless":
		return false
	}
	return true
}

func copyXattr(draft, old *os.File, name string) error {
	data, err := getXattr(old, name)
	if err != nil {
		return err
	}
	if name == aclXattr {
		closeACL(data)
	}
	return setXattr(draft, name, data)
}

// closeACL sets the entries that mirror the mode to 0600. Setting an ACL sets
// the mode, which must not open the draft before the wanted mode does.
func closeACL(acl []byte) {
	const (
		header, entrySize         = 4, 8
		owner, group, mask, other = 0x01, 0x04, 0x10, 0x20
	)
	permissions := map[uint16][]byte{}
	for at := header; at+entrySize <= len(acl); at += entrySize {
		permissions[binary.LittleEndian.Uint16(acl[at:])] = acl[at+2 : at+4]
	}
	if permissions[mask] == nil {
		permissions[mask] = permissions[group]
	}
	copy(permissions[owner], []byte{6, 0})
	clear(permissions[mask])
	clear(permissions[other])
}

func getXattr(handle *os.File, name string) ([]byte, error) {
	return sized(func(buffer []byte) (int, error) { return unix.Fgetxattr(int(handle.Fd()), name, buffer) })
}

func setXattr(handle *os.File, name string, data []byte) error {
	return unix.Fsetxattr(int(handle.Fd()), name, data, 0)
}

// sized calls get once for the size and once for the data.
func sized(get func([]byte) (int, error)) ([]byte, error) {
	size, err := get(nil)
	if err != nil || size == 0 {
		return nil, err
	}
	buffer := make([]byte, size)
	if size, err = get(buffer); err != nil {
		return nil, err
	}
	return buffer[:size], nil
}

func unsupported(err error) bool { return isAny(err, unix.ENOTSUP, unix.EOPNOTSUPP, unix.ENOSYS) }

func readACL(handle *os.File) string {
	acl, _ := getXattr(handle, aclXattr)
	return string(acl)
}

func readContext(handle *os.File) string {
	context, _ := getXattr(handle, contextXattr)
	return strings.TrimRight(string(context), "\x00")
}

// writeContext accepts a file system, such as NFS, whose mount decides the label.
func writeContext(handle *os.File, context string) error {
	if err := setXattr(handle, contextXattr, append([]byte(context), 0)); !unsupported(err) {
		return err
	}
	return nil
}
