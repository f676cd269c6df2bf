package value

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// MaxNodes is the most keys and values that [FromJSON] reads, and that a document may hold.
const MaxNodes = 4_000_000

// FromJSON reads one JSON value, keeping the order of keys and the spelling of
// numbers. Its errors give a position and never quote the input.
func FromJSON(data []byte) (Value, error) {
	// encoding/json would turn these two faults into U+FFFD without a word.
	if !utf8.Valid(data) {
		return Value{}, errors.New("the JSON is not UTF-8")
	}
	nodes, lengths := measure(data)
	if nodes > MaxNodes {
		return Value{}, errors.New("the JSON holds more than the limit of 4 million keys and values; split it")
	}
	if err := checkSyntax(data); err != nil {
		return Value{}, err
	}
	if at := loneSurrogate(data); at >= 0 {
		return Value{}, fmt.Errorf("the JSON has half of a surrogate pair at %s", position(data, at))
	}
	d := decoder{rest: string(data), lengths: lengths}
	return d.value(), nil
}

// measure counts keys and values by the marks before them, up to just past the limit. They cost many
// times their text in memory, so it comes before any is made. It also counts the members of each list and map, in their order.
func measure(data []byte) (nodes int, lengths []int32) {
	var open []int32 // indexes into lengths
	inString := false
	for at := 0; at < len(data) && nodes <= MaxNodes; at++ {
		switch c := data[at]; {
		case c == '\\':
			at++
		case c == '"':
			inString = !inString
		case inString:
		case c == '[' || c == '{':
			nodes, open, lengths = nodes+1, append(open, int32(len(lengths))), append(lengths, 1)
		case len(open) == 0:
		case c == ']' || c == '}':
			open = open[:len(open)-1]
		case c == ',':
			lengths[open[len(open)-1]]++
			nodes++
		case c == ':':
			nodes++
		}
	}
	return nodes, lengths
}

func checkSyntax(data []byte) error {
	if json.Valid(data) {
		return nil
	}
	var syntax *json.SyntaxError
	if err := json.Unmarshal(data, new(json.RawMessage)); !errors.As(err, &syntax) {
		return errors.New("the JSON is not valid")
	}
	at := position(data, max(int(syntax.Offset)-1, 0))
	if strings.Contains(syntax.Error(), "max depth") {
		return fmt.Errorf("the JSON nests far deeper than the limit of 200 levels at %s", at)
	}
	return fmt.Errorf("the JSON is not valid at %s", at)
}

func position(data []byte, offset int) string {
	before := data[:offset]
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte("\n"))+1, column)
}

// loneSurrogate returns the offset of an unpaired \uD800 to \uDFFF in valid JSON, or -1.
func loneSurrogate(data []byte) int {
	escaped := func(at int) rune {
		if !bytes.HasPrefix(data[at:], []byte(`\u`)) {
			return 0
		}
		code, _ := strconv.ParseUint(string(data[at+2:at+6]), 16, 16)
		return rune(code)
	}
	for at := 0; ; at += 2 {
		skip := bytes.IndexByte(data[at:], '\\')
		if skip < 0 {
			return -1
		}
		at += skip
		if first := escaped(at); utf16.IsSurrogate(first) {
			if utf16.DecodeRune(first, escaped(at+6)) == utf8.RuneError {
				return at
			}
			at += 6
		}
	}
}

// decoder reads JSON that is known to be valid. The library's token stream would
// do too, at a tenth of the speed.
type decoder struct {
	rest string
	// lengths are those of the lists and maps that are still to come, since a slice that grows leaves much garbage.
	lengths []int32
}

// open enters a list or a map, and returns how many members it has.
func (d *decoder) open() int {
	length := int(d.lengths[0])
	d.lengths = d.lengths[1:]
	if d.take(1); d.peek() == ']' || d.peek() == '}' {
		return 0
	}
	return length
}

func (d *decoder) take(length int) string {
	token := d.rest[:length]
	d.rest = d.rest[length:]
	return token
}

// peek returns the first byte of the next value or closing bracket.
func (d *decoder) peek() byte {
	for d.rest[0] <= ' ' || d.rest[0] == ',' || d.rest[0] == ':' {
		d.take(1)
	}
	return d.rest[0]
}

func (d *decoder) value() Value {
	switch d.peek() {
	case '"':
		return String(d.text())
	case '[':
		list := Value{kind: KindList, items: slices.Grow([]Value(nil), d.open())}
		for d.peek() != ']' {
			list.items = append(list.items, d.value())
		}
		d.take(1)
		return list
	case '{':
		entries := make([]Entry, 0, d.open())
		for d.peek() != '}' {
			entries = append(entries, Entry{d.text(), d.value()})
		}
		d.take(1)
		return Map(entries...)
	}
	end := 0
	for end < len(d.rest) && d.rest[end] > ' ' && !strings.Contains(",]}", d.rest[end:end+1]) {
		end++
	}
	switch word := d.take(end); word {
	case "null":
		return Value{}
	case "true", "false":
		return Value{kind: KindBool, text: word}
	default:
		return Value{kind: KindNumber, text: word}
	}
}

func (d *decoder) text() (content string) {
	end, escaped := 1, false
	for ; d.rest[end] != '"'; end++ {
		if d.rest[end] == '\\' {
			end, escaped = end+1, true
		}
	}
	quoted := d.take(end + 1)
	if !escaped {
		return quoted[1:end]
	}
	_ = json.Unmarshal([]byte(quoted), &content) // it is valid
	return content
}
