package statement

import (
	"slices"
	"sort"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// lineIndex finds a key's lines by their naming words, so that many names do not each cost a pass over all lines.
type lineIndex struct {
	// lines is a copy of the key's, which each edit of a name changes in place.
	lines []*tree.Node
	// numbers has one for each line, which that keeps while others come and go. They never fall.
	numbers []int
	// byName holds the numbers of the lines that have, or once had, each folded word.
	byName map[string][]int
	// passed counts the lines that were looked at and are not paid for yet.
	passed int
}

// movesPerLook is how many lines can be moved in the time that a look at one takes.
const movesPerLook = 16

// takeIndex returns the index of a key's lines, for the caller alone.
func (s *setting) takeIndex(list *tree.Node) *lineIndex {
	if index := s.doc.indexes[list]; index != nil {
		delete(s.doc.indexes, list)
		return index
	}
	index := &lineIndex{lines: slices.Clone(linesOf(list)), byName: map[string][]int{}, passed: len(linesOf(list))}
	for i, line := range index.lines {
		index.numbers = append(index.numbers, i)
		for _, name := range s.namesOf(line) {
			index.addName(i, name)
		}
	}
	return index
}

// putIndex keeps an index for the next name, and pays for its use.
func (s *setting) putIndex(list *tree.Node, index *lineIndex) error {
	if list != nil {
		s.doc.indexes[list] = index
	}
	passed := index.passed
	index.passed = 0
	return s.options.Budget.SpendOnPass(passed)
}

func (x *lineIndex) addName(at int, name string) {
	x.byName[name] = append(x.byName[name], x.numbers[at])
}

// find returns, in order, the indexes of all lines that have one of the names, and maybe of some others.
func (x *lineIndex) find(names []string) (found []int) {
	var numbers []int
	for _, name := range names {
		numbers = append(numbers, x.byName[name]...)
	}
	slices.Sort(numbers)
	for _, number := range slices.Compact(numbers) {
		for at := sort.SearchInts(x.numbers, number); at < len(x.numbers) && x.numbers[at] == number; at++ {
			found = append(found, at)
		}
	}
	x.passed += max(len(found), len(numbers))
	return found
}

// insert puts lines in at an index. Between two others, they share the number of the one above.
func (x *lineIndex) insert(at int, lines []*tree.Node) {
	number := 0
	if at > 0 {
		number = x.numbers[at-1]
	}
	if at == len(x.lines) {
		number++
	}
	x.passed += (len(x.lines) - at) / movesPerLook
	x.lines, x.numbers = slices.Insert(x.lines, at, lines...), slices.Insert(x.numbers, at, slices.Repeat([]int{number}, len(lines))...)
}

// dropNil takes out the lines that are nil, of which none stands above an index.
func (x *lineIndex) dropNil(from int) {
	x.passed += (len(x.lines) - from) / movesPerLook
	kept := from
	for at := from; at < len(x.lines); at++ {
		if x.lines[at] != nil {
			x.lines[kept], x.numbers[kept] = x.lines[at], x.numbers[at]
			kept++
		}
	}
	x.lines, x.numbers = x.lines[:kept], x.numbers[:kept]
}
