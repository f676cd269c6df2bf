package statement

import (
	"strings"
	"sync"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// editor turns the difference between a document's data and the wanted data into splices.
type editor struct {
	*text.Editor
	doc *document
	// sections adds and removes the blocks that blank lines set apart.
	sections text.Sections
	// usual is the layout of the file as a whole, and model the setting that shows it, if any does.
	usual layout
	model *scan.Statement
	mark  func() string
	// open holds the settings that would take in a line put at each offset.
	open map[int]*scan.Statement
	// movedClosers holds the blocks whose closers have moved down.
	movedClosers map[*piece]bool
	retired      tree.Retired
	err          error
}

func (d *document) newEditor() *editor {
	e := &editor{Editor: text.NewEditor(d.source), doc: d, mark: sync.OnceValue(d.usualMark), open: map[int]*scan.Statement{}, movedClosers: map[*piece]bool{}}
	e.learnLayout()
	for s := range d.all {
		if s.Open {
			e.open[e.NextLine(s.End)] = s.Statement
		}
	}
	return e
}

// usualMark returns what makes a comment of a line: the grammar's, or else the mark that the file uses most.
func (d *document) usualMark() string {
	if d.Mark != "" {
		return d.Mark
	}
	var counts [256]int
	usual := d.Marks[0]
	for s := range d.all {
		if mark := d.source.At(s.Start); s.Kind == scan.Comment && strings.IndexByte(d.Marks, mark) >= 0 {
			counts[mark]++
			if counts[mark] > counts[usual] {
				usual = mark
			}
		}
	}
	return string(usual)
}

func (d *document) Edit(wanted []*tree.Node) ([]text.Splice, error) {
	e := d.newEditor()
	e.Unended = e.Unended && !d.Rules.NeedsLastNewline
	e.retired = wanted[0].Retired()
	e.editScope(d.root, wanted[0])
	for p := range e.movedClosers {
		e.Insert(p.end, e.Indent(p.header.Start))
	}
	e.sections.Apply(e.Editor)
	return e.Done(), e.err
}

// editScope makes a scope hold want, and so each scope inside it.
func (e *editor) editScope(s *scope, want *tree.Node) {
	switch {
	case want == s.data:
	case s.parent != nil && s.pieces[0].isRow():
		e.editRow(s, want)
	default:
		keys, blocks := keysAndBlocks(s.data, func(old tree.Entry) bool { return want.Get(old.Key) != old.Value })
		e.editSettings(s, keys, want)
		for _, old := range blocks {
			id, _ := blockID(old.Key)
			e.editRepeats(s.repeats(id), old.Value.Items, linesOf(want.Get(old.Key)), want.Note(old.Key).CommentOut)
		}
		e.addEntries(s, want)
	}
}

// keysAndBlocks returns the entries of a scope's data that pass the test.
func keysAndBlocks(data *tree.Node, test func(tree.Entry) bool) (keys, blocks []tree.Entry) {
	for entry := range data.Entries() {
		switch {
		case !test(entry):
		case holdsBlocks(entry):
			blocks = append(blocks, entry)
		default:
			keys = append(keys, entry)
		}
	}
	return keys, blocks
}

// fail notes the first fault, at a name below a path.
func (e *editor) fail(err error, path tree.Path, name any) {
	if err != nil && e.err == nil {
		e.err = fault.Locate(err, path.With(name))
	}
}

// insert adds whole lines to a piece. Where its closer shares a line with the place, they join that line,
// unless the block is empty or only a line's end could end them. Then the closer moves down.
func (e *editor) insert(p *piece, at int, lines string) {
	if !p.isClosed() || at <= p.end {
		e.Insert(at, lines)
		return
	}
	end := e.BackBlanks(p.end)
	if end > p.header.End && e.doc.Terminator != "" {
		for line := range strings.Lines(lines) {
			e.Insert(end, " "+strings.TrimSpace(line))
		}
		return
	}
	if !e.movedClosers[p] {
		e.movedClosers[p] = true
		e.Replace(text.Span{Start: end, End: p.end}, "\n")
	}
	e.Insert(p.end, lines)
}

// below returns the start of the line after an offset in a piece, and after whatever starts beside it.
func (e *editor) below(p *piece, offset int) int {
	at, own := e.NextLine(offset), p.own()
	for i := max(p.indexAt(offset-1), 0); i < len(own) && own[i].Start < at; i++ {
		if end := own[i].Whole().End; end >= at {
			at = e.NextLine(end)
		}
	}
	return at
}

// remove takes a statement's lines, or only its own text where it shares them. With asComment, it leaves them as comments.
func (e *editor) remove(s *scan.Statement, asComment bool) error {
	e.close(s)
	span, marks := s.Whole(), e.doc.Marks
	next, hasOwnLines := e.SkipBlanks(span.End), e.hasOwnLines(s)
	switch {
	case s.Inseparable:
		return fault.OnLine(e.Line(span.Start), "the key shares one statement with others; give each a line of its own first")
	case asComment && !hasOwnLines:
		return fault.OnLine(e.Line(span.Start), "a comment would hide the rest of this line too; give the entry a line of its own first")
	case asComment:
		e.commentOut(e.Lines(span))
	case hasOwnLines:
		e.Delete(e.Lines(span))
	case e.EndsLine(next):
		e.Delete(text.Span{Start: e.BackBlanks(span.Start), End: next})
	case e.At(next) == ';' && !e.IsComment(next, marks):
		e.Delete(text.Span{Start: span.Start, End: e.SkipBlanks(next + 1)})
	default:
		e.Delete(text.Span{Start: span.Start, End: next})
	}
	return nil
}

// commentOut puts a mark before the text of each line that is no comment yet.
func (e *editor) commentOut(lines text.Span) {
	for at := lines.Start; at < lines.End; at = e.NextLine(at) {
		if !e.EndsLine(at) && !e.IsComment(at, e.doc.Marks) {
			e.Insert(e.SkipBlanks(at), e.mark())
		}
	}
}

// close notes that a setting is rewritten or gone, and so takes in no line.
func (e *editor) close(s *scan.Statement) {
	if s.Open {
		delete(e.open, e.NextLine(s.End))
	}
}
