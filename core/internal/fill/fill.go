// Package fill puts values in the places of a template's {{ placeholders }}.
//
// Each placeholder becomes a token, so that the template parses. Values then go
// into the tree and are written as overrides are. What the tree does not show,
// such as keys and comments, is filled word by word. Both passes are checked.
package fill

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Template is a document with placeholders.
type Template struct {
	Format format.Format
	Text   string
	// Start and End replace the braces, if they are set.
	Start, End string
	Options    format.Options
}

// filler is the [format.Placeholders] of one template.
type filler struct {
	Template
	*tokens
}

// Fill returns the template with the values of vars in it.
func (t Template) Fill(vars *tree.Node) (format.File, error) {
	found, err := t.find(vars)
	if err != nil {
		return format.File{}, err
	}
	for i := range found {
		if found[i].value.IsScalar() { // a list is still refused inside text
			found[i].value = t.adapt(found[i].value)
		}
	}
	if err := checkSize(found); err != nil {
		return format.File{}, err
	}
	source, tokens := tokenize(t.Text, found, vars)
	file, err := t.Format.Open(source)
	if err != nil || len(found) == 0 {
		return file, err
	}
	f := filler{t, tokens}
	if file, err = f.shapeRows(file); err == nil {
		file, err = f.fillValues(file)
	}
	if err == nil {
		err = t.Options.Budget.Write(onceFilled, func() (_ int, err error) {
			file, err = f.fillWords(file)
			return 0, err // a template is filled once, and the result is the request's document
		})
	}
	if err != nil {
		return file, f.untokenize(fault.From(err))
	}
	return file, nil
}

func (t Template) adapt(value *tree.Node) *tree.Node {
	if t.Format.Placeholder == nil {
		return value
	}
	return t.Format.Placeholder(value)
}

const onceFilled = "with its placeholders filled"

// checkSize keeps many uses of a large value from filling the memory.
func checkSize(found []placeholder) error {
	size := 0
	for _, p := range found {
		p.value.Find(func(n *tree.Node) bool {
			size += len(n.Text) + 1
			for entry := range n.Entries() {
				size += len(entry.Key)
			}
			return false
		})
		if size > format.MaxSize {
			return fault.At(nil, "%s, %s", onceFilled, budget.ErrTooLarge)
		}
	}
	return nil
}

// untokenize gives an error's path the keys that the template has.
func (f *filler) untokenize(err *fault.Error) error {
	for i, step := range err.Path {
		if key, isKey := step.(string); isKey {
			err.Path[i] = f.replace(key, func(_ text.Span, p *placeholder) string { return "{{ " + p.reference + " }}" })
		}
	}
	return err
}

func (f *filler) fillValues(file format.File) (format.File, error) {
	roots, err := f.Format.View(file.Document, f.Options).Fill(f)
	if err != nil {
		return file, err
	}
	return file.ApplyAndVerify(roots)
}

func (f *filler) In(s string) bool { return strings.Contains(s, f.prefix) }

func (f *filler) Whole(s string) *tree.Node {
	if p := f.whole(s); p != nil {
		return f.adapt(p.value)
	}
	return nil
}

func (f *filler) Refuse(s, problem string) error {
	p := f.whole(s)
	return fault.OnLine(f.lineOf(p), "%s %s", p.reference, problem)
}

// Paste takes a value's own last newline, at the end of a line, for that line's end.
func (f *filler) Paste(s string, spell func(string) string) (string, error) {
	if err := f.checkScalars(s); err != nil {
		return "", err
	}
	return f.replace(s, func(at text.Span, p *placeholder) string {
		if text.Source(s).At(at.End) == '\n' {
			return spell(strings.TrimSuffix(p.value.Text, "\n"))
		}
		return spell(p.value.Text)
	}), nil
}

func (f *filler) Scalar(n *tree.Node, path tree.Path) (*tree.Node, error) {
	if !f.In(n.Text) {
		return n, nil
	}
	whole := f.whole(n.Text)
	if whole != nil && (n.Style == tree.Bare || n.Style == tree.Quoted && !whole.value.IsScalar()) {
		return whole.value, nil
	}
	if n.Style != tree.Bare && f.canPaste(n.Text) {
		return n, nil
	}
	if err := f.checkScalars(n.Text); err != nil {
		return nil, fault.Locate(err, path)
	}
	return &tree.Node{Kind: tree.String, Style: n.Style, Text: f.fillText(n.Text, n.Style)}, nil
}

// checkScalars refuses a list or a map as part of a text.
func (f *filler) checkScalars(s string) error {
	for _, p := range f.in(s) {
		if !p.value.IsScalar() {
			return fault.OnLine(f.lineOf(p), "%s is a list or a map, which cannot be part of a text; make it the whole value, or join it first", p.reference)
		}
	}
	return nil
}

func (f *filler) lineOf(p *placeholder) int { return text.Source(f.Text).Line(p.Start) }

// fillText returns s with its values as text. At the end of a block's line, a
// value's own last newline is that line's end.
func (f *filler) fillText(s string, style tree.Style) string {
	return f.replace(s, func(at text.Span, p *placeholder) string {
		if style >= tree.Block && text.Source(s).At(at.End) == '\n' || style == tree.Stripped && at.End == len(s) {
			return strings.TrimSuffix(p.value.Text, "\n")
		}
		return p.value.Text
	})
}

// canPaste reports whether each value in s means the same in any quotes or
// block. Pasting those keeps the template's escapes and folded lines.
func (f *filler) canPaste(s string) bool {
	for _, p := range f.in(s) {
		value := p.value.Text
		if value == "" || value != strings.TrimSpace(value) || strings.ContainsAny(value, `"'\`) || !format.AllPrintable(value, "") ||
			strings.HasPrefix(value, "---") || strings.HasPrefix(value, "...") {
			return false
		}
	}
	return true
}
