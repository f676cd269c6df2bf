package tree

import "slices"

// A parser makes a few small objects for each line of a file. What is here keeps
// that from being most of its time and memory.

// Slab hands out values from larger blocks. The zero Slab is ready.
type Slab[T any] struct {
	free []T
	size int
}

// Make returns length zero values.
func (s *Slab[T]) Make(length int) []T {
	const largest = 1024
	if length > largest/8 {
		return make([]T, length)
	}
	if length > len(s.free) {
		s.size = min(2*s.size+length, largest)
		s.free = make([]T, s.size)
	}
	made := s.free[:length:length]
	s.free = s.free[length:]
	return made
}

// New returns one zero value.
func (s *Slab[T]) New() *T { return &s.Make(1)[0] }

// Clone returns a copy of values.
func (s *Slab[T]) Clone(values []T) []T {
	clone := s.Make(len(values))
	copy(clone, values)
	return clone
}

// Push is append that always grows by doubling, which leaves far less garbage.
func Push[T any](stack []T, value T) []T {
	if len(stack) == cap(stack) {
		stack = slices.Grow(stack, len(stack))
	}
	return append(stack, value)
}

// Maker makes the nodes of one document. The zero Maker is ready.
type Maker struct {
	nodes   Slab[Node]
	tables  Slab[table]
	entries Slab[Entry]
	recent  [251]*Node
}

// New returns a null.
func (m *Maker) New() *Node { return m.nodes.New() }

// Map is [NewMap].
func (m *Maker) Map(size int) *Node {
	n := m.New()
	n.Kind, n.table = Map, m.tables.New()
	n.table.entries = m.entries.Make(size)[:0]
	return n
}

// Recent returns where a scalar with this spelling is kept for the next one, and
// whether it is there. Only keys and a list's items may be shared like this: an
// editor tells a map's duplicate entries apart by their values' pointers.
func (m *Maker) Recent(raw string) (place **Node, found bool) {
	hash := uint(len(raw))
	for i := max(len(raw)-8, 0); i < len(raw); i++ {
		hash = 31*hash + uint(raw[i])
	}
	place = &m.recent[hash%uint(len(m.recent))]
	return place, *place != nil && (*place).Raw == raw
}
