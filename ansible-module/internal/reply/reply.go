// Package reply spells results and errors as the JSON that Ansible reads.
package reply

import (
	"cmp"
	"crypto/md5"
	"crypto/sha1"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/internal/request"
	"github.com/inlay-config/inlay/internal/run"
	"github.com/inlay-config/inlay/internal/safefile"
	"github.com/inlay-config/inlay/internal/safefile/account"
)

// Job is the reply to one job. The keys about files are those of Ansible's copy module.
type Job struct {
	Changed   bool            `json:"changed"`
	Changes   []change        `json:"changes"`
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
	*status
	Diff []diff `json:"diff,omitempty"`

	// Sources goes with effective.
	Sources []source `json:"sources,omitzero"`
	others
	// Files has the reply for each file that a glob found.
	Files []Job `json:"files,omitzero"`

	// These answer the collection's private keys.
	Mtime  int64 `json:"mtime,omitempty"`
	Exists *bool `json:"exists,omitempty"`
}

// others names the files that changed to resolve a conflict, and their backups.
type others struct {
	OtherFiles   []string `json:"other_files,omitempty"`
	OtherBackups []string `json:"other_backups,omitempty"`
}

// add keeps each name once, since several items may resolve conflicts in one file.
func (o *others) add(more others) {
	o.OtherFiles, o.OtherBackups = union(o.OtherFiles, more.OtherFiles), union(o.OtherBackups, more.OtherBackups)
}

func union(names, more []string) []string {
	for _, name := range more {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

type change struct {
	Path   []any       `json:"path"`
	Action core.Action `json:"action"`
	Layer  int         `json:"layer"`
}

type source struct {
	Path []any  `json:"path"`
	File string `json:"file"`
	Line int    `json:"line"`
}

// ForJob returns the reply for one of a request's jobs, given its results.
func ForJob(r request.Request, job request.Job, results []run.Result) Job {
	if job.Glob == nil {
		return forFile(r, results[0])
	}
	all := Job{Changes: []change{}, Files: []Job{}}
	for _, result := range results {
		file := forFile(r, result)
		all.Changed, all.Diff = all.Changed || file.Changed, append(all.Diff, file.Diff...)
		file.Path = result.Job.Src
		all.add(file.others)
		for _, warning := range file.Warnings {
			all.Warnings = append(all.Warnings, file.Path+": "+warning)
		}
		file.Diff = nil
		all.Files = append(all.Files, file)
	}
	return all
}

func forFile(r request.Request, result run.Result) Job {
	job := result.Job
	reply := Job{Changed: result.Changed, Changes: []change{}, Warnings: result.Warnings, Data: result.DataJSON, Documents: result.DocumentsJSON}
	for _, c := range result.Changes {
		reply.Changes = append(reply.Changes, change{append([]any{}, c.Path...), c.Action, c.Layer})
	}
	if result.Sources != nil {
		reply.Sources = []source{}
	}
	for _, s := range result.Sources {
		reply.Sources = append(reply.Sources, source{s.Path, s.File, s.Line})
	}
	switch {
	case job.Dest != "":
		reply.Dest, reply.Path, reply.Src, reply.Skipped = job.Dest, job.Dest, cmp.Or(job.Src, job.Template), result.Missing
	case result.Missing:
		return Job{Data: []byte("{}"), Exists: new(false), Warnings: result.Warnings}
	case job.Fetch && job.Src != "":
		info := result.SrcInfo
		return Job{Content: &job.Merge.Content, Src: job.Src, status: newStatus(safefile.MetadataOf(info), info.Size()), Mtime: info.ModTime().Unix()}
	case job.Inspect:
		reply.Changed, reply.Exists = false, new(true)
	default:
		reply.Content = &result.Content
	}
	if written := result.Written; written != nil {
		content := []byte(written.Content)
		reply.Checksum, reply.MD5Sum = fmt.Sprintf("%x", sha1.Sum(content)), fmt.Sprintf("%x", md5.Sum(content))
		reply.BackupFile = strings.TrimPrefix(written.BackupFile, strings.TrimSuffix(job.Root, "/"))
		if written.After != nil {
			reply.status = newStatus(*written.After, int64(len(content)))
		}
		if r.Diff {
			reply.Diff = diffs(result, r.DiffLimit)
		}
	}
	for _, result := range result.Others {
		other := forFile(r, result)
		reply.OtherFiles, reply.Diff = append(reply.OtherFiles, other.Dest), append(reply.Diff, other.Diff...)
		if other.BackupFile != "" {
			reply.OtherBackups = append(reply.OtherBackups, other.BackupFile)
		}
	}
	return reply
}

// status describes a file that exists.
type status struct {
	State     string `json:"state"`
	Size      int64  `json:"size"`
	Mode      string `json:"mode"`
	UID       uint32 `json:"uid"`
	GID       uint32 `json:"gid"`
	Owner     string `json:"owner"`
	Group     string `json:"group"`
	SEContext string `json:"secontext,omitempty"`
}

func newStatus(metadata safefile.Metadata, size int64) *status {
	uid, gid := uint32(metadata.UID), uint32(metadata.GID)
	return &status{
		State: "file", Size: size, Mode: metadata.Mode.String(), SEContext: metadata.Context,
		UID: uid, GID: gid, Owner: account.Users.Name(uid), Group: account.Groups.Name(gid),
	}
}

// Batch is the reply to a request with "files".
type Batch struct {
	Changed bool  `json:"changed"`
	Files   []Job `json:"files"`
	others
	// Warnings has those of every file, since Ansible shows only these.
	Warnings []string `json:"warnings,omitempty"`
}

// ForBatch returns the reply for all of a request's results.
func ForBatch(r request.Request, results []run.Result) Batch {
	byItem := make([][]run.Result, len(r.Jobs))
	for _, result := range results {
		byItem[result.Item] = append(byItem[result.Item], result)
	}
	batch := Batch{Files: []Job{}}
	for i, job := range r.Jobs {
		file := ForJob(r, job, byItem[i])
		batch.Changed, batch.Files = batch.Changed || file.Changed, append(batch.Files, file)
		batch.add(file.others)
		for _, warning := range file.Warnings {
			batch.Warnings = append(batch.Warnings, fmt.Sprintf("files[%d]: %s", i, warning))
		}
	}
	return batch
}

// Failure is the reply to a request that failed.
type Failure struct {
	Failed  bool   `json:"failed"`
	Message string `json:"msg"`

	// These are set if a validate command refused the result.
	ExitStatus *int    `json:"exit_status,omitempty"`
	Stdout     *string `json:"stdout,omitempty"`
	Stderr     *string `json:"stderr,omitempty"`
}

// ForError returns the reply for err.
func ForError(err error) Failure {
	failure := Failure{Failed: true, Message: err.Error()}
	if rejection, rejected := errors.AsType[*safefile.RejectedError](err); rejected {
		failure.ExitStatus, failure.Stdout, failure.Stderr = &rejection.ExitStatus, &rejection.Stdout, &rejection.Stderr
	}
	return failure
}
