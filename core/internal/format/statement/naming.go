package statement

import (
	"cmp"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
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
	// IsFlag, if set, reports a word that may end a line, and stays when a scalar is set.
	IsFlag func(word string) bool
	// InData puts the word into the key's name where a file is read, or is a layer.
	InData bool
	// Members is set where a line holds several names, each with a value. In data they are a map.
	Members *Members
}

// Members is how a line holds several names, as in Defaults a, b=c.
type Members struct {
	Cut func(spelling string) []Member
	// Spell returns a member's text. It copies the spacing of old, which may be "".
	Spell func(name, value, old string) (string, error)
	// Share, if set, returns the names whose members an edit of one is about. A new member gets the first.
	Share func(name string, verb format.Verb) []string
	// Empty, if set, returns the value that stands for a member's list with no items, or "" if such a member goes.
	Empty func(name string) string
}

// Member is a name in a line, with its value as that is spelt.
type Member struct {
	text.Span
	Name, Value string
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
	// Of one of several members, head and tail are what stands around its own text, and without is the line less that.
	own, without string
}

// cutAll returns each name of a line.
func (s *setting) cutAll(line *tree.Node, keepsFlags bool) (cuts []namedLine) {
	if s.Naming.Members == nil {
		return []namedLine{s.cutNamed(line, keepsFlags)}
	}
	spelling := line.Raw
	members := s.Naming.Members.Cut(spelling)
	for i, m := range members {
		cut := namedLine{word: m.Name, head: spelling[:m.Start], rest: m.Value, tail: spelling[m.End:], own: spelling[m.Start:m.End]}
		if i > 0 {
			cut.without = spelling[:members[i-1].End] + cut.tail
		} else if len(members) > 1 {
			cut.without = spelling[members[1].Start:]
		}
		cuts = append(cuts, cut)
	}
	return cuts
}

func (s *setting) cutNamed(line *tree.Node, keepsFlags bool) namedLine {
	list := inSyntax{s}.split(line, " ", nil)
	if len(list.items) == 0 {
		return namedLine{}
	}
	spelling, words := inSyntax{s}.asSpelt(line), list.pieces.Spans()
	start, end := min(s.Naming.length(list.items[0].Text), len(words)), len(words)
	// A layer names a line by text, and a word with an open quote or a variable is none.
	if slices.ContainsFunc(list.items[:start], func(word *tree.Node) bool { return word.Kind == tree.Expression }) {
		return namedLine{head: spelling}
	}
	for keepsFlags && s.Naming.IsFlag != nil && end > start+1 && s.Naming.IsFlag(list.items[end-1].Text) {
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

// namesOf returns the naming words of a line, folded.
func (s *setting) namesOf(line *tree.Node) []string {
	names, known := s.namesOfLines[line]
	if !known {
		for _, cut := range s.cutAll(line, false) {
			names = append(names, s.Naming.fold(cut.word))
		}
		s.namesOfLines[line] = names
	}
	return names
}

func (s *setting) spellWord(word string) (string, error) {
	if s.Naming.Members != nil {
		return word, nil // which Spell judges
	}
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

// isNameable reports whether a layer could give a line's naming word in a key.
func (s *setting) isNameable(word string) bool {
	_, found := s.doc.cutName(s.block, s.name+" "+word)
	return found == word && word != ""
}

// restRule returns the rule for what follows a naming word. Its edits go to a view of their own.
func (s *setting) restRule(word string) *setting {
	key := s.Key
	key.ID += " " + s.Naming.fold(word)
	rest := &setting{View: NewView(s.doc, s.options), Key: s.Naming.Rest(key), block: s.block, name: s.name + " " + word, in: s.in, isFallback: s.isFallback}
	rest.values, rest.Naming = inSyntax{rest}, nil
	return rest
}

// ruleFor returns the rule for a name that may hold a naming word.
func (v *View) ruleFor(block, name string) *setting {
	keyword, word := v.doc.cutName(block, name)
	if word == "" {
		return v.setting(block, name)
	}
	return v.setting(block, keyword).restRule(word)
}

func (s *setting) readRest(line namedLine) *tree.Node {
	if line.rest == "" {
		return &tree.Node{}
	}
	return new(s.read(line.rest))
}

// namesIn returns the parts of a line as [Naming.InData] has them, or none if a layer could not name each.
func (s *setting) namesIn(line *tree.Node) []namedLine {
	if s.Naming == nil || !s.Naming.InData {
		return nil
	}
	cuts := s.cutAll(line, false)
	for _, cut := range cuts {
		if _, err := s.spellWord(cut.word); err != nil || !s.isNameable(cut.word) || cut.rest == "" && !s.restRule(cut.word).MayBeBare {
			return nil
		}
	}
	return cuts
}

// byName returns a key's lines under the names that they have in data.
func (s *setting) byName(name string, lines *tree.Node) (entries []tree.Entry) {
	if s.Keyword != "" {
		return []tree.Entry{{Raw: s.inForce(lines.Items).Tag, Value: tree.NewList(s.inForce(lines.Items))}}
	}
	byWord := map[string]*tree.Node{}
	for _, line := range lines.Items {
		cuts := s.namesIn(line)
		if cuts == nil {
			return []tree.Entry{{Raw: name, Value: lines}}
		}
		for _, cut := range cuts {
			word := s.Naming.fold(cut.word)
			if byWord[word] == nil {
				byWord[word] = tree.NewList()
				entries = append(entries, tree.Entry{Raw: withWord(name, cut.word), Value: byWord[word]})
			}
			byWord[word].Items = append(byWord[word].Items, s.restRule(cut.word).readRest(cut))
		}
	}
	return entries
}

// withWord returns the name in data of a keyword's lines with a naming word.
func withWord(keyword, word string) string {
	return strings.Join(strings.Fields(keyword), "") + " " + word
}
