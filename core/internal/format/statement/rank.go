package statement

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Rank is the place of a key or a block among those whose order counts. A new
// one that is early goes above the late ones of its group, and a late one below the early.
type Rank struct {
	// Group is "" for what may stand anywhere.
	Group  string
	IsLate bool
	// LateValue, if set, makes a line with this value late, as in deny all.
	LateValue string
	// InTurn says that the order of the early ones counts too.
	InTurn bool
}

// of returns the rank of one line.
func (r Rank) of(line *tree.Node) Rank {
	r.IsLate = r.IsLate || r.LateValue != "" && line.Text == r.LateValue
	return r
}

func (d *document) rankOf(s site) Rank {
	switch s.Kind { //nolint:exhaustive // the others have none
	case scan.Setting:
		return d.keyOf(s).Rank.of(s.value())
	case scan.Block:
		return d.block(d.source.Slice(s.Name)).Rank
	}
	return Rank{}
}

// newcomer is a line or a block that is about to be written, with its key's entry.
type newcomer struct {
	tree.Entry
	item *tree.Node
	rank Rank
}

// inOrder returns the lines and blocks of some entries of a block. Each late one has moved below the early ones of its group.
func (d *document) inOrder(block string, entries []tree.Entry) (ordered []newcomer) {
	var all []newcomer
	lastEarly := map[string]int{}
	for _, entry := range entries {
		var rank Rank
		if holdsBlocks(entry) {
			rank = d.block(entry.Raw).Rank
		} else {
			rank = d.Key(block, entry.Raw).Rank
		}
		for _, item := range entry.Value.Items {
			if rank = rank.of(item); rank.Group != "" && !rank.IsLate { // a key's lines keep their own order
				lastEarly[rank.Group] = len(all)
			}
			all = append(all, newcomer{entry, item, rank})
		}
	}
	waiting := map[int][]newcomer{}
	for i, n := range all {
		if last := lastEarly[n.rank.Group]; n.rank.IsLate && i < last {
			waiting[last] = append(waiting[last], n)
		} else {
			ordered = append(append(ordered, n), waiting[i]...)
		}
	}
	return ordered
}

// bounds are where one group's first late statement starts, and where its last early one ends. Each may have no piece.
type bounds struct{ firstLate, lastEarly spot }

// ranked returns the spot nearest to another that a rank allows.
func (p *places) ranked(at spot, rank Rank) spot {
	if rank.Group == "" {
		return at
	}
	b := p.boundsOf(rank.Group)
	switch {
	case rank.IsLate && b.lastEarly.piece != nil && at.offset < b.lastEarly.offset:
		at = p.laidOut(b.lastEarly)
	case !rank.IsLate && b.firstLate.piece != nil && at.offset > b.firstLate.offset:
		at = p.laidOut(b.firstLate)
	}
	if !rank.IsLate && at.offset >= b.lastEarly.offset {
		b.lastEarly = at
	}
	return at
}

func (p *places) boundsOf(group string) *bounds {
	if b := p.bounds[group]; b != nil {
		return b
	}
	var late, early site
	for _, in := range p.scope.pieces {
		for i := range in.statements {
			switch s, rank := in.site(i), p.doc.rankOf(in.site(i)); {
			case rank.Group != group:
			case rank.IsLate && (late.Statement == nil || s.Start < late.Start):
				late = s
			case !rank.IsLate:
				early = s
			}
		}
	}
	b := &bounds{}
	if late.Statement != nil {
		b.firstLate = spot{piece: late.piece, offset: p.above(&piece{header: late.Statement})}
	}
	if early.Statement != nil {
		b.lastEarly = spot{piece: early.piece, offset: p.below(early.piece, early.Whole().End)}
	}
	p.bounds[group] = b
	return b
}

// refuseInterleaved refuses a text as a layer where keys take turns, since a layer holds the lines of each key together.
func (d *document) refuseInterleaved() error {
	type group struct {
		scope *scope
		name  string
	}
	turns := map[group][]string{}
	s, found := d.first(func(s site) bool {
		rank := d.rankOf(s)
		if !rank.InTurn {
			return false
		}
		in, id := group{s.piece.scope, rank.Group}, d.keyOf(s).ID
		if s.Kind == scan.Block {
			id = blockKey("")
		}
		seen := turns[in]
		if len(seen) > 0 && seen[len(seen)-1] == id {
			return false
		}
		turns[in] = append(slices.DeleteFunc(slices.Clone(seen), func(other string) bool { return other == id }), id)
		return !rank.IsLate && slices.Contains(seen, id)
	})
	if !found {
		return nil
	}
	return fault.OnLine(d.source.Line(s.Start), "here keys whose order counts take turns, and a layer would put the lines of each together; "+
		"write these lines with a template, into a file that this one includes")
}
