package keyvalue

import (
	"errors"
	"fmt"
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

var errName = errors.New("this name would not read back as itself from this kind of file; " +
	"leave out line breaks, outer spaces, delimiters, a leading comment mark or [, and what else its program does not take in a name")

// FitsLine reports whether s stays whole on one line, for every reader.
func FitsLine(s string) bool {
	return s == strings.TrimSpace(s) && !strings.ContainsAny(s, "\x00\n\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029")
}

// entry is a key and its value, as they are to be written.
type entry struct {
	name, delimiter, value string
	bare                   bool
}

// hasPieces reports whether the later lines of a value are indented, rather than written as they are.
func (d *Dialect) hasPieces() bool { return d.Deeper || d.Continues != nil }

// text returns the entry with this indentation before each continuation line.
func (d *Dialect) text(e entry, indent string) string {
	if e.bare {
		return e.name
	}
	if e.value == "" || e.value[0] == '\n' {
		e.delimiter = strings.TrimRight(e.delimiter, " \t")
	}
	if d.hasPieces() {
		e.value = strings.ReplaceAll(e.value, "\n", "\n"+indent)
	}
	return e.name + e.delimiter + e.value
}

// scansBack reports whether the entry, with this text after it, scans as itself and nothing else.
func (d *Dialect) scansBack(e entry, tail string) bool {
	source := text.Source(d.text(e, " ") + tail + "\n")
	lines := d.scan(source)
	if len(lines) != 1 {
		return false
	}
	line := &lines[0]
	return line.Kind == Entry && !line.Open && line.Start == 0 && line.End+len(tail)+1 == len(source) &&
		source.Slice(line.Name) == e.name && line.isBare() == e.bare && spellingOf(source, line) == e.value
}

func (d *Dialect) spellName(name string) (string, error) {
	if d.Names != nil {
		spelling, err := d.Names.spell(name, "")
		if err != nil {
			return "", errName
		}
		name = spelling
	}
	if name == "" || !FitsLine(name) || strings.HasPrefix(name, "\uFEFF") || !d.scansBack(entry{name: name, delimiter: d.Delimiter, value: "1"}, "") {
		return "", errName
	}
	return name, nil
}

func (d *Dialect) spellHeader(name string) (string, error) {
	if d.Section == nil {
		return "", fmt.Errorf("a file of type %s has no sections, and no maps as values; give its keys at the top level", d.Name)
	}
	header := name
	if d.Brackets != nil {
		header = "[" + name + "]"
	}
	source := text.Source(header + "\n")
	lines := d.scan(source)
	switch {
	case name != "" && FitsLine(name) && len(lines) == 1 && lines[0].Kind == Header && source.Slice(lines[0].Name) == name:
		return header, nil
	case d.Brackets == nil:
		return "", errors.New("a map is a block here, and this name is not the header of one; name it as in \"Match User ci\", or give the key a value")
	}
	return "", errName
}

// spellEntry returns the entry for a wanted line, in the quotes of the old spelling
// and with this delimiter if they can hold it.
func (d *Dialect) spellEntry(key Key, name, delimiter string, want *tree.Node, old string) (e entry, err error) {
	e = entry{name: name, delimiter: delimiter, value: want.Raw, bare: want.Kind == tree.Null}
	if e.value == "" && !e.bare {
		if e.value, err = key.Syntax.spell(want.Text, old); err != nil {
			return e, err
		}
	}
	if !d.scansBack(e, "") {
		e.delimiter = d.Delimiter
		if e.bare {
			return e, errName
		}
		if !d.scansBack(e, "") {
			return e, key.Syntax.refusal()
		}
	}
	if d.MaxLine > 0 && len(d.text(e, "")) > d.MaxLine {
		return e, fmt.Errorf("the line would be longer than the %d bytes that the file's program reads of one; shorten the value", d.MaxLine)
	}
	if d.Vet != nil && !e.bare {
		err = d.Vet(e.name, e.delimiter, e.value)
	}
	return e, err
}
