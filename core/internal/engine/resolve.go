package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/family"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Resolve returns the other members as they must be for the job's asks to be in force.
// It refuses to undo what another job of the batch asks for.
func (m *Member) Resolve(batch []*Member) (repaired []family.Repair, err error) {
	defer refuseOnPanic(&err)
	// A round comments lines out, adds items or takes them out. Each may bring another line into force.
	const rounds = 8
	disk := repairedDisk{m.Disk, &repaired}
	var first *family.Family
	for range rounds {
		found, asks, err := m.judge(disk)
		if found == nil {
			return nil, err
		}
		first = cmp.Or(first, found)
		conflicts := found.Conflicts(asks)
		if err := cmp.Or(found.Unread, found.Unreadable, m.contradicted(conflicts, batch)); err != nil {
			return nil, err
		}
		if len(conflicts) == 0 {
			return repaired, found.Emptied(first, asks)
		}
		repairs, err := family.Repairs(conflicts)
		if err != nil {
			return nil, err
		}
		for _, repair := range repairs {
			if repair.Content, err = m.repair(repair); err != nil {
				return nil, family.CannotRepair(repair.Path, err)
			}
			disk.put(*repair)
		}
	}
	messages, _ := m.Conflicts()
	return nil, fmt.Errorf("cannot resolve this conflict, so change it yourself: %s", cmp.Or(messages...))
}

func (m *Member) contradicted(conflicts []family.Conflict, batch []*Member) error {
	for _, other := range batch {
		if len(conflicts) == 0 || other == m || len(other.asks) == 0 {
			continue
		}
		realPath, _ := m.Disk.RealPath(other.Filename)
		for _, conflict := range conflicts {
			if err := conflict.Contradicts(realPath, other.asks); err != nil {
				return err
			}
		}
	}
	return nil
}

// repair returns a member's text after one step, which is checked as any edit is.
func (m *Member) repair(r *family.Repair) (string, error) {
	if r.Wanted != nil {
		edited, err := r.Parsed.ApplyAndVerify([]*tree.Node{r.Wanted})
		return strings.TrimSuffix(r.Content, r.Parsed.Text) + edited.Text, err
	}
	job := &Job{Format: m.Format, Content: r.Content}
	job.Budget = budget.New(len(r.Content))
	outcome, err := job.edit(r.Parsed, []layer{{documents: r.Layers, language: m.Format.Name}})
	return outcome.Content, err
}

// repairedDisk is a disk as it will be once some repairs are written.
type repairedDisk struct {
	family.Disk
	repairs *[]family.Repair
}

func (d repairedDisk) index(realPath string) int {
	return slices.IndexFunc(*d.repairs, func(r family.Repair) bool { return r.RealPath == realPath })
}

func (d repairedDisk) put(repair family.Repair) {
	if i := d.index(repair.RealPath); i >= 0 {
		(*d.repairs)[i].Content = repair.Content
	} else {
		*d.repairs = append(*d.repairs, repair)
	}
}

func (d repairedDisk) ReadFile(path string) (string, error) {
	realPath, _ := d.RealPath(path)
	if i := d.index(realPath); i >= 0 {
		return (*d.repairs)[i].Content, nil
	}
	return d.Disk.ReadFile(path)
}
