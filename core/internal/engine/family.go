package engine

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/inlay-config/inlay/core/internal/family"
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/value"
)

// Member is a job whose file may be one of several that its program reads.
type Member struct {
	*Job
	// Disk and Included are those of a [family.Finder].
	Disk     family.Disk
	Included func(pattern string) []family.File
	// AllKeys makes every key of the result that takes one value count as asked for.
	AllKeys bool
	outcome Outcome
	asks    []*family.Ask
}

func (m *Member) finder(content string, disk family.Disk) *family.Finder {
	open := func(file family.File) (format.File, error) {
		if m.outcome.File.Document != nil && file.Path == m.Filename && file.Content == m.outcome.Content {
			return m.outcome.File, nil
		}
		return Open(m.Format, file.Content)
	}
	empty, _ := m.Format.Open("")
	return &family.Finder{
		Open: open, Own: family.File{Path: m.Filename, Content: content}, Dialect: statement.DialectOf(empty.Document),
		Disk: disk, Included: m.Included,
	}
}

// Run is [Job.Run], in which list directives build on what is in force.
func (m *Member) Run() (_ Outcome, err error) {
	if finder := m.finder(m.Content, m.Disk); finder.Dialect != nil && m.Filename != "" && m.Included == nil {
		m.Siblings = finder.Siblings()
	}
	m.outcome, err = m.Job.Run()
	m.asks = family.Asks(m.outcome.Edits)
	return m.outcome, err
}

// find returns the family as a disk has it. With no disk, the own file is the job's result.
func (m *Member) find(disk family.Disk) (_ *family.Family, err error) {
	content := m.outcome.Content
	if disk != nil {
		if content, err = disk.ReadFile(m.Filename); err != nil {
			return nil, err
		}
	}
	found, err := m.finder(content, disk).Find()
	if err != nil {
		return nil, fmt.Errorf("cannot tell what is in force: %w", fault.WithLine(err))
	}
	return found, nil
}

// judge returns the family with what is asked of it, or nil if nothing could be in the way.
func (m *Member) judge(disk family.Disk) (*family.Family, []*family.Ask, error) {
	if len(m.asks) == 0 && !m.AllKeys || !m.finder("", disk).MayHaveOthers() {
		return nil, nil, nil
	}
	found, err := m.find(disk)
	if err != nil {
		return nil, nil, err
	}
	if m.AllKeys {
		return found, found.WithAllKeys(m.asks), nil
	}
	return found, m.asks, nil
}

// Conflicts returns a message for each that it finds. The error is for a member that cannot be read, which may hide more.
func (m *Member) Conflicts() (messages []string, err error) {
	defer refuseOnPanic(&err)
	found, asks, err := m.judge(m.Disk)
	switch {
	case found == nil:
		return nil, err
	case found.Unread != nil:
		return []string{found.Unread.Error() + ", or set conflicts to ignore"}, nil
	}
	for _, conflict := range found.Conflicts(asks) {
		messages = append(messages, conflict.Message())
	}
	return messages, found.Unreadable
}

// Effective returns the data of the whole family, which a schema judges unless that is null.
// It has a warning for a family that may not be the one that was meant.
func (m *Member) Effective(schema value.Value) (data value.Value, sources []family.Source, warning string, err error) {
	defer refuseOnPanic(&err)
	if m.finder("", nil).Dialect == nil {
		return data, nil, "", In("config_type", errors.New("effective is for INI and the dialects, and this format has no family of files; leave it out"))
	}
	judge, err := compileSchema(schema, m.Format)
	if err != nil {
		return data, nil, "", In("schema", err)
	}
	found, err := m.find(m.Disk)
	switch {
	case err != nil:
		return data, nil, "", inContent(err)
	case found.Unreadable != nil && judge != nil: // an audit must not pass what it has not seen
		return data, nil, "", inContent(found.Unreadable)
	}
	if doubt := cmp.Or(found.Unread, found.Unreadable, found.Uncertain()); doubt != nil {
		warning = doubt.Error()
	}
	effective := found.Effective(nil)
	if err := asDocument(effective).checkText(); err != nil {
		return data, nil, "", inContent(err)
	}
	if judge != nil {
		err = judgeAll([]document{asDocument(found.Effective(&format.Audit{Names: judge.Names()}))}, judge)
	}
	return effective.Data.Value(), effective.Sources, warning, err
}

func asDocument(effective family.Effective) document {
	return document{root: effective.Data, anyBytes: true, place: func(path tree.Path) (string, int) {
		origin := effective.Origin(path)
		return origin.File, origin.Line
	}}
}
