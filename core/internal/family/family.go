// Package family finds the files that a program reads together, and works out
// which of their lines count. It asks for each file, and reads none itself.
package family

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// The limits on one family.
const (
	// maxLookups counts each file that is read, and each folder that is listed.
	maxLookups = 2000
	maxBytes   = 2 * format.MaxSize
)

var errTooMany = errors.New("the family is past the limit of 2,000 files and folders, or of 64 MiB; narrow its includes")

// File is a member of a family.
type File struct{ Path, Content string }

// Finder finds the family of one file.
type Finder struct {
	// Open parses a member in the file's format. No two may share their data.
	Open func(File) (format.File, error)
	// Own is the file. Its Path is absolute, or "".
	Own     File
	Dialect *statement.Dialect
	// Disk is nil where no other file is to be opened. Included may then give the file's own includes.
	Disk     Disk
	Included func(pattern string) []File
}

// Family is the lines of all the members, in the order that the program reads them.
// Only finder, own and Unread depend on which member it was found from.
type Family struct {
	finder *Finder
	own    *member
	// Unread says why the program never reads the own file, and is nil if it does.
	Unread error

	rules statement.Family
	// main is that of the plan.
	main string
	// members holds each file once, by its real path.
	members map[string]*member
	lines   []line
	byKey   map[string][]line
	// byScope and byWord part those of a key, on demand.
	byScope, byWord map[string]map[string][]line
	// steps holds what each block of a line is to the program.
	steps map[*statement.Header]step
	// weight adds up that of each member, for each time that it is read.
	weight int
	// Unreadable is the first member that cannot be read, or nil.
	Unreadable error
}

// member is a file in a family.
type member struct {
	*parse
	// Path is the first by which the program reaches it.
	Path, realPath string
	// includers are the files whose includes first led to it, the outermost first.
	includers []string
	readings  []*reading
	// undone holds its lines that the program drops, by key.
	undone map[string][]undone
	// isLast marks the file of [statement.Family.Last].
	isLast bool
}

// start returns the index of its first line in the family, or -1 if the program never reads it.
func (m *member) start() int {
	if m.readings == nil {
		return -1
	}
	return m.readings[0].start
}

// pathOf names the own file as the request does.
func (f *Family) pathOf(m *member) string {
	if m == f.own {
		return f.finder.Own.Path
	}
	return m.Path
}

// line is an entry in its place in the family. The blocks around its file's include are among its own.
type line struct {
	*statement.Entry
	Blocks []*statement.Header
	file   *member
	index  int
	// outerBlocks counts the blocks around its file's include.
	outerBlocks int
	// scope names the blocks that it holds in. With overrides, it beats the lines at the top.
	scope     string
	overrides bool
	// isOptional is what [statement.Source.IsOptional] says of its file.
	isOptional bool
	// replaces is what [statement.Family.Replaces] says of it, and afterInclude that an include had just ended.
	replaces, afterInclude bool
}

// entry returns the line's with all the blocks around it.
func (l line) entry() statement.Entry {
	entry := *l.Entry
	entry.Blocks = l.Blocks
	return entry
}

func (l line) Block() string { return l.entry().Block() }

// isIn reports whether a line stands in the block of its own file that an ask is about.
func (l line) isIn(ask *Ask) bool {
	return slices.EqualFunc(l.Blocks[l.outerBlocks:], ask.Blocks, func(a, b *statement.Header) bool { return a.ID == b.ID && a.Repeat == b.Repeat })
}

func (l line) word() string { return l.file.view.Word(l.entry()) }

func (l line) items(separator string, given *statement.Given) []*tree.Node {
	return l.file.view.Items(l.entry(), separator, given)
}

func overrides(l line) bool { return l.overrides }

// Find returns the family by the first plan that reaches the file.
func (f *Finder) Find() (*Family, error) {
	own, err := f.newMember(f.Own)
	if err != nil {
		return nil, err
	}
	var unread *Family
	var unreadable error
	for _, plan := range f.plans() {
		switch found := f.follow(plan, own); {
		case found.own.readings != nil:
			return found, nil
		case plan.IfUnread == "":
		case found.Unreadable != nil: // which may be what includes it
			unreadable = cmp.Or(unreadable, found.Unreadable)
		case unread == nil && (plan.Main == "" || len(found.members) > 0):
			found.Unread = fmt.Errorf("the program never reads %s; %s", f.Own.Path, plan.IfUnread)
			unread = found
		}
	}
	if unread != nil {
		return unread, nil
	}
	alone := f.follow(statement.Plan{Main: f.Own.Path}, own)
	alone.Unreadable = cmp.Or(unreadable, alone.Unreadable)
	return alone, nil
}

// MayHaveOthers reports whether the file could have a family at all, which spares most requests the search.
func (f *Finder) MayHaveOthers() bool {
	return f.Dialect != nil && f.Dialect.Family != nil && (len(f.plans()) > 0 || f.Dialect.Family.Includes != nil)
}

func (f *Finder) plans() []statement.Plan {
	if f.Disk == nil || f.Dialect.Family == nil || f.Own.Path == "" {
		return nil
	}
	return f.Dialect.Family.Plans(f.Own.Path)
}

func (f *Finder) newMember(file File) (_ *member, err error) {
	m := &member{Path: file.Path, realPath: file.Path, undone: map[string][]undone{}}
	if f.Disk != nil && file.Path != "" {
		if m.realPath, err = f.Disk.RealPath(file.Path); err != nil {
			return nil, err
		}
	}
	m.parse = f.parse(m.realPath, file)
	return m, m.err
}

// valueOf is a [statement.ValueOf].
func (f *Family) valueOf(block, key string) string {
	for _, l := range slices.Backward(f.byKey[key]) {
		if l.Block() == block && l.Value != nil {
			return l.Value.Text
		}
	}
	return ""
}

// ruleOf returns the rule for a key among several files.
func (f *Family) ruleOf(block string, key statement.Key) statement.Key {
	if f.rules.Adjust == nil {
		return key
	}
	return f.rules.Adjust(block, key, f.valueOf)
}

// counted returns those of a key's lines in one scope that make its value.
func (f *Family) counted(lines []line, rule statement.Key) []line {
	lines = strongest(lines)
	start := 0
	for i, l := range lines {
		switch {
		case rule.Repeats == statement.FirstWins:
			return lines[:1]
		case rule.Repeats.HasOneValue() && !f.extends(l), rule.Reset != nil && statement.IsEmpty(l.Value),
			rule.Restarts != nil && rule.Restarts(l.Value, i == 0 || lines[i-1].file != l.file):
			start = i
		}
	}
	return lines[start:]
}

// strongest returns the lines that override the others, or all if none does.
func strongest(lines []line) []line {
	if slices.ContainsFunc(lines, overrides) {
		return only(lines, overrides)
	}
	return lines
}

// extends reports whether a line builds on the value that its key had before.
func (f *Family) extends(l line) bool {
	uses := false
	if f.rules.Expand != nil && l.Value.Kind == tree.Expression {
		f.rules.Expand(l.Value.Raw, func(name string) (string, bool) {
			uses = uses || name == l.Key.ID
			return "", true
		})
	}
	return uses
}

func only[T any](all []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(one T) bool { return !test(one) })
}
