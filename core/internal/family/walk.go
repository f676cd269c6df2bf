package family

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
)

// walker reads the files of one plan, as the program does.
type walker struct {
	*Family
	lookups, bytes int
	// opened holds the files whose includes are being followed.
	opened                   []*member
	isOptional, afterInclude bool
}

// follow returns the family that a plan gives. One with no sources starts at the own file.
func (f *Finder) follow(plan statement.Plan, own *member) *Family {
	w := walker{Family: &Family{
		finder: f, own: own, main: plan.Main, members: map[string]*member{}, byKey: make(map[string][]line, len(own.entries)),
		byScope: map[string]map[string][]line{}, byWord: map[string]map[string][]line{}, steps: map[*statement.Header]step{},
	}}
	if f.Dialect.Family != nil {
		w.rules = *f.Dialect.Family
	}
	if plan.ByLinks != nil {
		plan.Sources = plan.ByLinks(w.links)
	}
	w.walkOnce(plan.Sources)
	w.own = cmp.Or(w.members[own.realPath], own)
	return w.Family
}

func (w *walker) walk(sources []statement.Source) {
	for _, source := range sources {
		for _, file := range w.filesOf(source) {
			w.isOptional = source.IsOptional != nil && source.IsOptional(file)
			w.read(w.open(file), nil)
		}
	}
	if sources == nil {
		own := *w.own
		w.members[own.realPath] = &own
		w.read(&own, nil)
	}
	if w.rules.Last != nil && w.finder.Disk != nil && len(w.lines) > 0 {
		w.readLast(w.rules.Last(w.main, w.valueOf))
	}
	if w.rules.Clears != nil || w.rules.Replaces != nil {
		w.dropCleared()
	}
}

func (w *walker) readLast(file string) {
	if !w.exists(file) {
		return
	}
	if last := w.open(file); last != nil {
		last.isLast = true
		w.read(last, nil)
	}
}

func (w *walker) fail(file string, err error) {
	w.Unreadable = cmp.Or(w.Unreadable, fmt.Errorf("the program also reads %s, and Inlay cannot: %w", file, err))
}

// spend reports whether the limits leave room for one more lookup.
func (w *walker) spend(file string) bool {
	w.lookups++
	if w.lookups > maxLookups || w.bytes > maxBytes {
		w.fail(file, errTooMany)
		return false
	}
	return true
}

// open returns the member at a path, or nil if it cannot be read.
func (w *walker) open(file string) *member {
	if !w.spend(file) {
		return nil
	}
	realPath, err := w.finder.Disk.RealPath(file)
	content := ""
	switch {
	case err != nil:
	case w.members[realPath] != nil:
		return w.members[realPath]
	case realPath == w.own.realPath:
		content = w.own.content
	case realPath == "/dev/null": // a link to that masks a name
		return nil
	default:
		content, err = w.finder.Disk.ReadFile(file)
	}
	if err != nil {
		w.fail(file, err)
		return nil
	}
	return w.add(File{file, content})
}

func (w *walker) add(file File) *member {
	m, err := w.finder.newMember(file)
	if err != nil {
		w.fail(file.Path, fault.WithLine(err))
		return nil
	}
	for _, includer := range w.opened {
		m.includers = append(m.includers, includer.Path)
	}
	w.members[m.realPath] = m
	return m
}

// read adds the lines of a member, which may be nil, as if they stood inside some blocks.
func (w *walker) read(m *member, outer []*statement.Header) {
	switch {
	case m == nil:
		return
	case slices.Contains(w.opened, m):
		w.fail(m.Path, errors.New("it includes itself; remove that include"))
		return
	}
	this := &reading{len(w.lines), outer, map[string][]*statement.Header{}}
	m.readings = append(m.readings, this)
	w.bytes, w.weight = w.bytes+len(m.content), w.weight+m.weight
	w.opened = append(w.opened, m)
	w.lines = slices.Grow(w.lines, len(m.entries))
	for i := range m.entries {
		entry := &m.entries[i]
		l := line{Entry: entry, file: m, index: len(w.lines), outerBlocks: len(outer), isOptional: w.isOptional}
		if l.Blocks = w.blocksOf(this, entry.Blocks); slices.ContainsFunc(l.Blocks, w.isSkipped) {
			l.drop(l, "stands in a block that the program skips", "make the condition of that block true or move the line out of it")
			continue
		}
		if entry.Kind != scan.Include {
			l.scope, _, l.overrides = w.scopeOf(l.Blocks, l.Key)
			l.replaces, l.afterInclude = w.replaces(l), w.afterInclude
			w.lines, w.byKey[l.Key.ID] = append(w.lines, l), append(w.byKey[l.Key.ID], l)
			if keyword, _, hasWord := strings.Cut(l.Key.ID, " "); hasWord && m.view.Whole(*entry) != nil {
				w.byKey[namedKeys(keyword)] = append(w.byKey[namedKeys(keyword)], l)
			}
		}
		w.afterInclude = w.afterInclude && !l.Key.Include
		if w.rules.Includes != nil {
			w.include(l)
		}
		w.afterInclude = w.afterInclude || l.Key.Include
	}
	w.opened = w.opened[:len(w.opened)-1]
}

// replaces reports whether the next line undoes others.
func (w *walker) replaces(l line) bool {
	if w.rules.Replaces == nil || w.byKey[l.Key.ID] == nil {
		return false
	}
	for _, earlier := range slices.Backward(w.byKey[l.Key.ID]) {
		if w.afterInclude || !earlier.afterInclude {
			return w.rules.Replaces(l.entry(), w.afterInclude)
		}
	}
	return w.rules.Replaces(l.entry(), true)
}

func (w *walker) include(l line) {
	outer := l.Blocks
	if w.finder.Dialect.Rules.NeedsSection { // so each file starts anew
		outer = nil
	}
	switch included := w.finder.Included; {
	case w.finder.Disk != nil && w.rules.HasVariable != nil && w.rules.HasVariable(l.entry()):
		w.fail(fmt.Sprintf("what line %d of %s includes", l.Line, l.file.Path), errors.New("its path holds a variable; write the path out"))
	case w.finder.Disk != nil:
		for _, file := range w.filesIn(w.rules.Includes(l.entry(), l.file.Path, w.main)) {
			w.read(w.open(file), outer)
		}
	case included != nil:
		for _, pattern := range w.rules.Includes(l.entry(), "", "") {
			for _, file := range included(pattern) {
				if w.spend(file.Path) && w.members[file.Path] == nil {
					w.read(w.add(file), outer)
				}
			}
		}
	}
}
