package module

import (
	"crypto/md5"
	"crypto/sha1"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/inlay-config/inlay/ansible-module/internal/request"
	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/internal/safefile"
	"github.com/inlay-config/inlay/internal/safefile/account"
)

// Reply is the answer to a request that succeeded. The keys about files are
// those of Ansible's copy module.
type Reply struct {
	Changed   bool            `json:"changed"`
	Changes   []Change        `json:"changes"`
	Warnings  []string        `json:"warnings,omitempty"`
	Content   *string         `json:"content,omitempty"`
	Data      json.RawMessage `json:"data,omitempty"`
	Documents json.RawMessage `json:"documents,omitempty"`
	Skipped   bool            `json:"skipped,omitempty"`

	Dest       string `json:"dest,omitempty"`
	Path       string `json:"path,omitempty"`
	Src        string `json:"src,omitempty"`
	Checksum   string `json:"checksum,omitempty"`
	MD5Sum     string `json:"md5sum,omitempty"`
	BackupFile string `json:"backup_file,omitempty"`
	*Status
	Diff []Diff `json:"diff,omitempty"`

	// These answer the collection's private keys.
	Mtime  int64 `json:"mtime,omitempty"`
	Exists *bool `json:"exists,omitempty"`
}

// BatchReply is the answer to a request with "files".
type BatchReply struct {
	Changed bool    `json:"changed"`
	Files   []Reply `json:"files"`
	// Warnings has those of every file, since Ansible shows only these.
	Warnings []string `json:"warnings,omitempty"`
}

func newBatchReply(files []Reply) BatchReply {
	batch := BatchReply{Files: files}
	for i, file := range files {
		batch.Changed = batch.Changed || file.Changed
		for _, warning := range file.Warnings {
			batch.Warnings = append(batch.Warnings, fmt.Sprintf("files[%d]: %s", i, warning))
		}
	}
	return batch
}

// Change is a [core.Change] in the reply's spelling.
type Change struct {
	Path   []any       `json:"path"`
	Action core.Action `json:"action"`
	Layer  int         `json:"layer"`
}

// Status describes a file that exists.
type Status struct {
	State     string `json:"state"`
	Size      int64  `json:"size"`
	Mode      string `json:"mode"`
	UID       uint32 `json:"uid"`
	GID       uint32 `json:"gid"`
	Owner     string `json:"owner"`
	Group     string `json:"group"`
	SEContext string `json:"secontext,omitempty"`
}

func newReply(job request.Job, result core.Result) Reply {
	changes := make([]Change, len(result.Changes))
	for i, change := range result.Changes {
		changes[i] = Change{append([]any{}, change.Path...), change.Action, change.Layer}
	}
	return Reply{Changes: changes, Warnings: slices.Concat(job.Warnings, result.Warnings)}
}

func newStatus(metadata safefile.Metadata, size int64) *Status {
	uid, gid := uint32(metadata.UID), uint32(metadata.GID)
	return &Status{
		State: "file", Size: size, Mode: metadata.Mode.String(), SEContext: metadata.Context,
		UID: uid, GID: gid, Owner: account.Users.Name(uid), Group: account.Groups.Name(gid),
	}
}

// describe adds what became of the file.
func (r *Reply) describe(outcome safefile.Outcome) {
	r.Changed, r.BackupFile = outcome.Changed, outcome.BackupFile
	r.Warnings = append(r.Warnings, outcome.Warnings...)
	content := []byte(outcome.Content)
	r.Checksum, r.MD5Sum = fmt.Sprintf("%x", sha1.Sum(content)), fmt.Sprintf("%x", md5.Sum(content))
	if outcome.After != nil {
		r.Status = newStatus(*outcome.After, int64(len(content)))
	}
}

// weight returns about the bytes that the reply adds to those of its file.
func (r *Reply) weight() int {
	weight := len(r.Data) + len(r.Documents)
	for _, warning := range r.Warnings {
		weight += len(warning)
	}
	for _, change := range r.Changes {
		for _, step := range change.Path {
			key, _ := step.(string)
			weight += 16 + len(key)
		}
	}
	return weight
}

// Failure is the answer to a request that failed.
type Failure struct {
	Failed  bool   `json:"failed"`
	Message string `json:"msg"`
	*Verdict
}

// Verdict is what a validate command said as it refused.
type Verdict struct {
	ExitStatus int    `json:"exit_status"`
	Stdout     string `json:"stdout"`
	Stderr     string `json:"stderr"`
}

// Fail returns the reply for err.
func Fail(err error) Failure {
	failure := Failure{Failed: true, Message: err.Error()}
	if rejection, rejected := errors.AsType[*safefile.RejectedError](err); rejected {
		failure.Verdict = &Verdict{rejection.ExitStatus, rejection.Stdout, rejection.Stderr}
	}
	return failure
}
