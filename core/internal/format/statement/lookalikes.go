package statement

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// NameReader is another way to take the name from a setting. It gives "" for one that it does not fit.
type NameReader struct {
	Name func(name string, bare bool) string
}

type lookalikeIn struct {
	reader *NameReader
	block  string
}

// Lookalike returns, for an edit that adds a key, a setting that stays in its block and has
// this name to another reader. It also returns that setting's own name. Otherwise it returns nil.
func (r *Review) Lookalike(edit Edit, reader *NameReader, name string) (*scan.Statement, string) {
	if len(edit.Old) > 0 || len(edit.New) == 0 {
		return nil, ""
	}
	in := lookalikeIn{reader, edit.Block}
	if r.lookalikes[in] == nil {
		r.lookalikes[in] = r.settingsByName(in)
	}
	if s, found := r.lookalikes[in][name]; found {
		return s.Statement, r.doc.nameOf(s)
	}
	return nil, ""
}

func (r *Review) settingsByName(in lookalikeIn) map[string]site {
	scopes, wanted := []*scope{r.doc.root}, []*tree.Node{r.wanted}
	if in.block != "" {
		scopes, wanted = r.doc.root.repeats(in.block), linesOf(r.wanted.Get(blockKey(in.block)))
	}
	byName := map[string]site{}
	if slices.EqualFunc(scopes, wanted, func(s *scope, want *tree.Node) bool { return tree.Equal(s.data, want) }) {
		return byName // the key is in a repeat that the layer gave, and the file has
	}
	for i, scope := range scopes[:min(len(scopes), len(wanted))] {
		for s := range scope.settings {
			if name := in.reader.Name(r.doc.nameOf(s), s.value().Kind == tree.Null); name != "" && wanted[i].Get(r.doc.keyOf(s).ID) != nil {
				byName[name] = s
			}
		}
	}
	return byName
}

var similar = &NameReader{func(name string, _ bool) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "-", "_"), " ", "_")
}}

// WarnOfSimilar warns of a new key that differs from one beside it only by case, -, _ or spaces, and likewise of a new section.
func WarnOfSimilar(r *Review, edit Edit) error {
	if s, name := r.Lookalike(edit, similar, similar.Name(edit.Name, false)); s != nil && name != edit.Name {
		warn := r.Warn
		if strings.Count(name, " ") != strings.Count(edit.Name, " ") { // to many programs those are two keys
			warn = r.Advise
		}
		warn(edit, "this is a new key beside %s on line %d, which differs only by case, -, _ or spaces; spell it that way if it is the same setting",
			tree.Path{name}, r.LineAt(s.Start))
	}
	if other := r.similarBlock(edit.Block); other != nil && len(edit.New) > 0 {
		r.Advise(Edit{Path: tree.Path{edit.Block}}, "this is a new section beside %s on line %d, which differs only by case; spell it that way if it is the same",
			tree.Path{other.name}, r.BlockLine(other.ID))
	}
	return nil
}

// similarBlock returns, for the ID of a block that the source lacks, one that differs only by case, or nil.
func (r *Review) similarBlock(id string) *scope {
	if id == "" || r.doc.root.last[id] != nil {
		return nil
	}
	if r.blockNames == nil {
		r.blockNames = map[string]*scope{}
		for _, p := range r.doc.top.blocks {
			r.blockNames[strings.ToLower(p.scope.ID)] = p.scope
		}
	}
	if other := r.blockNames[strings.ToLower(id)]; other != nil && r.wanted.Get(blockKey(other.ID)) != nil {
		return other
	}
	return nil
}
