package family

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// vendorFolders belong to packages or to running programs, which would undo a change.
var vendorFolders = []string{"/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/share", "/lib", "/lib64", "/run", "/var/run"}

func isUnder(file string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(file, strings.TrimSuffix(folder, "/")+"/") })
}

// refusal returns why Inlay changes no line of a member, with the remedy, or "".
func (f *Family) refusal(m *member) string {
	// A copy of a main file elsewhere may still include the machine's own drop-ins, and must not change them.
	home := path.Dir(f.main)
	if f.main == "" || isUnder(f.main, "/etc") {
		home = "/etc"
	}
	switch {
	case m.isLast:
		return "the program writes that file itself, so undo the setting through the program, as with ALTER SYSTEM RESET"
	case len(f.scopesIn(m.readings, nil, statement.Key{})) > 1:
		return "that file is included in several blocks, and a change would hold for all, so change it yourself"
	case isUnder(m.realPath, vendorFolders...):
		return "that file is a package's or a running program's, so put the setting in a file that is read after it, or hide it by one of the same name under /etc"
	case !isUnder(m.realPath, cmp.Or(f.realPath(home), home)):
		return "that file is outside " + home + ", so change it yourself"
	}
	return ""
}

func (f *Family) realPath(file string) string {
	if f.finder.Disk == nil {
		return file
	}
	realPath, _ := f.finder.Disk.RealPath(file)
	return realPath
}

// Repair is one step towards a member that has no conflicts. It has either Wanted or Layers.
type Repair struct {
	File
	RealPath  string
	Includers []string
	// Parsed is the member as it is, and Wanted its data once some lines are commented out or have lost items.
	Parsed format.File
	Wanted *tree.Node
	Layers []*tree.Node
}

// Repairs returns the next step for each member that has a conflict, or an error if Inlay will not resolve one.
func Repairs(conflicts []Conflict) (repairs []*Repair, err error) {
	var members []*member
	byMember := map[*member][]Conflict{}
	for _, c := range conflicts {
		if c.doubt != "" {
			return nil, errors.New(c.Message())
		}
		if byMember[c.line.file] == nil {
			members = append(members, c.line.file)
		}
		byMember[c.line.file] = append(byMember[c.line.file], c)
	}
	for _, m := range members {
		repair, err := m.repair(byMember[m])
		if err != nil {
			return nil, CannotRepair(m.Path, err)
		}
		repairs = append(repairs, repair)
	}
	return repairs, nil
}

// CannotRepair is the error for a member whose edit fails.
func CannotRepair(file string, err error) error {
	return fmt.Errorf("cannot resolve the conflict in %s, so change it yourself: %w", file, fault.WithLine(err))
}

// repair returns the first that is needed of three steps: to comment lines out, to add items, and to take items out.
func (m *member) repair(conflicts []Conflict) (_ *Repair, err error) {
	repair := &Repair{File: File{m.Path, m.content}, RealPath: m.realPath, Includers: m.includers, Parsed: m.file}
	gone, shorter := map[*tree.Node]*tree.Node{}, map[*tree.Node]*tree.Node{}
	var failure error
	for _, c := range conflicts {
		switch {
		case c.needs == nil:
			gone[c.line.Value] = nil
		case c.needs.Remove == nil || m.view.Whole(c.line.entry()) != nil:
			repair.Layers = append(repair.Layers, layerFor(c.line, *c.needs))
		default:
			shorter[c.line.Value], err = m.view.WithoutItems(c.line.entry(), c.needs.Separator, c.needs.Remove)
			failure = cmp.Or(failure, err)
		}
	}
	switch {
	case len(gone) > 0:
		repair.Wanted, repair.Layers = m.view.WithLines(gone), nil
	case repair.Layers == nil:
		repair.Wanted = m.view.WithLines(shorter)
		return repair, failure
	}
	return repair, nil
}

// layerFor returns the layer that edits the items of the key of a line, in its own file.
func layerFor(l line, given format.Items) *tree.Node {
	layer := tree.NewMap(0)
	for name, items := range map[string][]*tree.Node{"$remove": given.Remove, "$merge": given.Assign, "$prepend": given.Prepend, "$append": given.Append} {
		if len(items) > 0 {
			layer.Set(name, tree.NewList(items...))
		}
	}
	if len(given.Assign) > 0 {
		layer.Set("$by", tree.NewString("="))
	}
	if len(given.Assign)+len(given.Append) > 0 {
		layer.Set("$before", cmp.Or(given.Before...))
		layer.Set("$after", cmp.Or(given.After...))
	}
	if given.Separator != l.Key.Separator {
		layer.Set("$separator", tree.NewString(given.Separator))
	}
	layer = tree.NewPair(l.Name, layer)
	for _, block := range slices.Backward(l.Blocks[l.outerBlocks:]) {
		layer = tree.NewPair(block.Name, layer)
	}
	return layer
}

// Contradicts returns an error if the line of a conflict is one that asks about the file at a real path want to stay.
func (c Conflict) Contradicts(realPath string, asks []*Ask) error {
	isAsked := func(ask *Ask) bool {
		return ask.Key.ID == c.line.Key.ID && c.line.isIn(ask) && (ask.Word == "" || ask.Word == c.line.word()) && c.undoes(ask)
	}
	if c.line.file.realPath != realPath || !slices.ContainsFunc(asks, isAsked) {
		return nil
	}
	return errors.New(c.problem() + ", and another item of the batch asks for that line; make the two agree")
}

// undoes reports whether resolving the conflict would undo an ask about its line.
func (c Conflict) undoes(ask *Ask) bool {
	if ask.isWhole {
		return true
	}
	for _, theirs := range ask.directives {
		added, removed := statement.TextsOf(theirs.Added()), statement.TextsOf(theirs.Remove)
		if c.needs == nil && slices.ContainsFunc(c.line.items(theirs.Separator, &statement.Given{Items: theirs.All()}), among(added)) {
			return true
		}
		if c.needs != nil && (slices.ContainsFunc(c.needs.Remove, among(added)) || slices.ContainsFunc(c.needs.Added(), among(removed))) {
			return true
		}
	}
	return false
}

func among(texts map[string]bool) func(*tree.Node) bool {
	return func(item *tree.Node) bool { return texts[item.Text] }
}

// Emptied returns the refusal of an asked key that had lines in an earlier state of the family, and must keep one.
func (f *Family) Emptied(before *Family, asks []*Ask) error {
	for _, ask := range asks {
		if ask.Key.IfEmptied != nil && len(f.rivalsOf(ask).lines) == 0 && len(before.rivalsOf(ask).lines) > 0 {
			return fmt.Errorf("%s: %w", ask.Path, ask.Key.IfEmptied)
		}
	}
	return nil
}
