package value

import (
	"bytes"
	"encoding/json"
	"errors"
	"unicode/utf8"
)

// MarshalJSON keeps the order of keys and the spelling of numbers. It refuses a
// string that is not UTF-8, which JSON cannot hold.
func (v Value) MarshalJSON() ([]byte, error) {
	var e encoder
	e.strings = json.NewEncoder(&e.out)
	e.strings.SetEscapeHTML(false)
	if e.value(v); e.err != nil {
		return nil, e.err
	}
	return e.out.Bytes(), nil
}

type encoder struct {
	out     bytes.Buffer
	strings *json.Encoder
	err     error
}

func (e *encoder) value(v Value) {
	switch v.kind {
	case KindNull:
		e.out.WriteString("null")
	case KindBool, KindNumber:
		e.out.WriteString(v.text)
	case KindString:
		e.text(v.text)
	case KindList:
		e.out.WriteByte('[')
		for i, item := range v.items {
			e.comma(i)
			e.value(item)
		}
		e.out.WriteByte(']')
	case KindMap:
		e.out.WriteByte('{')
		for i, entry := range v.entries {
			e.comma(i)
			e.text(entry.Key)
			e.out.WriteByte(':')
			e.value(entry.Value)
		}
		e.out.WriteByte('}')
	}
}

func (e *encoder) comma(member int) {
	if member > 0 {
		e.out.WriteByte(',')
	}
}

func (e *encoder) text(s string) {
	if !utf8.ValidString(s) {
		e.err = errors.New("a string is not UTF-8, so JSON cannot hold it; convert the text, for example with iconv")
	}
	_ = e.strings.Encode(s) // a string into a buffer cannot fail
	e.out.Truncate(e.out.Len() - len("\n"))
}
