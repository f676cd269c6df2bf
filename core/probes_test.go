package core

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/value"
)

var probeValues = parseJSON(`[
	"probe", 7, "", "it's \"a: b\" #c, [d]", "one\ntwo\n", "one\ntwo", " lead\n\nkeep\n\n\n", [], ["p", "q"], [{"k": "v\nw\n"}, {"k": [1]}],
	{"k": {"deep": [1, 2]}, "last": "x\n\n"}, {"$replace": {}}, {"$replace": {"only": true}}, {"$delete": true}
]`).Items()

var xmlProbes = parseJSON(`[{"$delete": "comment"}, {"$append": ["z"]}, {"$prepend": [{"k": 1}]}, {"$raw": "x<k/><!-- c -->"}]`).Items()

// probes returns a layer for each kind of edit at each key path of a document.
func probes(kind Format, content string) (layers []value.Value) {
	doc, err := named(kind).Parse(strings.TrimPrefix(content, byteOrderMark))
	if err != nil {
		return nil
	}
	p := prober{kind: kind}
	for _, root := range doc.Roots() {
		place := func(v value.Value) value.Value { return v }
		if len(doc.Roots()) > 1 {
			match := tree.FromValue(matchFor(root))
			if !root.Is(tree.Map) || slices.ContainsFunc(doc.Roots(), func(other *tree.Node) bool { return other != root && tree.Contains(other, match) }) {
				continue
			}
			place = func(v value.Value) value.Value {
				return value.Map(append(v.Entries(), value.Entry{Key: "$match", Value: matchFor(root)})...)
			}
		}
		switch {
		case kind == INI:
			p.sections(root)
		case root.Kind == tree.Null:
			p.walk(tree.NewMap(0), place)
		default:
			p.walk(root, place)
		}
	}
	return p.layers
}

// matchFor returns the first entry of a map that a layer can name, if any.
func matchFor(root *tree.Node) value.Value {
	for entry := range root.Entries() {
		if nameable(entry.Key) && entry.Value.Kind == tree.String {
			return one(entry.Key, entry.Value.Value())
		}
	}
	return value.Map()
}

func nameable(key string) bool { return utf8.ValidString(key) && !strings.HasPrefix(key, "$") }

type prober struct {
	kind   Format
	layers []value.Value
}

// A placer puts a value at one path of a layer.
type placer func(value.Value) value.Value

func (at placer) key(key string) placer {
	return func(v value.Value) value.Value { return at(one(key, v)) }
}

func (p *prober) try(at placer, values ...value.Value) {
	for _, v := range values {
		p.layers = append(p.layers, at(v))
	}
}

func (p *prober) walk(n *tree.Node, at placer) {
	if n.Kind == tree.Map && p.kind != XML {
		p.try(at.key("inlay probe"), probeValues...)
	}
	if p.kind == XML && n.Kind != tree.List {
		p.try(at.key("inlay-probe"), probeValues[:9]...)
		p.try(at.key("@inlay-probe"), probeValues[3])
	}
	for entry := range n.Entries() {
		if nameable(entry.Key) {
			p.try(at.key(entry.Key), probeValues...)
			if p.kind == XML && strings.ContainsAny(entry.Key, "@#") {
				continue
			} else if p.kind == XML {
				p.try(at.key(entry.Key), xmlProbes...)
			}
			p.walk(entry.Value, at.key(entry.Key))
		}
	}
	if n.Kind != tree.List {
		return
	}
	for _, v := range probeValues[:11] {
		p.try(at, one("$append", value.List(v)), one("$prepend", value.List(v)))
	}
	items := n.Value().Items()
	if odd, _ := n.Find(func(n *tree.Node) bool { return !roundTrips(n) }); odd == nil {
		reversed := slices.Clone(items)
		slices.Reverse(reversed)
		p.try(at, one("$replace", value.List(reversed...)))
		for i, item := range items {
			p.try(at, one("$remove", value.List(item)), one("$replace", value.List(slices.Replace(slices.Clone(items), i, i+1, probeValues[4])...)))
		}
	}
	for _, item := range n.Items {
		if name := matchFor(item).Entries(); len(name) > 0 && name[0].Key != "" {
			p.walk(item, func(v value.Value) value.Value {
				merged := value.List(value.Map(append(v.Entries(), name...)...))
				return at(value.Map(value.Entry{Key: "$by", Value: value.String(name[0].Key)}, value.Entry{Key: "$merge", Value: merged}))
			})
		}
	}
}

// roundTrips reports whether a layer can hold the node.
func roundTrips(n *tree.Node) bool {
	for entry := range n.Entries() {
		if !nameable(entry.Key) {
			return false
		}
	}
	return utf8.ValidString(n.Text)
}

var lineProbes = parseJSON(`[null, {"$append": ["z"]}, {"$prepend": ["z"]}, {"$repeat": ["p", "q"]}, {"$repeat": []}]`).Items()

func (p *prober) sections(root *tree.Node) {
	var top placer = func(v value.Value) value.Value { return v }
	values := slices.Concat(probeValues[:7], probeValues[8:], lineProbes)
	p.try(top.key("inlay probe"), probeValues[0], one("k", probeValues[0]))
	isSection := func(name string) bool {
		return slices.ContainsFunc(slices.Collect(root.Entries()), func(e tree.Entry) bool { return e.Raw == name && e.Value.Items[0].Is(tree.Map) })
	}
	for entry := range root.Entries() {
		at := top.key(entry.Raw)
		switch {
		case !nameable(entry.Raw):
		case entry.Value.Items[0].Is(tree.Map):
			repeat := value.List(one("k", probeValues[0]))
			p.try(at, parseJSON(`{"$delete": true}`), parseJSON(`{"$replace": {"k": 1}}`), one("$append", repeat), one("$prepend", repeat))
			p.try(at.key("inlay probe"), values...)
		case !isSection(entry.Raw):
			p.try(at, values...)
		}
		for _, repeat := range entry.Value.Items {
			for key := range repeat.Entries() {
				if nameable(entry.Raw) && nameable(key.Key) && !isSection(key.Key) {
					p.try(at.key(key.Key), values...)
				}
			}
		}
	}
}
