package core

import (
	"github.com/inlay-config/inlay/core/internal/engine"
	"github.com/inlay-config/inlay/core/internal/family"
	"github.com/inlay-config/inlay/core/value"
)

// Disk gives Inlay the files of a machine. Its paths are absolute, with slashes.
// An error for something that is missing must match [io/fs.ErrNotExist].
type Disk interface {
	ReadFile(path string) (string, error)
	// ReadDir returns the names in a folder.
	ReadDir(path string) ([]string, error)
	// RealPath follows every link in a path. What is missing stays as it is written.
	RealPath(path string) (string, error)
}

// Family is a request for one of the files that a program reads together, such as a drop-in.
//
// Call Render or Read first. The other methods judge the files as the disk has them,
// so call those once it gives the result for the request's Filename.
type Family struct {
	// AllKeys makes every key of the result that takes one value count as asked for, and not only those of the layers.
	AllKeys bool
	request Request
	member  engine.Member
}

// NewFamily returns the family of the request's Filename, which is absolute. With a nil disk it has no other file.
func NewFamily(request Request, disk Disk) *Family {
	if disk == nil {
		return &Family{request: request}
	}
	return &Family{request: request, member: engine.Member{Disk: family.NewCache(disk, nil)}}
}

// Cache lets the requests of a batch read a family once, and not once each. It is not safe for concurrent use.
type Cache struct{ files *family.Cache }

// NewCache returns one for a disk. Each time that a request looks through a family, spend gets
// the number of its lines, so that the disk can bound the work. It may be nil.
func NewCache(disk Disk, spend func(lines int)) Cache {
	if spend == nil {
		spend = func(int) {}
	}
	return Cache{family.NewCache(disk, spend)}
}

// NewFamily is [NewFamily] on the cache's disk.
func (c Cache) NewFamily(request Request) *Family {
	return &Family{request: request, member: engine.Member{Disk: c.files}}
}

// Forget must be called whenever a file on the disk changes.
func (c Cache) Forget() { c.files.Forget() }

func (f *Family) run() (outcome engine.Outcome, err error) {
	if f.member.Job, err = f.request.job(); err != nil {
		return outcome, err
	}
	f.member.AllKeys = f.AllKeys
	if outcome, err = f.member.Run(); err != nil {
		return engine.Outcome{}, f.request.newError(err)
	}
	return outcome, nil
}

// Render is [Render], in which list directives build on what is in force.
func (f *Family) Render() (Result, error) {
	outcome, err := f.run()
	return newResult(outcome), err
}

// Read is Render, and also returns the data of the result alone.
func (f *Family) Read() (Reading, error) {
	outcome, err := f.run()
	if err != nil {
		return Reading{}, err
	}
	return f.request.newReading(outcome)
}

// Conflicts returns a message for each line that keeps the program from using what
// a layer asked for. Beside them it may return an error, for a file that cannot be read and may hold more.
func (f *Family) Conflicts() ([]string, error) { return f.member.Conflicts() }

// Repair is another file of a family, as it must be written.
type Repair struct {
	Path, Content string
	// Includers are the files whose include lines led to it. Whoever may write one of them chose this path.
	Includers []string
}

// Resolve returns the repairs that leave no conflict, or an error if it is in doubt about one.
// It also refuses to undo what another request of the batch asks for.
func (f *Family) Resolve(batch ...*Family) (repairs []Repair, err error) {
	if conflicts, err := f.Conflicts(); conflicts == nil || err != nil { // which a cache can tell at once
		return nil, err
	}
	members := make([]*engine.Member, len(batch))
	for i, other := range batch {
		members[i] = &other.member
	}
	repaired, err := f.member.Resolve(members)
	if err != nil {
		return nil, err
	}
	for _, repair := range repaired {
		repairs = append(repairs, Repair{repair.Path, repair.Content, repair.Includers})
	}
	return repairs, nil
}

// Effective is what a program reads from a whole family, less its built-in defaults.
type Effective struct {
	Data    value.Value
	Sources []Source
	// Warning is set if a file could not be read, if the program never reads the request's own, or if code may set a key.
	Warning string
}

// Source is a line that counts, with the path of its key in the data.
type Source struct {
	Path Path
	File string
	Line int
}

// Effective returns the family's data. A schema judges it, unless that is null. The error is an [*Error].
func (f *Family) Effective(schema value.Value) (Effective, error) {
	data, sources, warning, err := f.member.Effective(schema)
	if err != nil {
		return Effective{}, f.request.newError(err)
	}
	effective := Effective{Data: data, Warning: warning}
	for _, source := range sources {
		effective.Sources = append(effective.Sources, Source{Path(source.Path), source.File, source.Line})
	}
	return effective, nil
}
