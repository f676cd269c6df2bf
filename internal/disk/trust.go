package disk

import (
	"fmt"
	"io/fs"
	"os"
	"path"

	"github.com/inlay-config/inlay/internal/safefile"
	"github.com/inlay-config/inlay/internal/safefile/account"
)

// Trust describes the file at a path, unless another user could have chosen which file that is: by a link
// on the way, or by a line in one of the includers. The file's owner is no such user, being free to change it anyway.
func (d *Disk) Trust(file string, includers ...string) (fs.FileInfo, error) {
	info, err := d.Stat(file)
	if err != nil {
		return nil, err
	}
	pointers, err := d.pointersTo(file, includers)
	if err != nil {
		return nil, err
	}
	owner := safefile.MetadataOf(info).UID
	for _, pointer := range pointers {
		// Whoever may write a folder above it may put another in its place.
		for _, place := range withFoldersAbove(pointer) {
			if d.isOpenToOthers(place, owner) {
				return nil, fmt.Errorf("%s is reached through %s, and another user may write %s; "+
					"name the file yourself with path, or take that right away", file, pointer, place)
			}
		}
	}
	return info, nil
}

// pointersTo returns the real paths of all that leads to a file: the includers, and the links on the way to it or to them.
func (d *Disk) pointersTo(file string, includers []string) ([]string, error) {
	_, pointers, err := d.follow(file)
	if err != nil {
		return nil, err
	}
	for _, includer := range includers {
		realPath, links, err := d.follow(includer)
		if err != nil {
			return nil, err
		}
		pointers = append(append(pointers, links...), realPath)
	}
	return pointers, nil
}

func withFoldersAbove(realPath string) []string {
	if realPath == "/" {
		return []string{"/"}
	}
	return append([]string{realPath}, withFoldersAbove(path.Dir(realPath))...)
}

// isOpenToOthers reports whether a user other than root, this one and the owner may write what is at a real path.
func (d *Disk) isOpenToOthers(realPath string, owner int) bool {
	info, err := os.Lstat(d.OnHost(realPath))
	if err != nil {
		return !isMissing(err) // what is missing, this request is about to make
	}
	mode, ids := info.Mode(), safefile.MetadataOf(info)
	switch {
	case ids.UID != 0 && ids.UID != os.Geteuid() && ids.UID != owner:
		return true
	case mode&fs.ModeSymlink != 0: // its mode means nothing
		return false
	case mode.IsDir() && mode&fs.ModeSticky != 0: // only a name's owner may replace it
		return false
	case mode&0o002 != 0:
		return true
	case mode&0o020 != 0: // with an ACL, this bit stands for every user and group that it names
		return !isOwnGroup(ids.GID) || safefile.HasACL(d.OnHost(realPath))
	}
	return false
}

// isOwnGroup reports root's group, or the one that is named after this user. One such as "users" has other members.
func isOwnGroup(gid int) bool {
	return gid == 0 || gid == os.Getegid() && account.Groups.Name(uint32(gid)) == account.Users.Name(uint32(os.Geteuid()))
}
