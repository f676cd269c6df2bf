package keyvalue

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
)

// rules is a document's [format.KeyRules].
type rules struct {
	doc     *document
	options format.KeyOptions
}

func newRules(parsed format.Document, options format.KeyOptions) format.KeyRules {
	doc, _ := parsed.(*document)
	return &rules{doc, options}
}

func (r *rules) Top() string    { return r.doc.Top }
func (r *rules) TakesRaw() bool { return r.doc.takesRaw() }

func (r *rules) Section(name string) format.Section {
	s := r.doc.section(name)
	return format.Section{ID: s.ID, Repeats: s.Repeats}
}

func (r *rules) Key(section, name string) format.Setting {
	return &setting{rules: r, key: r.doc.Key(section, name), name: name}
}

func (r *rules) Unreadable(fatal bool) int {
	d := r.doc
	for i := range d.lines {
		if d.lines[i].Kind == Fatal || !fatal && d.isUnreadable(i) {
			return d.source.Line(d.lines[i].Start)
		}
	}
	return 0
}

// isUnreadable reports whether the program skips, refuses or stops at the line with this index.
func (d *document) isUnreadable(index int) bool {
	line := &d.lines[index]
	if line.Kind == Entry && d.Key(d.partOf(index).section.ID, d.nameOf(line)).isMalformed(d.values[index]) {
		return true
	}
	return line.Kind >= Unreadable || d.stopsAt(line)
}

func (r *rules) CheckLayer() error {
	if isPath(strings.TrimSpace(string(r.doc.source)), r.doc.Marks) {
		return errors.New("the text is only a file's name; a layer is the text itself, so read the file and give that")
	}
	if line := r.doc.firstOf(Include); line != nil && r.TakesRaw() {
		return fault.OnLine(r.doc.source.Line(line.Start), "this line is no setting in %s, so a layer cannot carry it; correct or remove it", r.doc.Name)
	}
	return nil
}

// isPath reports whether a whole text is the name of a file, rather than a bare key.
func isPath(s, marks string) bool {
	if s == "" || strings.ContainsAny(s, "=\r\n") || strings.ContainsAny(s[:1], marks+"[!") {
		return false
	}
	first := strings.Fields(s)[0]
	if strings.Contains(first, ":") && !strings.HasPrefix(first[1:], `:\`) {
		return false
	}
	extensions := []string{".conf", ".cfg", ".cnf", ".ini", ".j2", ".env", ".properties", ".service", ".tftpl"}
	return strings.ContainsAny(first, `/\`) || first == s && slices.Contains(extensions, path.Ext(s))
}
