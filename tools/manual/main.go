// Command manual writes the man page and the completions of inlay into a folder,
// laid out as under /usr/share. The same version gives the same bytes.
package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"log"
	"os"
	"path/filepath"

	"github.com/inlay-config/inlay/internal/cli"
)

var completions = map[string]string{
	"bash": "bash-completion/completions/inlay",
	"zsh":  "zsh/site-functions/_inlay",
	"fish": "fish/vendor_completions.d/inlay.fish",
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: manual VERSION FOLDER")
	}
	if err := write(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func write(version, folder string) error {
	var page bytes.Buffer
	compressor, _ := gzip.NewWriterLevel(&page, gzip.BestCompression)
	_, err := io.WriteString(compressor, manPage(cli.Root(version), version))
	err = errors.Join(err, compressor.Close(), writeFile(filepath.Join(folder, "man/man1/inlay.1.gz"), page.Bytes()))
	for shell, name := range completions {
		var script bytes.Buffer
		root := cli.Root(version)
		root.SetArgs([]string{"completion", shell})
		root.SetOut(&script)
		err = errors.Join(err, root.Execute(), writeFile(filepath.Join(folder, name), script.Bytes()))
	}
	return err
}

func writeFile(path string, content []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o644))
}
