package module

import (
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/internal/safefile"
)

// Diff is one pair for Ansible's --diff: two texts, or two maps of metadata.
type Diff struct {
	BeforeHeader string `json:"before_header,omitempty"`
	AfterHeader  string `json:"after_header,omitempty"`
	Before       any    `json:"before,omitempty"`
	After        any    `json:"after,omitempty"`
	BeforeLarger int    `json:"dst_larger,omitempty"`
	AfterLarger  int    `json:"src_larger,omitempty"`
	BeforeBinary int    `json:"dst_binary,omitempty"`
	AfterBinary  int    `json:"src_binary,omitempty"`
}

// previous is what dest held, or why that is not known.
type previous struct {
	exists  bool
	content string
	err     error
}

func diff(path string, outcome safefile.Outcome, text Diff) (diffs []Diff) {
	if outcome.Replaced {
		diffs = append(diffs, text)
	}
	if outcome.Changed && outcome.Before != nil && *outcome.Before != *outcome.After {
		diffs = append(diffs, metadataDiff(path, *outcome.Before, *outcome.After))
	}
	return diffs
}

func textDiff(path string, before previous, after string, limit int) Diff {
	diff := texts(before, after, limit)
	diff.AfterHeader = path
	if before.exists {
		diff.BeforeHeader = path
	}
	return diff
}

// texts returns the two texts, or why they cannot be shown.
func texts(before previous, after string, limit int) Diff {
	if limit <= 0 {
		limit = core.MaxSize
	}
	switch {
	case before.err != nil || len(before.content) > limit:
		return Diff{BeforeLarger: limit}
	case len(after) > limit:
		return Diff{AfterLarger: limit}
	case strings.ContainsRune(before.content, 0):
		return Diff{BeforeBinary: 1}
	case strings.ContainsRune(after, 0):
		return Diff{AfterBinary: 1}
	}
	return Diff{Before: before.content, After: after}
}

func metadataDiff(path string, old, now safefile.Metadata) Diff {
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
	return Diff{Before: before, After: after}
}
