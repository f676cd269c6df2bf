package xml

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// filler pastes escaped values into the template's own spelling, so that its references and CDATA stay.
type filler struct {
	elementRule
	format.Placeholders
}

func (v *view) Fill(placeholders format.Placeholders) ([]*tree.Node, error) {
	root, err := filler{elementRule{v}, placeholders}.element(v.doc.parts[0].data, nil)
	return []*tree.Node{root}, err
}

// element returns one with its values, or a list for as many repeats of it.
func (f filler) element(old *tree.Node, path tree.Path) (filled *tree.Node, err error) {
	filled = old
	for entry := range old.Entries() {
		value := entry.Value
		if isChild(entry.Key) {
			value, err = f.repeats(value, append(path, entry.Key))
		} else if entry.Key != textKey && f.In(value.Text) {
			value, err = f.attribute(value)
		}
		if err != nil {
			return nil, fault.Locate(err, path.With(entry.Key))
		}
		if value != entry.Value {
			filled = filled.Draft()
			filled.Set(entry.Key, value)
		}
	}
	held := textOf(old)
	if held == nil || !f.In(held.Text) {
		return short(filled), nil
	}
	if whole := f.Whole(trimSpace(held.Text)); whole != nil && !whole.IsScalar() {
		return f.withData(filled, whole, path)
	}
	raw, err := f.pasteInContent(withLF(held.Raw), held.Kind == tree.Expression)
	if err != nil {
		return nil, err
	}
	content, err := f.content(raw)
	if err != nil {
		return nil, err
	}
	return f.withContent(filled, content)
}

func (f filler) repeats(held *tree.Node, path tree.Path) (*tree.Node, error) {
	all, changed := tree.NewList(), false
	for _, old := range repeatsOf(held) {
		filled, err := f.element(old, path)
		if err != nil {
			return nil, err
		}
		all.Items, changed = append(all.Items, repeatsOf(filled)...), changed || filled != old
	}
	if !changed {
		return held, nil
	}
	return asHeld(all), nil
}

// withData gives an element the keys of a map, or repeats it for each item of a list. Its attributes stay.
func (f filler) withData(element, data *tree.Node, path tree.Path) (*tree.Node, error) {
	all := tree.NewList()
	for i, item := range repeatsOf(data) {
		built, err := f.build(item, path)
		if err != nil {
			return nil, err
		}
		m := long(element).CopyAs(nil)
		if i == 0 {
			m.Base = element.Origin()
		}
		m.Set(textKey, nil)
		for entry := range long(built).Entries() {
			m.Put(entry)
		}
		if m, err = fold(m); err != nil {
			return nil, err
		}
		all.Items = append(all.Items, m)
	}
	return asHeld(all), nil
}

func (f filler) attribute(old *tree.Node) (*tree.Node, error) {
	quote, body := old.Raw[:1], old.Raw[1:len(old.Raw)-1]
	raw, err := f.paste(body, func(value string) string { return f.doc.escape(value, quote+"\t\n") })
	if err != nil {
		return nil, err
	}
	return f.inQuotes(raw, quote)
}

// paste refuses a value that XML cannot hold.
func (f filler) paste(s string, spell func(string) string) (string, error) {
	var refusal error
	pasted, err := f.Paste(s, func(value string) string {
		if refusal == nil {
			refusal = f.doc.checkText(value)
		}
		return spell(value)
	})
	if err != nil {
		return "", err
	}
	return pasted, refusal
}

// pasteInContent leaves comments and instructions for [document.Spell].
func (f filler) pasteInContent(content string, hasTags bool) (string, error) {
	also := ""
	if hasTags { // a placeholder may stand in an attribute
		also = "\"'>\t\n"
	}
	var out strings.Builder
	for content != "" {
		length, err := sectionLength(content), error(nil)
		piece := content[:length]
		if length == 0 {
			length = nextSection(content)
			piece, err = f.paste(content[:length], func(value string) string { return f.doc.escape(value, also) })
			piece = strings.ReplaceAll(piece, cdataClose, "]]&gt;") // the template may supply a part of it
		} else if body, isCDATA := strings.CutPrefix(piece, cdataOpen); isCDATA && f.In(body) {
			body, err = f.paste(strings.TrimSuffix(body, cdataClose), func(value string) string { return value })
			piece = f.doc.cdata(body)
		}
		if err != nil {
			return "", err
		}
		out.WriteString(piece)
		content = content[length:]
	}
	return out.String(), nil
}

func nextSection(content string) (at int) {
	for at < len(content) && !strings.HasPrefix(content[at:], "<!") && !strings.HasPrefix(content[at:], "<?") {
		at++
	}
	return at
}

// Words returns only what [view.Fill] leaves: the names, and the parts that are neither elements nor comments.
func (d *document) Words() (words []format.Word) {
	add := func(span text.Span) {
		words = append(words, format.Word{Span: span, Text: withLF(d.source.Slice(span)), Role: format.Name})
	}
	var walk func(parent int)
	walk = func(parent int) {
		for i := range d.inside(parent) {
			p := &d.parts[i]
			if !p.isElement() {
				if !d.isComment(i) {
					add(p.Span)
				}
				continue
			}
			add(text.Span{Start: p.Start + 1, End: p.nameEnd})
			for a := range d.attributes(i) {
				add(a.name)
			}
			if walk(i); !p.closesItself() {
				add(text.Span{Start: p.content.End + 2, End: nameEnd(d.source, p.content.End+2)})
			}
		}
	}
	walk(0)
	return words
}

func (d *document) Spell(word format.Word, content string) (string, bool) {
	switch {
	case word.Role == format.Comment:
		return d.inComment(word.Span, content), true
	case isName(word.Text):
		return content, d.checkName(content) == nil
	}
	// Nothing can be escaped here, so a value must bring no mark.
	marks := func(s string) string {
		return strings.Map(func(r rune) rune {
			if strings.ContainsRune(`<>&"'%?[]`, r) || d.needsReference(r) {
				return r
			}
			return -1
		}, s)
	}
	return content, marks(content) == marks(word.Text) && strings.Count(content, "--") == strings.Count(word.Text, "--")
}

// inComment parts the characters that would end a comment or an instruction, with the text around the span too.
func (d *document) inComment(span text.Span, content string) string {
	const marks = "-?"
	content = strings.NewReplacer("--", "- - ", "?>", "? >").Replace(content)
	if d.encoding != "" {
		content = d.escape(content, "")
	}
	if strings.IndexByte(marks, d.source.At(span.Start-1)) >= 0 && (content == "" || strings.IndexByte("->", content[0]) >= 0) {
		content = " " + content
	}
	if strings.TrimRight(content, marks) != content {
		content += " "
	}
	return content
}
