package format

import (
	"regexp"
	"slices"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// ApplyAndVerify returns the file edited to hold the wanted roots. It does not trust
// the editor: it applies the splices, parses the new text, and requires the
// wanted data, the comments and includes, and the second reader's consent.
func (f File) ApplyAndVerify(wanted []*tree.Node) (File, error) {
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
	if err != nil || !slices.EqualFunc(result.Roots(), documents(wanted), new(tree.Comparer).Equal) {
		return File{}, f.Format.Mismatch(f.Text, splices, err)
	}
	replaced, written := text.Places(splices)
	if lost, isLost := f.lostInert(result, wanted, replaced, written); isLost {
		return File{}, fault.OnLine(text.Source(f.Text).Line(lost.Start), "%s", bug("lose this comment or include"))
	}
	if second, has := result.Document.(Confirmed); has && !second.Confirm(written) {
		return File{}, bug("mean something else to another reader")
	}
	result.Budget = f.Budget
	return result, nil
}

// edited returns the text with the editor's splices in it.
func (f File) edited(wanted []*tree.Node) (result string, splices []text.Splice, err error) {
	// A larger result could not be edited again.
	tooLarge := fault.At(nil, "once edited, %s", ErrTooLarge)
	seal := tree.Seal(wanted)
	if !text.Bounded(func() { splices, err = f.Edit(wanted) }) {
		return "", nil, tooLarge
	}
	if err != nil {
		return "", nil, err
	}
	for _, splice := range splices {
		if err := f.Budget.Spend(len(splice.Text)); err != nil {
			return "", nil, err
		}
	}
	result, valid := text.Apply(text.Source(f.Text), splices)
	switch {
	case !valid || tree.Seal(wanted) != seal:
		return "", nil, bug(wrongData)
	case len(result) > MaxSize:
		return "", nil, tooLarge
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
// wanted, or else failed to parse with err. It blames the text only for an odd
// form beside the edit.
func (f Format) Mismatch(source string, splices []text.Splice, err error) error {
	if err != nil && fault.From(err).Limit {
		return fault.At(nil, "in the result, %s", err)
	}
	replaced, _ := text.Places(splices)
	beside := neighbours(text.Source(source), replaced)
	for _, oddity := range f.Oddities {
		for _, found := range regexp.MustCompile(oddity.Pattern).FindAllStringSubmatchIndex(source, -1) {
			if beside.Touch(text.Span{Start: found[2], End: found[1]}) {
				return fault.OnLine(text.Source(source).Line(found[2]),
					"the edit would not read back as wanted, and readers differ on what this line holds: %s", oddity.What)
			}
		}
	}
	return bug(wrongData)
}

// neighbours returns the lines of the spans, and those up to the next line with text on each side.
func neighbours(source text.Source, spans text.Spans) text.Spans {
	isSpace := func(at int) bool { return text.IsBlank(source.At(at)) || text.IsBreak(source.At(at)) }
	lines, reached := source.WholeLines(spans), 0
	for i := range lines {
		start, end := lines[i].Start, max(lines[i].End, reached)
		for start > reached && isSpace(start-1) {
			start--
		}
		for isSpace(end) {
			end++
		}
		lines[i], reached = text.Span{Start: start, End: end}, end
	}
	return source.WholeLines(lines)
}
