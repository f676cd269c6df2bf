// Package cloudinittest shows tests what cloud-init makes of userdata. It uses
// cloud-init's own library code, and none of its boot stages.
package cloudinittest

import (
	"bytes"
	_ "embed" // for the Python programs
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/inlay-config/inlay/internal/testtool"
)

var (
	//go:embed read.py
	reader string
	//go:embed templates.py
	renderer string
	//go:embed samples.py
	sampler string
)

// Boot is what cloud-init would act on. Templates see the instance ID "i-123".
type Boot struct {
	Parts []Part
	// Config is all cloud-config, merged.
	Config map[string]any
	// Files is what write_files leaves, by path.
	Files map[string]File
	// Scripts are as stored, in the order in which they run.
	Scripts [][]byte
	// Complaints are cloud-init's logged warnings, its schema's among them.
	Complaints []string
}

// Part is one piece of the userdata, decoded.
type Part struct {
	Type, Filename string
	Body           []byte
}

// File is a written file.
type File struct {
	Content []byte
	Mode    os.FileMode
}

// Read returns what cloud-init makes of userdata, and fails if it complains.
func Read(t *testing.T, userdata []byte) Boot {
	t.Helper()
	boot := ReadAll(t, [][]byte{userdata})[0]
	if len(boot.Complaints) > 0 {
		t.Errorf("cloud-init complains: %q\nabout:\n%s", boot.Complaints, userdata)
	}
	return boot
}

// ReadAll reads many with one start of Python, and leaves complaints to the caller.
func ReadAll(t *testing.T, userdata [][]byte) []Boot {
	t.Helper()
	return ask[[]Boot](t, reader, userdata)
}

// Verdict is what cloud-init's renderer makes of a template. One that compiles, and
// then raises on its data, is neither of these.
type Verdict string

// The verdicts.
const (
	Renders Verdict = "renders"
	Broken  Verdict = "broken"
)

// Templates renders each, which starts with its header.
func Templates(t *testing.T, templates []string) []Verdict {
	t.Helper()
	return ask[[]Verdict](t, renderer, templates)
}

// Samples are documents in JSON.
type Samples struct {
	// Examples are those of cloud-init's modules. Each of Misspelt is one with a wrong key.
	Examples, Misspelt []string
}

// SchemaSamples returns documents that cloud-init takes, and some that it does not.
func SchemaSamples(t *testing.T) Samples {
	t.Helper()
	return ask[Samples](t, sampler, nil)
}

// ask runs a program beside cloud-init's library, with JSON in and out.
func ask[T any](t *testing.T, program string, question any) (answer T) {
	t.Helper()
	encoded, err := json.Marshal(question)
	if err != nil {
		t.Fatal(err)
	}
	var stderr bytes.Buffer
	python := exec.Command(testtool.Path(t, "cloud-init-python"), "-c", program)
	python.Stdin, python.Stderr = bytes.NewReader(encoded), &stderr
	reply, err := python.Output()
	if err != nil {
		t.Fatalf("cloud-init's library: %v\n%s", err, &stderr)
	}
	if err := json.Unmarshal(reply, &answer); err != nil {
		t.Fatal(err)
	}
	return answer
}

// Execute runs a test's own script as the kernel would, by its #! line, in an
// empty directory. It returns what the script prints.
func Execute(t *testing.T, script []byte, env ...string) string {
	t.Helper()
	dir := t.TempDir()
	// A shell writes the file: one that this process held open for writing could
	// be inherited by another test's child, and so be too busy to execute.
	write := exec.Command("sh", "-c", "cat >script && chmod +x script")
	write.Dir, write.Stdin = dir, bytes.NewReader(script)
	if err := write.Run(); err != nil {
		t.Fatal(err)
	}
	run := exec.Command(filepath.Join(dir, "script"))
	run.Dir, run.Env = dir, append([]string{"PATH=" + os.Getenv("PATH")}, env...)
	output, err := run.CombinedOutput()
	if err != nil {
		t.Fatalf("the script fails: %v\n%s", err, output)
	}
	return string(output)
}
