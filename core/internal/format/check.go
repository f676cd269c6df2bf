package format

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// ApplyAndVerify returns the file edited to hold the wanted roots. It does not trust
// the editor: it applies the splices, parses the new text, and requires the wanted
// data there, with every other byte as it was.
func (f File) ApplyAndVerify(wanted []*tree.Node) (File, error) {
	first := slices.Clone(wanted)
	var movers []mover // one for each document that stays
	for i, root := range wanted {
		if root != nil {
			var move mover
			first[i], move = putOffMoves(root)
			movers = append(movers, move)
		}
	}
	result, err := f.apply(first)
	if err != nil || slices.Equal(first, wanted) {
		return result, err
	}
	second := result.Roots()
	for i, move := range movers {
		if move != nil {
			second[i] = move(second[i])
		}
	}
	return result.apply(second)
}

// apply makes one edit, and checks it.
func (f File) apply(wanted []*tree.Node) (File, error) {
	if slices.Equal(wanted, f.Roots()) {
		return f, nil
	}
	if linked, isLinked := f.Document.(Linked); isLinked {
		var err error
		if wanted, err = linked.Settle(wanted); err != nil {
			return File{}, err
		}
	}
	edited, splices, err := f.edited(wanted)
	if err != nil {
		return File{}, err
	}
	result := f
	if edited != f.Text {
		result, err = f.Format.Open(edited)
	}
	if err != nil || !slices.EqualFunc(result.Roots(), documents(wanted), tree.Equal) {
		return File{}, f.Format.Mismatch(f.Text, splices, err)
	}
	if err := newEdit(f, result, wanted, splices).verify(); err != nil {
		return File{}, cmp.Or(f.Format.blameOddity(f.Text, splices), err)
	}
	result.Budget = f.Budget
	return result, nil
}

// edit is a change to a file whose result holds the wanted data.
type edit struct {
	before, after  Document
	source, result text.Source
	// replaced and written are the places of the splices in those two.
	replaced, written text.Spans
	fates
}

func newEdit(before, after File, wanted []*tree.Node, splices []text.Splice) *edit {
	e := &edit{before: before.Document, after: after.Document, source: text.Source(before.Text), result: text.Source(after.Text)}
	e.replaced, e.written = text.Places(splices)
	e.fates = fates{old: before.Roots(), wanted: wanted, lists: map[[2]*tree.Node]pairing{}, unfolded: map[*tree.Node]*tree.Node{}}
	e.folded, _ = before.Document.(Folded)
	return e
}

// verify checks all that comparing the data cannot.
func (e *edit) verify() error {
	linesBefore, linesAfter := e.source.WholeLines(e.replaced), e.result.WholeLines(e.written)
	had, has := inertOn(e.before, linesBefore), inertOn(e.after, linesAfter)
	allowed := e.allowance(had, has)
	if err := e.verifyInert(had, has, text.Union(allowed.commentOut[must]), text.Union(allowed.commentOut[may])); err != nil {
		return err
	}
	for i, replaced := range e.replaced {
		if !e.isInPlace(replaced, e.written[i], allowed) {
			return e.bugAt(replaced.Start, "differ here, where no change was asked for")
		}
	}
	if err := e.verifyLineEnds(); err != nil {
		return err
	}
	if second, has := e.after.(Confirmed); has && !second.Confirm(e.written) {
		return bug("mean something else to another reader")
	}
	return nil
}

// verifyLineEnds refuses an LF or a CRLF in a file that has only other line ends.
func (e *edit) verifyLineEnds() error {
	source := string(e.source)
	hasCR := strings.Contains(source, "\r")
	hasLF := !hasCR || strings.Count(source, "\n") > strings.Count(source, "\r\n")
	for i, span := range e.written {
		for at := span.Start; at < span.End; at++ {
			isCRLF := e.result.At(at-1) == '\r'
			if e.result[at] == '\n' && (isCRLF && !hasCR || !isCRLF && !hasLF) {
				return e.bugAt(e.replaced[i].Start, "end a line here as the file does not")
			}
		}
	}
	return nil
}

func (e *edit) bugAt(offset int, outcome string) error {
	return fault.OnLine(e.source.Line(offset), "%s", bug(outcome))
}

// edited returns the text with the editor's splices in it.
func (f File) edited(wanted []*tree.Node) (result string, splices []text.Splice, err error) {
	const when = "once edited"
	seal := tree.Seal(wanted)
	err = f.Budget.Write(when, func() (made int, err error) {
		splices, err = f.Edit(wanted)
		for _, splice := range splices {
			made += len(splice.Text)
		}
		return made, err
	})
	if err != nil {
		return "", nil, err
	}
	result, valid := text.Apply(text.Source(f.Text), splices)
	switch {
	case !valid || tree.Seal(wanted) != seal:
		return "", nil, bug(wrongData)
	case len(result) > MaxSize: // it could not be edited again
		return "", nil, fault.At(nil, "%s, %s", when, budget.ErrTooLarge)
	}
	return result, splices, nil
}

// documents returns the roots that a text holds once the nil ones are gone.
func documents(wanted []*tree.Node) []*tree.Node {
	left := slices.DeleteFunc(slices.Clone(wanted), func(root *tree.Node) bool { return root == nil })
	if len(left) == 0 {
		return []*tree.Node{{}}
	}
	return left
}

const wrongData = "not hold the wanted data"

func bug(outcome string) error {
	return fault.At(nil, "the safety check found that the edited text would %s, so nothing was changed; "+
		"write this part of the file in a plainer form, and please report it as a bug", outcome)
}

// Mismatch explains splices into source whose result holds other data than was
// wanted, or else failed to parse with err.
func (f Format) Mismatch(source string, splices []text.Splice, err error) error {
	if err != nil && fault.From(err).Limit {
		return fault.At(nil, "in the result, %s", err)
	}
	return cmp.Or(f.blameOddity(source, splices), bug(wrongData))
}

// blameOddity returns the fault of an odd form beside an edit that failed the check, or nil if there is none.
func (f Format) blameOddity(source string, splices []text.Splice) error {
	replaced, _ := text.Places(splices)
	// These are the edited lines, and those up to the next line with text on each side.
	lines := text.Source(source).WholeLines(replaced)
	beside := text.Source(source).WholeLines(text.Source(source).WithSpace(lines))
	for _, oddity := range f.Oddities {
		for _, found := range regexp.MustCompile(oddity.Pattern).FindAllStringSubmatchIndex(source, -1) {
			if beside.Touch(text.Span{Start: found[2], End: found[1]}) {
				return fault.OnLine(text.Source(source).Line(found[2]),
					"the edit would not read back as wanted, and readers differ on what this line holds: %s", oddity.What)
			}
		}
	}
	return nil
}
