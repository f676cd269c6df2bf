package engine

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/value"
)

// checkInputs refuses inputs of the wrong type, size or encoding.
func (j *Job) checkInputs() error {
	if err := j.checkContent(); err != nil {
		return inContent(err)
	}
	for i, layer := range j.givenLayers() {
		var err error
		switch kind := layer.Kind(); {
		case kind == value.KindString && (i < len(j.Layers) || layer.Text() == ""):
			err = checkText(layer.Text(), false)
		case i == len(j.Layers) && isScalar(layer):
			err = errors.New("it must be a map or a list; give text under layers")
		case isScalar(layer):
			err = errors.New("a layer must be a map, a list, or text in the document's format")
		default:
			err = checkData(layer, j.Format.Untyped)
		}
		if err != nil {
			return j.inLayer(i, err)
		}
	}
	if kind := j.Vars.Kind(); kind != value.KindNull && kind != value.KindMap {
		return In("vars", errors.New("it must be a map of names to values"))
	}
	if err := checkData(j.Vars, false); err != nil {
		return In("vars", err)
	}
	return nil
}

func isScalar(v value.Value) bool {
	return v.Kind() == value.KindBool || v.Kind() == value.KindNumber || v.Kind() == value.KindString
}

func (j *Job) checkContent() error {
	switch {
	case j.Data.Kind() == value.KindNull:
		return checkText(j.Content, j.Format.AnyBytes)
	case j.Content != "":
		return errors.New("it is given both as text and as data; give one")
	case isScalar(j.Data):
		return errors.New("it must be text, a map or a list")
	}
	return checkData(j.Data, j.Format.Untyped)
}

func checkText(content string, anyBytes bool) error {
	isText := func(s string) bool { return !strings.Contains(s, "\x00") && (anyBytes || utf8.ValidString(s)) }
	if len(content) > format.MaxSize {
		return budget.ErrTooLarge
	}
	if isText(content) {
		return nil
	}
	number := 1
	for line := range strings.Lines(content) {
		if !isText(line) {
			break
		}
		number++
	}
	return fault.OnLine(number, "the text is not UTF-8, or is binary data with a NUL byte; convert it, as in iconv -f UTF-16 -t UTF-8")
}

// checkData comes before any node is made of the data. With asText, its lists are for a file whose values are all text.
func checkData(data value.Value, asText bool) error {
	room := format.MaxSize
	var check func(v value.Value, depth int, asText bool) error
	check = func(v value.Value, depth int, asText bool) error {
		room -= len(v.Text()) + 1
		members := v.Items()
		switch {
		case room < -1:
			return budget.ErrTooLarge
		case depth > tree.MaxDepth && v.Kind() >= value.KindList:
			return fault.TooDeep(0)
		case !utf8.ValidString(v.Text()):
			return errors.New("a string in it is not UTF-8; convert it, or encode it as base64")
		case asText && len(members) > separated.MaxItems:
			return fault.Limit(0, "a list in it holds more than the limit of one million items; split it")
		}
		for _, entry := range v.Entries() {
			members = append(members, value.String(entry.Key), entry.Value)
			asText = asText || entry.Key == "$separator"
		}
		for _, member := range members {
			if err := check(member, depth+1, asText); err != nil {
				return err
			}
		}
		return nil
	}
	return check(data, 1, asText)
}
