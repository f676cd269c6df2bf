package safefile

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/inlay-config/inlay/internal/safefile/mode"
)

// inspectPointee sees to it that the file which replaces a link is open to nobody
// who could not read through the link. Where everybody could, it is an ordinary new file.
func (t *target) inspectPointee() {
	info, err := os.Stat(t.pointeePath)
	if err != nil || !info.Mode().IsRegular() {
		return
	}
	if t.pointee, _, err = openRegular(t.pointeePath, 0); err != nil {
		t.current.Mode &= 0o600
		return
	}
	old := t.pointeeMetadata(MetadataOf(info))
	if old.Mode&0o044 != 0o044 || readACL(t.pointee) != "" {
		t.current, t.model = old, t.pointee
	}
}

// pointeeMetadata returns the metadata for a file at path that is as private as
// the link's pointee, which has this metadata.
func (t *target) pointeeMetadata(pointee Metadata) Metadata {
	kept := Metadata{UID: unchosen, GID: pointee.GID, Mode: pointee.Mode & t.reachableBits(pointee.GID)}
	if os.Geteuid() == 0 {
		kept.UID = pointee.UID
	}
	return kept
}

// reachableBits returns the permissions that the directories above the pointee let anyone
// use. It skips the directories that are above the link too, since those guard the new file as well.
func (t *target) reachableBits(gid int) mode.Bits {
	pointee, own := realPath(t.pointeePath), realPath(directoryOf(t.path))
	if pointee == "" {
		return 0o700
	}
	bits := mode.Bits(0o777)
	for directory := filepath.Dir(pointee); directory != "/"; directory = filepath.Dir(directory) {
		if strings.HasPrefix(own+"/", directory+"/") {
			break
		}
		info, err := os.Stat(directory)
		if err != nil {
			return 0o700
		}
		switch guard := MetadataOf(info); {
		case guard.Mode&0o011 == 0o011:
		case guard.Mode&0o010 != 0 && guard.GID == gid:
			bits &= 0o770
		default:
			return 0o700
		}
	}
	return bits
}

// realPath returns an absolute path with no links in it, or "".
func realPath(path string) string {
	if !filepath.IsAbs(path) {
		directory, err := os.Getwd()
		if err != nil {
			return ""
		}
		path = directory + "/" + path
	}
	resolved, _ := filepath.EvalSymlinks(path)
	return resolved
}
