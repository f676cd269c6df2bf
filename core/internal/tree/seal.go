package tree

import "hash/maphash"

// Seal returns a number that changes when any of the roots' data is replaced.
func Seal(roots []*Node) uint64 {
	s := sealer{shared: map[*Node]bool{}}
	for _, root := range roots {
		s.node(root)
	}
	return s.sum
}

type sealer struct {
	sum uint64
	// shared holds the anchored values, which aliases would have visited again.
	shared map[*Node]bool
}

func (s *sealer) add(number uint64) {
	const prime = 0x100000001b3
	s.sum = (s.sum ^ number) * prime
}

func (s *sealer) text(text string) {
	if text != "" {
		s.add(maphash.String(seed, text))
	}
}

func (s *sealer) node(n *Node) {
	if n == nil {
		s.add(2)
		return
	}
	s.add(uint64(n.Kind) + 3)
	if n.Anchored {
		if s.shared[n] {
			return
		}
		s.shared[n] = true
	}
	s.text(n.Text)
	s.text(n.Tag)
	for _, item := range n.Items {
		s.node(item)
	}
	for _, entry := range n.entries() {
		s.text(entry.Key)
		s.node(entry.Value)
	}
}
