package reply

import (
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/internal/run"
	"github.com/inlay-config/inlay/internal/safefile"
)

// diff is one pair for Ansible's --diff: two texts, or two maps of metadata.
type diff struct {
	BeforeHeader string `json:"before_header,omitempty"`
	AfterHeader  string `json:"after_header,omitempty"`
	Before       any    `json:"before,omitempty"`
	After        any    `json:"after,omitempty"`
	BeforeLarger int    `json:"dst_larger,omitempty"`
	AfterLarger  int    `json:"src_larger,omitempty"`
	BeforeBinary int    `json:"dst_binary,omitempty"`
	AfterBinary  int    `json:"src_binary,omitempty"`
}

// diffs returns what a write changed in the file's text and in its metadata.
func diffs(result run.Result, limit int) (all []diff) {
	path, written := result.Job.Dest, result.Written
	if written.Replaced {
		all = append(all, textDiff(path, result.Before, result.Content, limit))
	}
	if written.Changed && written.Before != nil && *written.Before != *written.After {
		all = append(all, metadataDiff(path, *written.Before, *written.After))
	}
	return all
}

// textDiff returns the two texts, or why they cannot be shown.
func textDiff(path string, before run.Before, after string, limit int) diff {
	if limit <= 0 {
		limit = core.MaxSize
	}
	d := diff{AfterHeader: path}
	if before.Exists {
		d.BeforeHeader = path
	}
	switch {
	case before.Err != nil || len(before.Content) > limit:
		d.BeforeLarger = limit
	case len(after) > limit:
		d.AfterLarger = limit
	case strings.ContainsRune(before.Content, 0):
		d.BeforeBinary = 1
	case strings.ContainsRune(after, 0):
		d.AfterBinary = 1
	default:
		d.Before, d.After = before.Content, after
	}
	return d
}

func metadataDiff(path string, old, now safefile.Metadata) diff {
	before, after := map[string]any{"path": path}, map[string]any{"path": path}
	for key, pair := range map[string][2]any{
		"owner":      {uint32(old.UID), uint32(now.UID)},
		"group":      {uint32(old.GID), uint32(now.GID)},
		"mode":       {old.Mode.String(), now.Mode.String()},
		"secontext":  {old.Context, now.Context},
		"attributes": {old.Flags.String(), now.Flags.String()},
	} {
		if pair[0] != pair[1] {
			before[key], after[key] = pair[0], pair[1]
		}
	}
	return diff{Before: before, After: after}
}
