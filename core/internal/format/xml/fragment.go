package xml

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// content returns the data of XML that is to be written as it is, between the tags of an element.
func (v *view) content(raw string) (*tree.Node, error) {
	data, err := v.fragment("<a>" + withLF(raw) + "</a>")
	if err == nil {
		maps.Copy(v.prefixes, prefixesIn(data))
	}
	return data, err
}

// attributeValue is content for the text between an attribute's quotes.
func (v *view) attributeValue(raw string) (*tree.Node, error) {
	quote := `"`
	if strings.Contains(raw, quote) {
		quote = "'"
	}
	if strings.Contains(raw, quote) {
		return nil, errors.New("$raw holds both kinds of quote, which no attribute can; write one of them as &quot; or &apos;")
	}
	return v.inQuotes(raw, quote)
}

func (v *view) inQuotes(raw, quote string) (*tree.Node, error) {
	element, err := v.fragment("<a b=" + quote + withLF(raw) + quote + "/>")
	if err != nil {
		return nil, err
	}
	value := element.Get("@b")
	value.Style = tree.Verbatim
	return value, nil
}

func (v *view) fragment(element string) (*tree.Node, error) {
	if v.doc.encoding != "" && !isASCII(element) {
		return nil, fmt.Errorf("the file is declared as %s, so $raw must be ASCII; write other characters as references, such as &#233;", v.doc.encoding)
	}
	parsed, err := scan(element, v.doc.charset)
	hasMarkup := strings.Count(element, "<") > 2 // in a plain text, the library would only miss version 1.1
	switch {
	case err != nil && fault.From(err).Limit:
		return nil, errors.New(fault.From(err).Message)
	case err != nil || hasMarkup && !v.doc.admits(element, parsed.entities):
		return nil, errors.New("this is not well-formed XML; close each tag, write & and < as &amp; and &lt;, and keep -- out of comments")
	}
	for entity := range parsed.entities {
		if !v.mayUse(entity) {
			return nil, fault.Unless("the file declares the entity", "$raw uses an entity that the file does not declare; write the character, or a reference such as &#160;")
		}
	}
	data := parsed.parts[1].data
	data.Style = tree.Verbatim
	return data, nil
}

// mayUse reports whether the document's reader can be expected to know an entity.
func (v *view) mayUse(entity string) bool {
	if v.declarations == nil {
		v.declarations = map[string]bool{}
		for word := range strings.FieldsSeq(v.doc.doctype) {
			v.declarations[word] = true
		}
	}
	hasOuterDTD := v.declarations["SYSTEM"] || v.declarations["PUBLIC"]
	_, isUsed := v.doc.entities[entity]
	return hasOuterDTD || isUsed || v.declarations[entity]
}
