package statement

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// namedLines is the [format.Part] for the lines of a key that have one naming word.
// Its share holds what follows the word on each.
type namedLines struct {
	key, rest *setting
	// words are those of the share. A new line gets the first.
	words      []string
	verb       format.Verb
	keepsFlags bool
	index      *lineIndex
	// places are the indexes of the key's lines that the share was taken from, and cuts those lines.
	places []int
	cuts   []namedLine
	share  []*tree.Node
}

func (s *setting) named(word string, wish format.Wish) *namedLines {
	words := []string{word}
	if members := s.Naming.Members; members != nil && members.Share != nil {
		words = members.Share(word, wish.Verb)
	}
	isScalar := wish.Value != nil && wish.Value.IsScalar() && wish.Value.Kind != tree.Expression
	return &namedLines{key: s, rest: s.restRule(words[0]), words: words, verb: wish.Verb, keepsFlags: isScalar}
}

// Take leaves out all but the last where one line has a name twice.
func (n *namedLines) Take(whole *tree.Node) *tree.Node {
	var folded []string
	for _, word := range n.words {
		folded = append(folded, n.key.Naming.fold(word))
	}
	n.index = n.key.takeIndex(whole)
	for _, i := range n.index.find(folded) {
		line := n.index.lines[i]
		for member, name := range slices.Backward(n.key.namesOf(line)) {
			if slices.Contains(folded, name) {
				cut := n.key.cutAll(line, n.keepsFlags)[member]
				value := n.rest.readRest(cut)
				if empty := n.emptyList(cut); empty != "" && value.Text == empty {
					value = tree.NewString("")
				}
				n.places, n.cuts, n.share = append(n.places, i), append(n.cuts, cut), append(n.share, value)
				break
			}
		}
	}
	return listOrNil(slices.Clone(n.share))
}

// emptyList is [Members.Empty] where list directives edit a member, and else "".
func (n *namedLines) emptyList(cut namedLine) string {
	if members := n.key.Naming.Members; members != nil && members.Empty != nil && n.verb == format.EditList {
		return members.Empty(cut.word)
	}
	return ""
}

// Put writes each line of the share where one stood, and the others behind those.
func (n *namedLines) Put(whole, share *tree.Node) (*tree.Node, error) {
	index, word := n.index, n.key.Naming.fold(n.words[0])
	var before, after, added []*tree.Node
	isChanged, firstGone := false, len(index.lines)
	for _, step := range tree.DiffList(n.share, linesOf(share), func(_, _ *tree.Node) bool { return true }) {
		if step.Old == tree.None {
			line, err := n.line(nil, step.Value)
			if err != nil {
				return nil, err
			}
			added, after = append(added, line), append(after, line)
			continue
		}
		at := n.places[step.Old]
		old := index.lines[at]
		line, err := n.edited(old, step)
		if err != nil {
			return nil, err
		}
		index.lines[at], before, isChanged = line, append(before, old), isChanged || line != old
		if step.Value != nil {
			after = append(after, line)
		}
		if line == nil {
			firstGone = min(firstGone, at)
		} else if n.cuts[step.Old].word != n.words[0] { // which it may have now
			index.addName(at, word)
		}
	}
	if added != nil {
		next := len(index.lines)
		if len(n.places) > 0 {
			next = n.places[len(n.places)-1] + 1
		}
		index.insert(next, added)
		index.addName(next, word)
	}
	index.dropNil(firstGone)
	for _, edit := range n.rest.edits {
		n.key.note(Edit{Path: edit.Path, Verb: edit.Verb, Word: word, Old: before, New: after, rests: []Edit{edit}})
	}
	if isChanged || added != nil {
		whole = listOrNil(index.lines)
	}
	return whole, n.key.putIndex(whole, index)
}

// edited returns what a step makes of one of the key's lines, or nil if that goes.
func (n *namedLines) edited(old *tree.Node, step tree.Step) (line *tree.Node, err error) {
	cut := n.cuts[step.Old]
	isRenamed := len(n.words) > 1 && cut.word != n.words[0] && n.verb != format.EditList && n.verb != format.SetIfAbsent
	switch {
	case n.emptyList(cut) != "" && (step.Value == nil || IsEmpty(step.Value)):
		if IsEmpty(n.share[step.Old]) {
			return old, nil
		}
		line, err = n.line(&cut, tree.NewString(n.emptyList(cut)))
	case step.Value == nil && cut.without == "":
		return nil, nil
	case step.Value == nil:
		line, err = n.key.rawLine(nil, cut.without)
	case !isRenamed && tree.Equal(n.share[step.Old], step.Value):
		return old, nil
	default:
		if isRenamed {
			cut.word = n.words[0]
		}
		line, err = n.line(&cut, step.Value)
	}
	if err != nil {
		return nil, err
	}
	return inPlaceOf(old, line), nil
}

// line returns the key's line with this behind the naming word. It is a new one for no cut.
func (n *namedLines) line(cut *namedLine, rest *tree.Node) (*tree.Node, error) {
	word, err := n.key.spellWord(n.words[0])
	if err != nil {
		return nil, n.key.doc.nameError(n.words[0])
	}
	old := *cmp.Or(cut, &namedLine{word: word})
	spelling, err := spellValue(n.rest.Key, rest, old.rest)
	switch members := n.key.Naming.Members; {
	case err != nil:
	case members != nil:
		spelling, err = members.Spell(old.word, spelling, old.own)
	case old.rest == "" || spelling == "":
		old.head = strings.TrimRight(cmp.Or(old.head, word), " \t\n")
		if spelling != "" {
			old.head += " "
		}
	}
	if err != nil {
		return nil, err
	}
	return n.key.rawLine(nil, old.head+spelling+old.tail)
}

// byWordRule is the [format.Rule] for a map from a key's naming words to what follows each.
type byWordRule struct {
	*mapRule
	keyword string
}

func (r byWordRule) Route(holder *tree.Node, name string, wish format.Wish) ([]format.Route, error) {
	if wish.Verb == format.MergeMap {
		return nil, errNested
	}
	word := name
	if r.doc.Key(r.block, r.keyword).Naming.Members == nil {
		if _, word = r.doc.cutName(r.block, r.keyword+" "+name); word == "" {
			return nil, errors.New("a map under this key goes by the words that tell its lines apart; give just those as the name, and the rest as the value")
		}
	}
	return r.toNamed(holder, name, r.keyword, word, wish), nil
}
