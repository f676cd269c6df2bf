package statement

import (
	"github.com/inlay-config/inlay/core/internal/tree"
)

// These make each rule a [format.Textual].

func (r *mapRule) Data(scope *tree.Node) *tree.Node {
	return r.newReader(nil).read(nil, r.block, scope)
}
func (*mapRule) HoldsBoolean(*tree.Node) bool { return false }

func (r *repeatsRule) Data(repeats *tree.Node) *tree.Node {
	each, _ := r.each.(*mapRule)
	return each.newReader(nil).readRepeats(nil, each.block, repeats)
}

func (*repeatsRule) HoldsBoolean(*tree.Node) bool { return false }

func (r *tableRule) Data(rows *tree.Node) *tree.Node { return rows.WithMembers(r.row.Data) }

func (r *rowRule) Data(row *tree.Node) *tree.Node {
	if r.Bare {
		return r.mapRule.Data(row).Get(r.Columns[0])
	}
	return r.mapRule.Data(row)
}

func (s *setting) Data(lines *tree.Node) *tree.Node {
	entry := tree.Entry{Key: s.ID, Raw: s.name, Value: lines}
	if s.Naming == nil || !s.Naming.InData {
		return s.newReader(nil).readLines(nil, entry, s)
	}
	scope := tree.NewMap(1)
	scope.Add(entry)
	data := s.newReader(nil).read(nil, s.block, scope)
	if whole := data.Get(s.name); whole != nil {
		return whole
	}
	return data // each line under its naming word
}

// HoldsBoolean leaves out the keys whose program is not known, to which yes or 1 may be any text.
func (s *setting) HoldsBoolean(lines *tree.Node) bool {
	line := s.inForce(linesOf(lines))
	if line == nil || s.True == "" && !s.TrueIsBare {
		return false
	}
	_, _, isBoolean := readBoolean(line.Text)
	return line.Kind == tree.Null || s.FalseIsAbsent || isBoolean && !s.BooleansVary
}
