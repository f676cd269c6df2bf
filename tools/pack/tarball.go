package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// files maps paths within a collection to their content; nil is a directory.
type files map[string][]byte

// pack writes the collection in directory, with the extra files, and returns the tarball's path.
func pack(directory string, extra files, version, outDir string) (string, error) {
	content, err := readSources(directory)
	if err != nil {
		return "", err
	}
	content.shareReturn()
	maps.Copy(content, extra)
	if content["LICENSE"], err = os.ReadFile("LICENSE"); err != nil {
		return "", err
	}
	info, err := parseGalaxy(string(content["galaxy.yml"]))
	if err != nil {
		return "", fmt.Errorf("%s/galaxy.yml: %w", directory, err)
	}
	delete(content, "galaxy.yml")
	info["version"] = version
	if err := content.addManifests(info); err != nil {
		return "", err
	}
	archive, err := content.archive()
	if err != nil {
		return "", err
	}
	tarball := filepath.Join(outDir, fmt.Sprintf("%s-%s-%s.tar.gz", info["namespace"], info["name"], version))
	return tarball, os.WriteFile(tarball, archive, 0o644)
}

// readSources leaves out what editors and Python drop into a working copy.
func readSources(directory string) (files, error) {
	sources, root := files{}, os.DirFS(directory)
	return sources, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case entry.IsDir() && (entry.Name() == "__pycache__" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case entry.IsDir():
			sources[name] = nil
		case slices.Contains([]string{".py", ".yml", ".md"}, path.Ext(name)):
			sources[name], err = fs.ReadFile(root, name)
		}
		return err
	})
}

// shareReturn gives the modules that ask for it the RETURN of template.py, since
// Ansible's doc fragments serve only DOCUMENTATION.
func (f files) shareReturn() {
	shared := regexp.MustCompile(`(?s)RETURN = .*`).Find(f["plugins/modules/template.py"])
	for name, content := range f {
		if own, asks := bytes.CutSuffix(content, []byte("# tools/pack adds the RETURN of template.py.\n")); asks {
			f[name] = slices.Concat(own, shared)
		}
	}
}

func parseGalaxy(text string) (map[string]any, error) {
	info := map[string]any{
		"dependencies": map[string]any{}, "license_file": nil, "documentation": nil, "homepage": nil, "issues": nil,
	}
	for line := range strings.Lines(text) {
		if line[0] == '#' {
			continue
		}
		var value any
		key, encoded, _ := strings.Cut(line, ":")
		if err := json.Unmarshal([]byte(encoded), &value); err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		info[key] = value
	}
	return info, nil
}

// addManifests adds the two files from which ansible-galaxy installs and verifies.
func (f files) addManifests(info map[string]any) error {
	listing := []any{f.describe(".")}
	for _, name := range slices.Sorted(maps.Keys(f)) {
		listing = append(listing, f.describe(name))
	}
	var errFiles, errManifest error
	f["FILES.json"], errFiles = json.MarshalIndent(map[string]any{"files": listing, "format": 1}, "", " ")
	f["MANIFEST.json"], errManifest = json.MarshalIndent(
		map[string]any{"collection_info": info, "file_manifest_file": f.describe("FILES.json"), "format": 1}, "", " ")
	return errors.Join(errFiles, errManifest)
}

func (f files) describe(name string) map[string]any {
	entry := map[string]any{"name": name, "ftype": "dir", "chksum_type": nil, "chksum_sha256": nil, "format": 1}
	if f[name] != nil {
		entry["ftype"], entry["chksum_type"], entry["chksum_sha256"] = "file", "sha256", fmt.Sprintf("%x", sha256.Sum256(f[name]))
	}
	return entry
}

func (f files) archive() ([]byte, error) {
	var archive bytes.Buffer
	compressor := gzip.NewWriter(&archive)
	writer := tar.NewWriter(compressor)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		header := &tar.Header{Name: name, Mode: 0o644, Size: int64(len(f[name])), ModTime: time.Unix(0, 0)}
		if f[name] == nil {
			header.Typeflag, header.Mode = tar.TypeDir, 0o755
		} else if strings.HasPrefix(name, binaryPrefix) {
			header.Mode = 0o755
		}
		if err := writer.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := writer.Write(f[name]); err != nil {
			return nil, err
		}
	}
	err := errors.Join(writer.Close(), compressor.Close())
	return archive.Bytes(), err
}
