package statement

import (
	"cmp"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Naming is how one word tells the lines of a key apart. A layer may then give it
// in the key's name, as in "Subsystem sftp", and mean only that line.
type Naming struct {
	// Rest makes the rule for what follows the word, from that of the key with the word after its ID.
	Rest Trait
	// Length, if set, returns how many words go together as the naming word, given the first of them folded.
	Length func(first string) int
	// Fold, if set, returns the word in the one form that all its spellings have.
	Fold func(word string) string
	// Flags are the words that may end a line, and stay when a scalar is set.
	Flags []string
	// InData puts the word into the key's name where a file is read, or is a layer.
	InData bool
}

// cutName parts a layer's name into a keyword and its naming word, which may be "".
func (d *Dialect) cutName(block, name string) (keyword, word string) {
	if !strings.ContainsAny(name, " \t") {
		return name, ""
	}
	if words := strings.Fields(name); len(words) > 1 {
		if naming := d.Key(block, words[0]).Naming; naming != nil && naming.length(words[1]) == len(words)-1 {
			return words[0], strings.Join(words[1:], " ")
		}
	}
	return name, ""
}

func (n *Naming) length(first string) int {
	if n.Length == nil {
		return 1
	}
	return n.Length(n.fold(first))
}

// namedLine is a line's value as it is spelt, cut around what follows its naming word.
type namedLine struct {
	word             string
	head, rest, tail string
}

func (s *setting) cutNamed(line *tree.Node, keepsFlags bool) namedLine {
	list := inSyntax{s}.split(line, " ", nil)
	if len(list.items) == 0 {
		return namedLine{}
	}
	spelling, words := inSyntax{s}.asSpelt(line), list.pieces.Spans()
	start, end := min(s.Naming.length(list.items[0].Text), len(words)), len(words)
	for keepsFlags && end > start+1 && slices.Contains(s.Naming.Flags, list.items[end-1].Text) {
		end--
	}
	cut := namedLine{word: list.items[0].Text, head: spelling}
	for _, item := range list.items[1:start] {
		cut.word += " " + item.Text
	}
	if start < end {
		from, to := words[start].Start, words[end-1].End
		cut.head, cut.rest, cut.tail = spelling[:from], spelling[from:to], spelling[to:]
	}
	return cut
}

// nameOfLine returns the naming word of a line, folded.
func (s *setting) nameOfLine(line *tree.Node) string {
	name, known := s.namesOfLines[line]
	if !known {
		name = s.Naming.fold(s.cutNamed(line, false).word)
		s.namesOfLines[line] = name
	}
	return name
}

func (s *setting) spellWord(word string) (string, error) {
	words := strings.Split(word, " ")
	for i, word := range words {
		var err error
		if words[i], err = cmp.Or(s.Syntax.Item, s.Syntax).spell(word, ""); err != nil {
			return "", err
		}
	}
	return strings.Join(words, " "), nil
}

func (n *Naming) fold(word string) string {
	if n.Fold == nil {
		return word
	}
	return n.Fold(word)
}

// namedLines is the [format.Part] for the lines of a key that have one naming word.
// Its share holds what follows the word on each.
type namedLines struct {
	key, rest  *setting
	word       string
	keepsFlags bool
	// places are the indexes of the key's lines that the share was taken from.
	places []int
	share  []*tree.Node
}

func (s *setting) named(word string, wish format.Wish) *namedLines {
	// The edits of the rest go to a view of their own, until Put makes them edits of the key.
	key := s.Key
	key.ID += " " + s.Naming.fold(word)
	rest := &setting{View: NewView(s.doc, s.options), Key: s.Naming.Rest(key), block: s.block, name: s.name, in: s.in}
	rest.values, rest.Naming = inSyntax{rest}, nil
	isScalar := wish.Value != nil && wish.Value.IsScalar() && wish.Value.Kind != tree.Expression
	return &namedLines{key: s, rest: rest, word: word, keepsFlags: isScalar}
}

func (n *namedLines) Take(whole *tree.Node) *tree.Node {
	name := n.key.Naming.fold(n.word)
	for i, line := range linesOf(whole) {
		if n.key.nameOfLine(line) == name {
			n.places, n.share = append(n.places, i), append(n.share, n.rest.readRest(n.key.cutNamed(line, n.keepsFlags)))
		}
	}
	return listOrNil(slices.Clone(n.share))
}

func (s *setting) readRest(line namedLine) *tree.Node {
	if line.rest == "" {
		return &tree.Node{}
	}
	return new(s.read(line.rest))
}

// Put writes each line of the share where one stood, and the others behind those.
func (n *namedLines) Put(whole, share *tree.Node) (*tree.Node, error) {
	old := linesOf(whole)
	if err := n.key.options.Budget.SpendOnPass(len(old)); err != nil {
		return nil, err
	}
	lines, next := slices.Clone(old), len(old)
	for _, place := range n.places {
		lines[place], next = nil, place+1
	}
	for _, step := range tree.DiffList(n.share, linesOf(share), func(_, _ *tree.Node) bool { return true }) {
		var err error
		switch {
		case step.Value == nil:
		case step.Old == tree.None:
			lines = slices.Insert(lines, next, nil)
			lines[next], err = n.line(nil, step.Value)
			next++
		case tree.Equal(n.share[step.Old], step.Value):
			lines[n.places[step.Old]] = old[n.places[step.Old]]
		default:
			lines[n.places[step.Old]], err = n.line(old[n.places[step.Old]], step.Value)
		}
		if err != nil {
			return nil, err
		}
	}
	lines = slices.DeleteFunc(lines, func(line *tree.Node) bool { return line == nil })
	for _, edit := range n.rest.edits {
		n.key.note(Edit{Path: edit.Path, Verb: edit.Verb, Word: n.key.Naming.fold(n.word), Old: old, New: lines})
	}
	if slices.Equal(lines, old) {
		return whole, nil
	}
	return listOrNil(lines), nil
}

// line returns the key's line with this behind the naming word, in the place of old if that is not nil.
func (n *namedLines) line(old, rest *tree.Node) (*tree.Node, error) {
	word, err := n.key.spellWord(n.word)
	cut := namedLine{head: word}
	if old != nil {
		cut = n.key.cutNamed(old, n.keepsFlags)
	}
	if err != nil {
		return nil, n.key.doc.nameError(n.word)
	}
	spelling, err := spellValue(n.rest.Key, rest, cut.rest)
	if err != nil {
		return nil, err
	}
	if cut.rest == "" || spelling == "" {
		cut.head = strings.TrimRight(cut.head, " \t\n")
	}
	if cut.rest == "" && spelling != "" {
		cut.head += " "
	}
	line, err := n.key.rawLine(nil, cut.head+spelling+cut.tail)
	if err != nil || old == nil {
		return line, err
	}
	return inPlaceOf(old, line), nil
}

// asEntries returns a key's lines under the names that they have in data, and the rule for those.
func (s *setting) asEntries(name string, lines *tree.Node) (entries []tree.Entry, rule *setting) {
	whole := []tree.Entry{{Raw: name, Value: lines}}
	if s.Naming == nil || !s.Naming.InData {
		return whole, s
	}
	rule, byWord := s.named("", format.Wish{}).rest, map[string]*tree.Node{}
	for _, line := range lines.Items {
		cut := s.cutNamed(line, false)
		if _, err := s.spellWord(cut.word); err != nil || !s.isNameable(cut.word) || cut.rest == "" {
			return whole, s // no layer could name this line
		}
		word := s.Naming.fold(cut.word)
		if byWord[word] == nil {
			byWord[word] = tree.NewList()
			entries = append(entries, tree.Entry{Raw: name + " " + cut.word, Value: byWord[word]})
		}
		byWord[word].Items = append(byWord[word].Items, rule.readRest(cut))
	}
	return entries, rule
}

// isNameable reports whether a layer could give a line's naming word in a key.
func (s *setting) isNameable(word string) bool {
	_, found := s.doc.cutName(s.block, s.name+" "+word)
	return found == word && word != ""
}

// warnOfDroppedName is for a keyword that was set whole, where one of its lines was likely meant.
func warnOfDroppedName(r *Review, edit Edit) error {
	if edit.Key.Naming == nil || edit.Word != "" || edit.Verb != format.Set {
		return nil
	}
	if edit.setting.lacksNames(edit.New, edit.Old) {
		r.Advise(edit, "this replaces all the key's lines, and drops one with another first word; "+
			"to set one line, put that word into the key, or use $replace if the others should go")
	}
	return nil
}

// WarnOfHiddenLines is for a program in which a block inherits a key's named lines only while it has none of its own.
func WarnOfHiddenLines(r *Review, edit Edit) error {
	if edit.Key.Naming == nil || len(edit.Old) > 0 || len(edit.New) == 0 {
		return nil
	}
	own := linesOf(edit.setting.holder.Get(edit.Key.ID))
	for in := edit.setting.in; in.outer != nil; in = in.outer {
		if inherited := in.outerData.Get(edit.Key.ID); inherited != nil {
			if edit.setting.lacksNames(own, inherited.Items) {
				r.Warn(edit, "the first %s in a block hides those of the blocks around it; repeat them here if they should still apply", edit.Name)
			}
			break
		}
	}
	return nil
}

// lacksNames reports whether one of the other lines has a naming word that none of these has.
func (s *setting) lacksNames(lines, others []*tree.Node) bool {
	names := map[string]bool{}
	for _, line := range lines {
		names[s.nameOfLine(line)] = true
	}
	return slices.ContainsFunc(others, func(line *tree.Node) bool { return !names[s.nameOfLine(line)] })
}
