package cli

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/inlay-config/inlay/internal/request"
	"github.com/inlay-config/inlay/internal/run"
	"github.com/inlay-config/inlay/internal/safefile"
)

// diffOf returns what a job changed in its file and in others, as patch takes it.
func diffOf(result run.Result) string {
	job, written := result.Job, result.Written
	if !job.Writes() {
		name := header(cmp.Or(job.Src, standard))
		return udiff.Unified(name, name, job.Merge.Content, result.Content)
	}
	name, diff := header(asTyped(job)), ""
	if written != nil && written.Changed && written.Before != nil {
		diff = metadataDiff(name, *written.Before, *written.After)
	}
	switch {
	case written == nil || !written.Replaced:
	case !result.Before.Exists:
		diff += udiff.Unified(os.DevNull, name, "", result.Content)
	case result.Before.Err != nil:
		diff += "# " + name + ": the old content cannot be shown\n"
	default:
		diff += udiff.Unified(name, name, result.Before.Content, result.Content)
	}
	for _, other := range result.Others {
		diff += diffOf(other)
	}
	return diff
}

// asTyped returns the name of a job's file. A match of a relative pattern is relative too, since patch refuses any other.
func asTyped(job request.Job) string {
	folder, err := os.Getwd()
	if err != nil || job.Glob == nil || job.Root != "" || path.IsAbs(job.Glob[0]) {
		return job.Dest
	}
	return strings.TrimPrefix(job.Dest, strings.TrimSuffix(folder, "/")+"/")
}

// header returns a file's name as patch reads it: in C's quotes if it holds a blank or worse.
func header(name string) string {
	var escaped strings.Builder
	for _, c := range []byte(name) {
		switch {
		case c == '"' || c == '\\':
			escaped.WriteString(`\` + string(c))
		case c < ' ' || c == 0x7f:
			fmt.Fprintf(&escaped, `\%03o`, c)
		default:
			escaped.WriteByte(c)
		}
	}
	if strings.ContainsAny(escaped.String(), ` \`) {
		return `"` + escaped.String() + `"`
	}
	return name
}

// metadataDiff returns lines that patch skips.
func metadataDiff(name string, old, now safefile.Metadata) (lines string) {
	for _, change := range [][3]any{
		{"mode", old.Mode.String(), now.Mode.String()},
		{"owner", uint32(old.UID), uint32(now.UID)},
		{"group", uint32(old.GID), uint32(now.GID)},
		{"SELinux label", old.Context, now.Context},
		{"attributes", old.Flags.String(), now.Flags.String()},
	} {
		if change[1] != change[2] {
			lines += fmt.Sprintf("# %s: %s from %v to %v\n", name, change[0], change[1], change[2])
		}
	}
	return lines
}

func wantsColour() bool {
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && isTerminal(os.Stdout)
}

// coloured paints a diff as git does.
func coloured(diff string) string {
	const bold, red, green, cyan = "1", "31", "32", "36"
	var out strings.Builder
	lines := strings.SplitAfter(diff, "\n")
	// A removed line may start with two dashes too, so a header is known by the hunk below it.
	isHeader := func(i int) bool {
		return i >= 0 && i+2 < len(lines) && strings.HasPrefix(lines[i], "--- ") && strings.HasPrefix(lines[i+2], "@@ ")
	}
	for i, line := range lines[:len(lines)-1] {
		colour := map[byte]string{'-': red, '+': green, '@': cyan, '#': bold}[line[0]]
		if isHeader(i) || isHeader(i-1) {
			colour = bold
		}
		if colour != "" {
			line = "\x1b[" + colour + "m" + strings.TrimSuffix(line, "\n") + "\x1b[m\n"
		}
		out.WriteString(line)
	}
	return out.String()
}
