package tree

import (
	"slices"
	"sort"
)

// None stands for no index.
const None = -1

// Step is one move on the way from an old list or map to the wanted one. The
// steps name every old member once, in order, with the new ones among them.
type Step struct {
	// Old is the index of the old member, or None for a new one.
	Old int
	// Entry is what should stand there. Its Value is nil to remove the member.
	Entry
	// Moved is, for a new item, the index of an equal one that is removed
	// elsewhere, whose text it may take; otherwise None.
	Moved int
}

// IsRelocation reports whether the step brings an item that takes its comments along.
func (s Step) IsRelocation() bool { return s.Moved != None && s.Value.Relocated }

// DiffMap returns the steps from a map whose source has these keys, duplicates
// included, to want. New keys go last.
func DiffMap(keys []string, old, want *Node) []Step {
	steps := make([]Step, len(keys))
	for i, key := range keys {
		steps[i] = Step{i, Entry{Key: key, Value: want.getNear(i, key)}, None}
	}
	for i, entry := range want.entries() {
		if entry.Value != nil && old.getNear(i, entry.Key) == nil {
			steps = append(steps, Step{None, entry, None})
		}
	}
	return steps
}

// DiffList returns the steps from old to want that keep the most items. Where an
// item gives way to an alike one, a single step changes it in place.
func DiffList(old, want []*Node, alike func(old, want *Node) bool) []Step {
	steps := make([]Step, 0, len(old)+1)
	diffList(old, want, alike, func(step Step) { steps = Push(steps, step) })
	return steps
}

// Changes is DiffList without most of the items that stay as they are. It names
// the first two, the last, and those next to a change.
func Changes(old, want []*Node, alike func(old, want *Node) bool) (steps []Step) {
	unchanged := 0 // how many items that stay the steps end in
	diffList(old, want, alike, func(step Step) {
		unchanged++
		if step.Old == None || step.Value != old[step.Old] {
			unchanged = 0
		}
		if unchanged > 3 {
			steps = steps[:len(steps)-1]
		}
		steps = Push(steps, step)
	})
	return steps
}

func diffList(old, want []*Node, alike func(old, want *Node) bool, take func(Step)) {
	// Most edits leave both ends alone, and these need no index.
	same := func(o, w int) bool { return want[w].Derives(old[o]) || want[w].Base == nil && Equal(old[o], want[w]) }
	head, tail := 0, 0
	for ; head < min(len(old), len(want)) && same(head, head); head++ {
		take(Step{head, Entry{Value: want[head]}, None})
	}
	for head+tail < min(len(old), len(want)) && same(len(old)-1-tail, len(want)-1-tail) {
		tail++
	}
	diffMiddle(old[head:len(old)-tail], want[head:len(want)-tail], alike, func(step Step) {
		if step.Old != None {
			step.Old += head
		}
		if step.Moved != None {
			step.Moved += head
		}
		take(step)
	})
	for ; tail > 0; tail-- {
		take(Step{len(old) - tail, Entry{Value: want[len(want)-tail]}, None})
	}
}

func diffMiddle(old, want []*Node, alike func(old, want *Node) bool, take func(Step)) {
	sources := match(old, want)
	taken := make([]bool, len(old))
	for _, source := range sources {
		if source != None {
			taken[source] = true
		}
	}
	o, w := 0, 0
	// gap covers the items before the next pair that is kept.
	gap := func(oldEnd, wantEnd int) {
		for o < oldEnd || w < wantEnd {
			free := o < oldEnd && w < wantEnd && !taken[o] && sources[w] == None
			switch {
			case free && alike(old[o], want[w]):
				take(Step{o, Entry{Value: want[w]}, None})
				o, w = o+1, w+1
			case o < oldEnd && (w+1 >= wantEnd || taken[o] || !alike(old[o], want[w+1])):
				take(Step{o, Entry{}, None})
				o++
			default:
				step := Step{None, Entry{Value: want[w]}, sources[w]}
				if step.Moved != None && !Equal(old[step.Moved], want[w]) {
					step.Moved = None
				}
				take(step)
				w++
			}
		}
	}
	staying := slices.Clone(sources)
	for w := range want {
		if want[w].Relocated {
			staying[w] = None
		}
	}
	for _, kept := range longestIncreasing(staying) {
		gap(sources[kept], kept)
		take(Step{o, Entry{Value: want[w]}, None})
		o, w = o+1, w+1
	}
	gap(len(old), len(want))
}

// Alike reports whether want looks like an edit of old: they are maps that
// agree on old's first entry, which tends to be the name, or on half of all.
func Alike(old, want *Node) bool {
	if !old.Is(Map) || !want.Is(Map) || want.Unrelated {
		return false
	}
	agreed := 0
	for i, entry := range old.entries() {
		if other := want.Get(entry.Key); other != nil && Equal(entry.Value, other) {
			if i == 0 {
				return true
			}
			agreed++
		}
	}
	return agreed > 0 && 2*agreed >= len(old.entries())
}

// match returns, for each wanted item, the index of the old one that it derives
// from or equals, or None. No old item is used twice.
func match(old, want []*Node) []int {
	sources := make([]int, len(want))
	used := make([]bool, len(old))
	byPointer, byHash := map[*Node][]int{}, map[uint64][]int{}
	for o := range old {
		byPointer[old[o]] = append(byPointer[old[o]], o)
	}
	for w := range want {
		origin := want[w].Origin()
		sources[w] = None
		if queue := byPointer[origin]; len(queue) > 0 {
			sources[w], used[queue[0]], byPointer[origin] = queue[0], true, queue[1:]
		}
	}
	for o := range old {
		if !used[o] {
			hash := Hash(old[o])
			byHash[hash] = append(byHash[hash], o)
		}
	}
	for w := 0; w < len(want) && len(byHash) > 0; w++ {
		if sources[w] != None {
			continue
		}
		hash := Hash(want[w])
		if queue := byHash[hash]; len(queue) > 0 && Equal(old[queue[0]], want[w]) {
			sources[w], byHash[hash] = queue[0], queue[1:]
		}
	}
	return sources
}

// longestIncreasing returns the positions of a longest increasing subsequence of sources.
func longestIncreasing(sources []int) []int {
	var ends []int // ends[k] is where the best run of length k+1 ends
	before := make([]int, len(sources))
	for i, source := range sources {
		if source == None {
			continue
		}
		k := sort.Search(len(ends), func(k int) bool { return sources[ends[k]] > source })
		if k > 0 {
			before[i] = ends[k-1]
		}
		ends = slices.Replace(ends, k, min(k+1, len(ends)), i)
	}
	for k := len(ends) - 1; k > 0; k-- {
		ends[k-1] = before[ends[k]]
	}
	return ends
}
