package schema

import (
	"encoding/json"
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/value"
)

// reader returns the scalars that a node may be taken for, the likeliest first.
// It returns none for a list or a map that is only itself.
type reader func(*tree.Node) []*tree.Node

func asYAML12(n *tree.Node) []*tree.Node {
	switch {
	case !n.IsScalar():
		return nil
	case n.Kind != tree.Opaque:
		return []*tree.Node{n}
	}
	v11, v12 := n.Readings()
	return []*tree.Node{v12, v11}
}

func asYAML11(n *tree.Node) []*tree.Node {
	readings := asYAML12(n)
	if len(readings) == 2 {
		readings[0], readings[1] = readings[1], readings[0]
	}
	return readings
}

// asUntyped reads a value of a key/value file: as its text, and as the number or
// boolean that its program would make of that.
func asUntyped(n *tree.Node) []*tree.Node {
	yes, no := &tree.Node{Kind: tree.Bool, Text: "true"}, &tree.Node{Kind: tree.Bool, Text: "false"}
	switch {
	case n.Kind == tree.Expression:
		return []*tree.Node{tree.NewString(n.Text)}
	case !n.IsScalar():
		return nil
	case n.Kind == tree.Null: // a bare key
		return []*tree.Node{n, yes}
	}
	readings := []*tree.Node{n}
	if number := asNumber(n.Text); number != nil {
		readings = append(readings, number)
	}
	switch strings.ToLower(n.Text) {
	case "true", "yes", "on", "1":
		readings = append(readings, yes)
	case "false", "no", "off", "0":
		readings = append(readings, no)
	}
	return readings
}

// asNumber returns the number that a text is, or nil. The words for no limit exceed any other.
func asNumber(text string) *tree.Node {
	if strings.EqualFold(text, "infinity") || strings.EqualFold(text, "unlimited") {
		return &tree.Node{Kind: tree.Float, Text: "1e999"}
	}
	if strings.Trim(text, "0123456789+-.eE") != "" {
		return nil
	}
	if _, err := strconv.ParseFloat(text, 64); err != nil && !errors.Is(err, strconv.ErrRange) {
		return nil
	}
	return tree.NewNumber(text)
}

// plain returns a scalar as the validator takes it.
func plain(n *tree.Node) any {
	const longest = 1000 // the validator's arithmetic is exact, and so takes quadratic time
	switch v := n.Value(); {
	case v.Kind() == value.KindNull:
		return nil
	case v.Kind() == value.KindBool:
		return n.Text == "true"
	case v.Kind() != value.KindNumber || n.Text == "nan":
		return n.Text
	case n.Kind == tree.Int && len(n.Text) <= longest:
		return json.Number(v.Text())
	}
	number, _ := strconv.ParseFloat(n.Text, 64)
	return max(-math.MaxFloat64, min(number, math.MaxFloat64))
}
