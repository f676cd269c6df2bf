package statement

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Review looks at what the layers did to a document, for a dialect's checks.
type Review struct {
	view *View
	doc  *document
	// wanted is the root that the layers led to.
	wanted   *tree.Node
	warnings []format.Warning

	// strays holds a statement that seems to set each key and is no setting, by block and key.
	strays map[[2]string]scan.Statement
	// hides holds what [WarnOfHiddenLines] found for a key in a block, by its first line.
	hides map[*tree.Node]bool
	// These are made on demand.
	blockNames map[string]*scope
	lookalikes map[lookalikeIn]map[string]site
	lineStarts []int
	blocks     []string
	includes   func() bool
	stop       func() *scan.Statement
}

func (v *View) Review(root *tree.Node) ([]format.Warning, error) {
	if len(v.edits) == 0 && !v.hasRowEdits {
		return nil, nil
	}
	r := &Review{view: v, doc: v.doc, wanted: root, warnings: v.warnings, hides: map[*tree.Node]bool{}, lookalikes: map[lookalikeIn]map[string]site{}}
	if err := v.doc.refuseFatal(); err != nil {
		return nil, fault.Locate(err, v.edits[0].Path)
	}
	r.includes = sync.OnceValue(func() bool {
		_, found := v.doc.first(func(s site) bool { return s.Kind == scan.Include || s.Kind == scan.Setting && v.doc.keyOf(s).Include })
		return found
	})
	r.stop = sync.OnceValue(r.findStop)
	if err := r.reviewBlocks(); err != nil {
		return nil, err
	}
	r.addResets()
	r.findStrays()
	checks := slices.Concat([]func(*Review, Edit) error{checkStrays}, v.doc.Rules.Checks, []func(*Review, Edit) error{refuseEmptied, refuseSecondLine, warnOfWords, warnOfDecimalMode, warnOfDroppedName, warnOfLostDefault})
	for _, edit := range v.edits {
		for _, check := range checks {
			if err := check(r, edit); err != nil {
				return nil, fault.Locate(err, edit.Path)
			}
		}
	}
	r.warnOfRevivedLine()
	r.warnOfCR()
	return r.warnings, nil
}

func (r *Review) findStrays() {
	r.strays = map[[2]string]scan.Statement{}
	for _, s := range r.doc.dataless {
		if s.Kind == scan.Include {
			continue
		}
		named := []scan.Statement{*s.Statement}
		if s.Body != nil {
			named = s.Body.Statements
		}
		block := s.piece.scope.ID
		for _, stray := range slices.Backward(named) {
			if stray.Name.End > stray.Name.Start {
				r.strays[[2]string{block, r.doc.Key(block, r.doc.source.Slice(stray.Name)).ID}] = stray
			}
		}
	}
}

// checkStrays refuses an edit that depends on a line which cannot be read.
func checkStrays(r *Review, edit Edit) error {
	switch stray, found := r.strays[[2]string{edit.Block, edit.Key.ID}]; {
	case !found:
	case stray.Kind == scan.Code:
		r.Warn(edit, "the code on line %d also assigns this key, and may have the last word; change that line too if it should not", r.LineAt(stray.Name.Start))
	default:
		return fault.MaybeOtherType(r.LineAt(stray.Name.Start), "this line names the key, but is not a setting as %s spells one; correct or remove it", r.doc.Name)
	}
	return nil
}

// Warn adds a warning about a key.
func (r *Review) Warn(edit Edit, message string, args ...any) {
	r.warnOfFile(edit.Path.String() + ": " + fmt.Sprintf(message, args...))
}

// warnOfFile adds a warning about the whole file.
func (r *Review) warnOfFile(message string) {
	r.warnings = append(r.warnings, format.Warning{Text: message})
}

// Advise is Warn for what a correct request may do too.
func (r *Review) Advise(edit Edit, message string, args ...any) {
	r.Warn(edit, message, args...)
	r.warnings[len(r.warnings)-1].Advisory = true
}

// Source returns the text as it was before the edits.
func (r *Review) Source() text.Source { return r.doc.source }

// Newline returns how the source's first line ends.
func (r *Review) Newline() string {
	return r.doc.source.Slice(text.Span{Start: r.doc.source.LineEnd(0), End: r.doc.source.NextLine(0)})
}

// Lines returns those that a key has after the edits, at the top or in the first repeat of a block there.
func (r *Review) Lines(block, key string) []*tree.Node {
	if block == "" {
		return linesOf(r.wanted.Get(key))
	}
	if repeats := r.wanted.Get(blockKey(block)); repeats != nil {
		return linesOf(repeats.Items[0].Get(key))
	}
	return nil
}

// Beside returns the lines that another key has in the block of an edit, before all layers and after.
func (r *Review) Beside(edit Edit, key string) (old, now []*tree.Node) {
	return linesOf(edit.setting.holder.Origin().Get(key)), linesOf(edit.setting.holder.Get(key))
}

// Blocks returns "" for the top and the IDs of the blocks there after the edits, or none if they are more than a limit.
func (r *Review) Blocks(limit int) []string {
	if r.blocks == nil {
		r.blocks = []string{""}
		for entry := range r.wanted.Entries() {
			if id, isBlock := blockID(entry.Key); isBlock {
				r.blocks = append(r.blocks, id)
			}
		}
	}
	if len(r.blocks) > limit+1 {
		return nil
	}
	return r.blocks
}

// BlockLine returns the line of the first header of a block at the top, or 0 if the source has none.
func (r *Review) BlockLine(id string) int {
	if s := r.doc.root.last[id]; s != nil && s.pieces[0].header != nil {
		return r.LineAt(s.pieces[0].header.Start)
	}
	return 0
}

// Setting returns the statement that a line was read from, or nil for a new one.
func (r *Review) Setting(line *tree.Node) *scan.Statement { return r.doc.siteOf(line).Statement }

// LineAt returns the number of the line that holds an offset.
func (r *Review) LineAt(offset int) int {
	if r.lineStarts == nil {
		for at := 0; at < len(r.doc.source); at = r.doc.source.NextLine(at) {
			r.lineStarts = append(r.lineStarts, at)
		}
	}
	return sort.SearchInts(r.lineStarts, offset+1)
}

// HasLabel reports whether the document has a label with this name.
func (r *Review) HasLabel(name string) bool {
	_, found := r.view.placesIn("").ends[strings.ToLower(name)]
	return found
}

// Place returns the offset of the line that counts for an edited key, or where that will be.
func (r *Review) Place(edit Edit) int {
	if len(edit.Old) > 0 {
		if s := r.Setting(edit.Old[edit.Key.Repeats.InForce(len(edit.Old))]); s != nil {
			return s.Start
		}
	}
	p := r.view.placesIn(edit.Block)
	if p == nil {
		return len(r.doc.source)
	}
	if at, found := p.find(edit.Key.ID, edit.Label, false); found {
		return at.offset
	}
	return p.newLabel()
}

// Neighbour returns the setting whose layout a new key copies, or nil.
func (r *Review) Neighbour(edit Edit) *scan.Statement {
	if p := r.view.placesIn(edit.Block); p != nil && len(p.settings) > 0 {
		return p.neighbour(r.Place(edit)).Statement
	}
	return r.view.placesIn("").model
}
