// Package stub writes the script that installs Inlay and runs the edits at boot, and reads
// one back. Its text is part of the userdata's bytes, so it may never change.
package stub

import (
	_ "embed" // for the script
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/inlay-config/inlay/core/internal/text"
)

// Filename sorts before the names that cloud-init gives to scripts, so the stub runs first.
const Filename = "00-inlay"

// Machines are the patterns of what uname -m prints, by the architecture of a released binary.
var Machines = map[string]string{"amd64": "x86_64", "arm": "arm*", "arm64": "aarch64", "ppc64le": "ppc64le", "s390x": "s390x"}

// Binary is where one is to be had. Its URL is ASCII with no space, double quote or backslash.
type Binary struct{ URL, SHA256 string }

// Stub is what the script does.
type Stub struct {
	// Binaries go by the keys of [Machines].
	Binaries map[string]Binary
	// Edits are the items of a batch, each as one line of JSON.
	Edits []string
}

const head = `#!/bin/sh
# Inlay wrote this from edits and inlay_binary.
has() { command -v "$1" >/dev/null; }
fail() { printf 'inlay: %s\n' "$1" >&2; exit 1; }
inlay=inlay machine=$(uname -m)
`

//go:embed install.sh
var install string

const needsBinary = `has "$inlay" || fail "this image has no inlay; set inlay_binary, with an entry for its architecture ($machine)"
`

// The values go in on stdin, and the reply to a private file, since validate may quote the content.
const (
	beforeEdits = `log=/var/log/inlay-edits.json
(umask 077 && rm -f "$log" && : >"$log") || exit
"$inlay" >"$log" <<'EDITS'
{"files":[
`
	afterEdits = `
]}
EDITS
status=$?
read -r reply <"$log"
[ "$status" = 0 ] || fail "the edits failed; see $log: ${reply%%,\"exit_status\":*}"
case $reply in *'"warnings":['*) echo "inlay: the edits gave warnings; see $log" >&2 ;; esac
`
)

// IsEmpty reports that there is nothing to do.
func (s Stub) IsEmpty() bool { return len(s.Binaries)+len(s.Edits) == 0 }

// Script returns the text, which is ASCII.
func (s Stub) Script() string {
	var out strings.Builder
	out.WriteString(head)
	if len(s.Binaries) > 0 {
		out.WriteString("case $machine in\n")
		for _, name := range slices.Sorted(maps.Keys(s.Binaries)) {
			binary := s.Binaries[name]
			fmt.Fprintf(&out, "%s) url='%s' sum=%s ;;\n", Machines[name], strings.ReplaceAll(binary.URL, "'", `'\''`), binary.SHA256)
		}
		out.WriteString("*) url= ;;\nesac\n" + install)
	}
	out.WriteString(needsBinary)
	if len(s.Edits) > 0 {
		out.WriteString(beforeEdits + inASCII(strings.Join(s.Edits, ",\n")) + afterEdits)
	}
	return out.String()
}

// inASCII escapes JSON further, since one other character would put the whole part into base64.
func inASCII(json string) string {
	var out strings.Builder
	for _, r := range json {
		if r <= '~' {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}

var binaryLine = text.Lazily(`(?m)^(\S+)\) url='(\S+)' sum=(\w+) ;;$`)

// Parse returns the stub that gives exactly this script, if there is one.
func Parse(script string) (Stub, bool) {
	if !strings.HasPrefix(script, head) {
		return Stub{}, false
	}
	s := Stub{Binaries: map[string]Binary{}}
	start, edits, hasEdits := strings.Cut(script, beforeEdits)
	if hasEdits {
		s.Edits = strings.Split(strings.TrimSuffix(edits, afterEdits), ",\n")
	}
	for _, line := range binaryLine().FindAllStringSubmatch(start, -1) {
		for name, machine := range Machines {
			if machine == line[1] {
				s.Binaries[name] = Binary{strings.ReplaceAll(line[2], `'\''`, "'"), line[3]}
			}
		}
	}
	return s, s.Script() == script
}

// Then returns one stub that does the edits of both in turn. Of two binaries for one machine, the later counts.
func (s Stub) Then(next Stub) Stub {
	binaries := map[string]Binary{}
	maps.Copy(binaries, s.Binaries)
	maps.Copy(binaries, next.Binaries)
	return Stub{binaries, slices.Concat(s.Edits, next.Edits)}
}
