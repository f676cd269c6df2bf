package disk

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/inlay-config/inlay/internal/safefile"
)

// Trust describes the file at a path, unless another user could have chosen which file that is: by a link
// on the way, or by a line in one of the includers. The file's owner is no such user, being free to change it anyway.
func (d *Disk) Trust(file string, includers ...string) (fs.FileInfo, error) {
	info, err := d.Stat(file)
	if err != nil {
		return nil, err
	}
	owner := safefile.MetadataOf(info).UID
	for i, step := range append([]string{file}, includers...) {
		realPath, guides, err := d.follow(step)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			guides = append(guides, realPath)
		}
		for _, guide := range guides {
			if weak := d.weakest(guide, owner); weak != "" {
				return nil, fmt.Errorf("%s is reached through %s, and another user may write %s; "+
					"name the file yourself with path, or take that right away", file, guide, weak)
			}
		}
	}
	return info, nil
}

// weakest returns the real path, or the folder above it, that a user other than root, this one and the owner may write, or "".
func (d *Disk) weakest(realPath string, owner int) string {
	for at := realPath; at != "/"; at = path.Dir(at) {
		info, err := os.Lstat(d.OnHost(at))
		if isMissing(err) { // this request is about to make it
			continue
		}
		if err != nil || !slices.Contains([]int{0, os.Geteuid(), owner}, safefile.MetadataOf(info).UID) || d.isOpenToOthers(at, info) {
			return at
		}
	}
	return ""
}

func (d *Disk) isOpenToOthers(realPath string, info fs.FileInfo) bool {
	switch mode := info.Mode(); {
	case mode&fs.ModeSymlink != 0, mode.IsDir() && mode&fs.ModeSticky != 0: // where only its owner may replace a name
		return false
	case mode&0o002 != 0:
		return true
	case mode&0o020 != 0:
		return safefile.MetadataOf(info).GID != os.Getegid() || safefile.HasACL(d.OnHost(realPath))
	}
	return false
}
