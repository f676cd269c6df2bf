package family

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Source is a line that counts.
type Source struct {
	// Path is that of its key in the data.
	Path tree.Path
	File string
	Line int
}

// Effective is what the program reads from the whole family.
type Effective struct {
	Data *tree.Node
	// Root holds the same, in the form that the rules hold it in.
	Root    *tree.Node
	Sources []Source
	// origins holds the line that each scalar of the data came from.
	origins map[*tree.Node]Source
}

// Effective returns the data of the lines that count. The audit may be nil.
func (f *Family) Effective(audit *format.Audit) Effective {
	gathered, behind := f.own.view.Gather(), map[*tree.Node][]line{}
	expanded := f.expand()
	for _, lines := range f.keys() {
		first := lines[0]
		rule := f.ruleOf(first.Block(), first.Key)
		counted, entry := f.counted(lines, rule), first.entry()
		_, entry.Blocks, _ = f.scopeOf(first.Blocks, first.Key)
		if f.rules.Spelling != nil {
			entry.Name = cmp.Or(f.rules.Spelling(rule.ID), entry.Name)
		}
		if ids := f.operators(rule.ID); ids != nil {
			entry.Name, entry.Key.ID = ids[sets], ids[sets]
			entry.Value, counted = f.asOneLine(rule)
			behind[entry.Value] = counted
			gathered.Add(entry, true)
			continue
		}
		if rule.Repeats.HasOneValue() {
			last := counted[len(counted)-1]
			entry.Value = cmp.Or(expanded[last.index], last.Value)
			behind[entry.Value] = counted
			gathered.Add(entry, rule.IsList)
			continue
		}
		for _, l := range counted {
			entry.Value, behind[l.Value] = l.Value, []line{l}
			if rule.Repeats == statement.Unknown || l.Key.Reset == nil && rule.Reset == nil || !statement.IsEmpty(l.Value) {
				gathered.Add(entry, rule.Repeats == statement.AddsUp)
			}
		}
	}
	e := Effective{Root: gathered.Root(), origins: map[*tree.Node]Source{}}
	e.Data = gathered.Data(audit, func(path tree.Path, value *tree.Node, read []*tree.Node) {
		for _, l := range behind[value] {
			e.Sources = append(e.Sources, Source{path, f.pathOf(l.file), l.Line})
			for _, scalar := range read {
				e.origins[scalar] = e.Sources[len(e.Sources)-1]
			}
		}
	})
	return e
}

// Uncertain returns an error if code may have the last word on a key, so that the data could be wrong.
func (f *Family) Uncertain() error {
	for _, l := range f.lines {
		if lines := f.byKey[l.Key.ID]; l.Kind == scan.Code && l.index == lines[len(lines)-1].index {
			return fmt.Errorf("%s, line %d, has code that may set %s, and Inlay runs no code; check that value yourself", f.pathOf(l.file), l.Line, tree.Path{l.Name})
		}
	}
	return nil
}

// keys returns the settings of each key in each scope, in the order in which the keys are first read.
func (f *Family) keys() (all [][]line) {
	type key struct {
		scope, id string
		apart     *statement.Header
	}
	places := map[key]int{}
	for _, l := range f.lines {
		k := key{scope: l.scope, id: l.Key.ID}
		if ids := f.operators(k.id); ids != nil {
			k.id = ids[sets]
		}
		for _, block := range l.Blocks {
			if block.Repeats != statement.Joined {
				k.apart = block
			}
		}
		if _, seen := places[k]; !seen && l.Value != nil {
			places[k], all = len(all), append(all, nil)
		}
		if l.Value != nil {
			all[places[k]] = append(all[places[k]], l)
		}
	}
	if f.finder.Dialect.Rules.Table != nil { // where the row that counts is taken whole, and in its place, since rows may overlap
		for i, lines := range all {
			all[i] = f.counted(lines, lines[0].Key)
		}
		slices.SortStableFunc(all, func(a, b []line) int { return a[0].index - b[0].index })
	}
	return all
}

// expand returns what each expression comes to, by its line's index, where the family's own keys are all that it needs.
func (f *Family) expand() map[int]*tree.Node {
	expanded, values, room := map[int]*tree.Node{}, map[string]*tree.Node{}, maxBytes
	for _, l := range f.lines {
		value := l.Value // nil for code, after which the key's value is not known
		if f.rules.Expand != nil && value.Is(tree.Expression) {
			text, known := f.rules.Expand(value.Raw, func(name string) (string, bool) {
				held, isSet := values[name]
				if !held.Is(tree.String) {
					return "", !isSet && name == l.Key.ID
				}
				room -= len(held.Text) // each line may double a value
				return held.Text, room > 0
			})
			if known {
				value = tree.NewString(text)
				expanded[l.index] = value
			}
		}
		values[l.Key.ID] = value
	}
	return expanded
}

// Origin returns the line that the value at a path came from, or that of a list's first item. It has no File if there is none.
func (e Effective) Origin(path tree.Path) Source {
	at := e.Data
	for _, step := range path {
		if key, isKey := step.(string); isKey {
			at = at.Get(key)
		} else if index, isIndex := step.(int); isIndex {
			at = at.Items[index]
		}
	}
	for at.Kind == tree.List && len(at.Items) > 0 {
		at = at.Items[0]
	}
	return e.origins[at]
}
