package judges

import (
	"cmp"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// program is a real program that reads a family of files, with what random families are made of.
type program struct {
	name, format string
	// members are the files that a family may have. The first is where `effective` starts.
	members []member
	keys    []familyKey
	// blocks are those that a layer edits, for a key that names none. Lines also stand in otherBlocks. The top is "".
	blocks, otherBlocks []string
	// header and line are the forms of a block's start and of a setting, in which BLOCK, KEY and VALUE are replaced.
	header, line string
	// first starts the main file.
	first string
	// read returns what is in force, by "block>key".
	read func(s scratch) (settings, error)
	// alone starts the names under which read gives one block by itself, where the program merges it with others.
	alone string
	// second starts the names under which read gives what a second program makes of the files.
	second string
	// apart is a block whose lists take the place of those at the top, and so build on nothing.
	apart string
	// columns are given for a table, in whose keys they are the words. The last is for the value.
	columns []string
	// needsLF marks a program to which CR is part of a value.
	needsLF bool
}

type member struct {
	path string
	// includes are lines that the file has, each as "block>line".
	includes []string
	link     string
	// always marks a file that every family has, and isTarget one that is edited.
	always, isTarget bool
	// isInBlock marks a file that is included in a block, where some keys may not stand.
	isInBlock bool
}

type familyKey struct {
	name string
	// spelling is another name that the program takes for it.
	spelling string
	blocks   []string
	shape    shape
	// values are never the program's default.
	values []string
	// separator parts the items on one line, and isExplicit says that a layer must give it.
	separator  string
	isExplicit bool
	// first may start a line's value, and resets lets an empty line stand above one.
	first  string
	resets bool
	// byName marks a list of NAME=value in which the program keeps the last of each name.
	byName bool
	// mayReplace marks a list of which some lines take the place of all the earlier ones.
	mayReplace bool
	// operators may follow the name on a line.
	operators []string
}

type shape int

const (
	single shape = iota
	// command is single, in a program that wants a reset above each line.
	command
	// oneLine is a list of which one line counts.
	oneLine
	addsUp
	// shared adds up, and is never set whole.
	shared
)

func (p program) blocksOf(k familyKey) []string {
	switch {
	case k.blocks != nil:
		return k.blocks
	case p.blocks != nil:
		return p.blocks
	}
	return []string{""}
}

type dice struct{ *rand.Rand }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func oneOf[T any](d dice, all []T) T { return all[d.IntN(len(all))] }

// items returns up to a number of a key's values, no two of one name.
func (d dice) items(k familyKey, most int) (items []string) {
	for range 1 + d.IntN(most) {
		if item := oneOf(d, k.values); !slices.ContainsFunc(items, named(item)) {
			items = append(items, item)
		}
	}
	return items
}

func named(item string) func(string) bool {
	name, _, _ := strings.Cut(item, "=")
	return func(other string) bool { return other == name || strings.HasPrefix(other, name+"=") }
}

// family returns random files, most of whose lines are for one key.
func (d dice) family(p program, favourite familyKey) files {
	all := files{}
	for _, m := range p.members {
		switch {
		case !m.always && d.oneIn(2):
		case m.link != "":
			all[m.path] = linkTo + m.link
		default:
			all[m.path] = d.text(p, m, favourite)
		}
	}
	return all
}

func (d dice) text(p program, m member, favourite familyKey) string {
	lines, seen := slices.Clone(m.includes), map[string]bool{}
	for range d.IntN(4) {
		k := oneOf(d, append([]familyKey{favourite, favourite, favourite}, p.keys...))
		block := oneOf(d, slices.Concat(p.blocksOf(k), p.blocksOf(k)[:1]))
		if k.blocks == nil && p.otherBlocks != nil && d.oneIn(4) {
			block = oneOf(d, p.otherBlocks)
		}
		if (!k.byName || !seen[k.name]) && (!m.isInBlock || k.blocks == nil) {
			lines, seen[k.name] = append(lines, block+">"+d.setting(p, k)), true
		}
	}
	d.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	slices.SortStableFunc(lines, func(a, b string) int { return min(strings.Index(a, ">"), 1) - min(strings.Index(b, ">"), 1) })
	var text, open string
	if m.path == p.members[0].path {
		text = p.first
	}
	for _, line := range lines {
		block, line, _ := strings.Cut(line, ">")
		if block != open {
			text, open = text+strings.ReplaceAll(p.header, "BLOCK", block)+"\n", block
		}
		text += strings.ReplaceAll(line, "BLOCK", block) + oneOf(d, []string{"\n", "\n", "\n\n"})
	}
	if !p.needsLF && d.oneIn(6) {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

func (d dice) setting(p program, k familyKey) string {
	name, value := oneOf(d, []string{k.name, cmp.Or(k.spelling, k.name)}), oneOf(d, k.values)
	if k.separator != "" {
		value = strings.Join(d.items(k, 3), k.separator)
	}
	if k.operators != nil {
		name += oneOf(d, k.operators)
	}
	line := func(value string) string { return strings.NewReplacer("KEY", name, "VALUE", value).Replace(p.line) }
	if k.shape == command || k.resets && d.oneIn(4) {
		return line("") + "\n" + line(value)
	}
	return line(oneOf(d, []string{"", k.first}) + value)
}

// wish is what one layer wants of one key.
type wish struct {
	key   familyKey
	block string
	// verb is a list directive, or "" to set the key.
	verb  string
	items []string
}

func (d dice) wish(p program, k familyKey) wish {
	w := wish{key: k, block: oneOf(d, p.blocksOf(k)), items: d.items(k, 2)}
	verbs := []string{"", "$append", "$prepend", "$remove"}
	switch {
	case k.shape == single || k.shape == command:
		w.items, verbs = w.items[:1], verbs[:1]
	case p.apart != "" && k.shape == addsUp && strings.HasPrefix(w.block, p.apart):
		verbs = verbs[:1]
	case k.name == "SetEnv": // OpenSSH keeps the first of a name, so an item that is only added may not count
		verbs = []string{"", "$merge", "$remove"}
	case k.byName:
		verbs = []string{"", "$append", "$merge", "$remove"}
	case strings.Contains(k.values[0], "="):
		verbs = append(verbs, "$merge")
	}
	w.verb = oneOf(d, verbs)
	return w
}

func (w wish) layer() object {
	var value any = w.items
	switch {
	case w.verb != "":
		directives := object{w.verb: w.items}
		if w.verb == "$merge" {
			directives["$by"] = "="
		}
		if w.key.isExplicit {
			directives["$separator"] = w.key.separator
		}
		value = directives
	case w.key.shape == single || w.key.shape == command:
		value = w.items[0]
	}
	if w.block == "" {
		return object{w.key.name: value}
	}
	return object{w.block: object{w.key.name: value}}
}

// isMetBy reports whether the items in force are as wished.
func (w wish) isMetBy(held []string) bool {
	if w.verb == "" && w.key.shape == oneLine {
		return slices.Equal(held, w.items)
	}
	for _, item := range w.items {
		if slices.Contains(held, item) == (w.verb == "$remove") || w.verb == "$merge" && !slices.Contains(lastOfEachName(held), item) {
			return false
		}
	}
	isOther := func(item string) bool { return !slices.Contains(w.items, item) }
	return w.verb != "" || w.key.shape == shared || !slices.ContainsFunc(held, isOther)
}

// rest returns the items of which the wish does not speak.
func (w wish) rest(held []string) []string {
	for _, item := range w.items {
		held = slices.DeleteFunc(slices.Clone(held), named(item))
	}
	return asSet(held)
}

func asSet(items []string) []string { return slices.Compact(slices.Sorted(slices.Values(items))) }

func lastOfEachName(items []string) (last []string) {
	for _, item := range items {
		last = append(slices.DeleteFunc(last, named(item)), item)
	}
	return last
}

var beforeKey = regexp.MustCompile(`^\s*(export |Defaults\S* !?)?`)

// isOn reports whether a line sets the key.
func (k familyKey) isOn(line string) bool {
	line = beforeKey.ReplaceAllString(line, "")
	return strings.HasPrefix(line, k.name) || k.spelling != "" && strings.HasPrefix(line, k.spelling)
}

// itemsIn returns the key's values among some that a program or Inlay gives, which leaves out defaults.
func (k familyKey) itemsIn(lines []string) (items []string) {
	for _, line := range lines {
		if k.separator == "" {
			items = append(items, line)
		} else {
			items = append(items, strings.Fields(strings.ReplaceAll(line, k.separator, " "))...)
		}
	}
	if k.byName {
		items = lastOfEachName(items)
	}
	return slices.DeleteFunc(items, func(item string) bool { return !slices.Contains(k.values, item) })
}
