package statement

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// nameError names the first thing in a name that keeps it from reading back.
func (d *document) nameError(name string) error {
	remedy := "use only the characters that its program takes in a name"
	switch {
	case name == "":
		remedy = "it is empty"
	case name != strings.TrimSpace(name):
		remedy = "leave out the spaces or line breaks around it"
	case !FitsLine(name) || strings.HasPrefix(name, "\uFEFF"):
		remedy = "leave out its line break or control character"
	case strings.Contains(d.Marks, name[:1]):
		remedy = "its first character would start a comment"
	default:
		remedy = cmp.Or(d.oddCharacter(name), remedy)
	}
	return errors.New("this name would not read back as itself from this kind of file; " + remedy)
}

func (d *document) oddCharacter(name string) string {
	for _, c := range []string{"=", ":", "]", "[", "#", ";", `"`, "'", " ", "\t"} {
		at := strings.Index(name, c)
		if at >= 0 && !d.scansBack(spelt{name: name[:at+1] + "a", delimiter: d.Layout.Delimiter, value: "1"}, "") {
			return fmt.Sprintf("leave out the %q", c)
		}
	}
	return ""
}

// FitsLine reports whether s stays whole on one line, for every reader. Python takes \x1f for a space.
func FitsLine(s string) bool {
	return s == strings.TrimSpace(s) && !strings.ContainsAny(s, "\x00\n\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029") && s == strings.Trim(s, "\x1f")
}

// spelt is a key and its value, as they are to be written.
type spelt struct {
	name, delimiter, value string
	bare                   bool
}

// indentsLines reports whether the later lines of a value are indented, rather than written as they are.
func (d *document) indentsLines() bool { return d.Deeper || d.Continues != nil }

// afterName returns a setting from its name's end to its value's, with this indentation before each later line.
func (d *document) afterName(s spelt, indent string) string {
	if s.bare {
		return ""
	}
	if s.name == "" {
		s.delimiter = ""
	}
	if s.value == "" || s.value[0] == '\n' {
		s.delimiter = strings.TrimRight(s.delimiter, " \t")
	}
	if d.indentsLines() {
		s.value = strings.ReplaceAll(s.value, "\n", "\n"+indent)
	}
	return s.delimiter + s.value
}

// scanOne returns the statement that a text is, or nil if it is none or several.
func (d *document) scanOne(source text.Source) *scan.Statement {
	found, err := d.Grammar.Scan(source)
	// The comments between a statement's words come after it.
	if err != nil || len(found) == 0 || found[len(found)-1].Start >= max(found[0].End, found[0].Start+1) {
		return nil
	}
	return &found[0]
}

// scansBack reports whether a setting, with this text after it, scans as itself and nothing else.
func (d *document) scansBack(s spelt, tail string) bool {
	source := text.Source(s.name + d.afterName(s, " ") + d.Terminator + tail + "\n")
	found := d.scanOne(source)
	return found != nil && found.Kind == scan.Setting && !found.Open && found.Start == 0 && found.End+len(tail)+1 == len(source) &&
		source.Slice(found.Name) == s.name && found.IsBare() == s.bare && spellingOf(source, found) == s.value
}

func (d *document) spellName(name string) (_ string, err error) {
	if name != "" && name == d.Rules.Unnamed {
		return "", nil
	}
	if names := d.Rules.Keys.Names; names != nil {
		name, err = names.spell(name, "")
	}
	if err != nil || name == "" || !FitsLine(name) || strings.HasPrefix(name, "\uFEFF") || !d.scansAsName(name) {
		return "", d.nameError(name)
	}
	return name, nil
}

// scansAsName tries a plain value after a name, unless it is a keyword that takes none.
func (d *document) scansAsName(name string) bool {
	if d.scansBack(spelt{name: name, delimiter: d.Layout.Delimiter, value: "1"}, "") {
		return true
	}
	key := d.Key("", name)
	return key.Keyword != "" || key.Syntax != nil && key.Syntax.Indent != nil
}

func (d *document) spellHeader(name string) (string, error) {
	if d.Rules.Block == nil {
		return "", fmt.Errorf("a file of type %s has no sections, and no maps as values; give its keys at the top level", d.Name)
	}
	header := d.HeaderStart + name + d.HeaderEnd
	source := text.Source(header + "\n" + d.CloserOf(name))
	found := d.scanOne(source)
	switch {
	case name != "" && FitsLine(name) && found != nil && found.Kind == scan.Block && source.Slice(found.Name) == name:
		return header, nil
	case d.HeaderEnd == "]" && FitsLine(name) && strings.Contains(name, "]"):
		return "", errors.New("this name would not read back as itself from this kind of file; leave out the ]")
	case d.HeaderEnd == "":
		return "", errors.New("a map is a block here, and this name is not the header of one; name it as in \"Match User ci\", or give the key a value")
	}
	return "", d.nameError(name)
}

// spellValue returns a wanted line's value, in the quotes of the old spelling if they can hold it.
func spellValue(key Key, want *tree.Node, old string) (string, error) {
	if want.Raw != "" || want.Kind == tree.Null {
		return want.Raw, nil
	}
	return key.Syntax.spell(want.Text, old)
}

// spellSetting returns the setting for a wanted line, with the delimiter of a layout if that can stand before it.
func (d *document) spellSetting(key Key, name string, style layout, want *tree.Node, old string) (spelt, error) {
	value, err := spellValue(key, want, old)
	if err == nil && key.Syntax.Indent != nil && want.Raw == "" {
		value = key.Syntax.Indent(value, style.indent, style.step)
	}
	s := spelt{name: name, delimiter: style.delimiter, value: value, bare: want.Kind == tree.Null}
	if err == nil && !d.scansBack(s, "") {
		s.delimiter = d.Layout.Delimiter
		if s.bare {
			err = d.nameError(name)
		} else if !d.scansBack(s, "") {
			err = key.Syntax.refusal()
		}
	}
	if err == nil && d.Rules.Vet != nil && !s.bare {
		err = d.Rules.Vet(s.name, s.delimiter, s.value)
	}
	return s, err
}
