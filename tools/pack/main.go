// Pack builds the Ansible collections' tarballs. Unlike ansible-galaxy it needs
// no Ansible, and the same input gives the same bytes. See tools/scripts/collection.
package main

import (
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage, from the repository's root: pack VERSION OUTDIR BINDIR")
	}
	if err := run(os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}

func run(version, outDir, binDir string) error {
	if !regexp.MustCompile(`^\d+\.\d+\.\d+([-+][-+.0-9A-Za-z]+)?$`).MatchString(version) {
		return fmt.Errorf("ansible-galaxy needs a version such as 1.2.3, not %q", version)
	}
	binaries, err := readBinaries(binDir)
	if err != nil {
		return err
	}
	for _, source := range []struct {
		directory string
		extra     files
	}{{"ansible-module/collection", binaries}, {"ansible-module/redirect", nil}} {
		tarball, err := pack(source.directory, source.extra, version, outDir)
		if err != nil {
			return err
		}
		fmt.Println(tarball)
	}
	return nil
}

// readBinaries returns the files that the collection gains from binDir.
func readBinaries(binDir string) (files, error) {
	entries, err := os.ReadDir(binDir)
	if err != nil {
		return nil, err
	}
	found, digest := files{}, sha256.New()
	for _, entry := range entries {
		name := entry.Name()
		if name != "NOTICES" && (!strings.HasPrefix(name, "inlay_") || strings.Contains(name, ".")) {
			continue
		}
		content, err := os.ReadFile(filepath.Join(binDir, name))
		if err != nil {
			return nil, err
		}
		if name == "NOTICES" {
			found[name] = content
			continue
		}
		fmt.Fprintf(digest, "%s %x\n", name, sha256.Sum256(content))
		found[binaryPrefix+name], found[digestFile] = content, fmt.Appendf(nil, "%.12x\n", digest.Sum(nil))
	}
	if found[digestFile] == nil {
		return nil, fmt.Errorf("%s holds no binary named inlay_GOOS_GOARCH", binDir)
	}
	return found, nil
}

const (
	// Ansible can run a binary from there, and the underscores hide it from ansible-doc.
	binaryPrefix = "plugins/modules/__"
	// digestFile names this set of binaries in the targets' caches, so that no task has to hash them.
	digestFile = "plugins/plugin_utils/binaries.digest"
)
