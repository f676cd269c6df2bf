package toml

import (
	"strconv"
	"strings"

	library "github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func (p *parser) scalar(parsed *unstable.Node, span text.Span) (*tree.Node, error) {
	raw := p.Slice(span)
	n, valid := p.maker.New(), true
	n.Text, n.Raw = raw, raw
	switch parsed.Kind {
	case unstable.String:
		readString(n, parsed.Data)
		p.note(format.Word{Span: span, Text: n.Text, Enclosed: true})
		return n, nil
	case unstable.Bool:
		n.Kind = tree.Bool
	case unstable.Integer:
		number, err := strconv.ParseInt(raw, 0, 64)
		n.Kind, valid = tree.Int, err == nil
		if strings.ContainsAny(raw, "+_xob") {
			n.Text = strconv.FormatInt(number, 10)
		}
	case unstable.Float:
		n.Kind, n.Text = tree.Float, strings.Replace(strings.ReplaceAll(strings.TrimPrefix(raw, "+"), "_", ""), "-nan", "nan", 1)
		valid = fitsFloat(n.Text)
	default:
		n.Kind, n.Date, valid = tree.String, true, isDate(raw)
	}
	if !valid {
		return nil, fault.Syntax(p.Line(span.Start), "TOML", "a number, date or time is malformed or out of range")
	}
	p.note(format.Word{Span: span, Text: raw})
	return n, nil
}

func readString(n *tree.Node, content []byte) {
	n.Kind, n.Style = tree.String, tree.Quoted
	if n.Text = n.Raw[1 : len(n.Raw)-1]; n.Text != string(content) {
		n.Text = string(content)
	}
	if !isLong(n.Raw) {
		return
	}
	// The file's line ends are no part of the value, as most readers see it.
	n.Style = tree.Block
	if strings.Contains(n.Raw, "\r\n") {
		n.Raw = strings.ReplaceAll(n.Raw, "\r\n", "\n")
		n.Text, _ = decode(n.Raw).(string)
	}
}

func isLong(raw string) bool { return strings.HasPrefix(raw, `"""`) || strings.HasPrefix(raw, `'''`) }

// decode returns what the library reads a value as, or nil if it is not valid.
func decode(raw string) any {
	var table map[string]any
	if library.Unmarshal([]byte("v = "+raw), &table) != nil {
		return nil
	}
	return table["v"]
}

func fitsFloat(number string) bool {
	_, err := strconv.ParseFloat(number, 64)
	return err == nil
}

func isDate(s string) bool {
	looks := len(s) > 4 && (s[4] == '-' || s[2] == ':') && strings.Trim(s[:2], "0123456789") == "" &&
		strings.Trim(s, "0123456789-+:.TtZz ") == "" && s == strings.TrimSpace(s)
	return looks && decode(s) != nil
}
