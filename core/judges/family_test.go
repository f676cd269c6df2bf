package judges

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/value"
	runner "github.com/inlay-config/inlay/internal/run"
)

// TestFamilies makes one edit in each of many random families. The program says what is in force before and after.
func TestFamilies(t *testing.T) {
	t.Parallel()
	for _, p := range programs {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			s, outcomes := newScratch(t), map[string]int{}
			for i := range *rounds / 2 {
				d := dice{rand.New(rand.NewPCG(*seed, uint64(i)))}
				key, targets := oneOf(d, p.keys), slices.DeleteFunc(slices.Clone(p.members), func(m member) bool { return !m.isTarget })
				r := round{scratch: s, program: p, start: d.family(p, key), target: oneOf(d, targets).path, wish: d.wish(p, key)}
				outcome, err := r.play()
				if err != nil {
					t.Errorf("round %d: %v\n%s gets %s\n%s== which became ==\n%s", i, err, r.target, asJSON(r.wish.layer()), r.start, s.files().changedFrom(r.start))
				}
				outcomes[outcome]++
			}
			t.Log(outcomes)
			if outcomes["in force"] == 0 || outcomes["resolved"] == 0 {
				t.Error("want edits both with and without conflicts")
			}
		})
	}
}

// round is one edit of one family.
type round struct {
	scratch
	program
	start  files
	target string
	wish   wish
	// wasMet says that the program had what is wished before the edit.
	wasMet bool
}

var (
	// guards refuse an edit whatever the other files hold.
	guards = regexp.MustCompile(`lets everyone in|cannot hold an empty list`)
	// doubts are the reasons for which resolve may leave a conflict to the user.
	doubts = regexp.MustCompile(`never reads|a package's or a running program's|is outside /|writes that file itself|in another block|` +
		`has code that|clears this key|key's earlier lines|the program skips|would bring other lines into force|stands in this file|sets more than this|` + guards.String())
)

func (r round) edit(conflicts string) (runner.Result, error) {
	return r.inlay(object{"path": r.target, "create": true, "config_type": r.format, "conflicts": conflicts, "config_overrides": r.layer()})
}

func (r round) layer() object {
	if r.columns == nil {
		return r.wish.layer()
	}
	row := object{}
	for i, cell := range append(strings.Fields(r.wish.key.name), r.wish.items[0]) {
		row[r.columns[i]] = cell
	}
	return object{"$merge": []object{row}}
}

func (r round) play() (outcome string, err error) {
	r.hold(r.start)
	before, err := r.read(r.scratch)
	if err != nil {
		return "", fmt.Errorf("the program rejects the family: %w", err)
	}
	if err := r.checkEffective(before); err != nil {
		return "", err
	}
	r.wasMet = r.isMetBy(before)
	warned, err := r.edit("warn")
	if err != nil && guards.MatchString(err.Error()) {
		return "guarded", nil
	} else if err != nil {
		return "", err
	}
	after, complaint := r.read(r.scratch)
	edited, inForce := r.files(), complaint == nil && r.isMetBy(after)

	r.hold(r.start)
	_, refusal := r.edit("error")
	switch {
	case refusal != nil && !maps.Equal(r.files(), r.start):
		return "", fmt.Errorf("a refusal changed files: %w", refusal)
	case (refusal != nil) != strings.Contains(strings.Join(warned.Warnings, "\n"), "set conflicts to"):
		return "", fmt.Errorf("warn says %q, and error says %s", warned.Warnings, fmt.Sprint(refusal))
	case refusal == nil && !inForce:
		return "", fmt.Errorf("error passes, and the program has %v %s", after, fmt.Sprint(complaint))
	case refusal != nil && inForce && !r.isMetByChance(refusal):
		return "", fmt.Errorf("the value is in force, and error says: %w", refusal)
	}

	r.hold(r.start)
	_, err = r.edit("resolve")
	switch resolved := r.files(); {
	case err != nil && (refusal == nil || !doubts.MatchString(err.Error()) || !maps.Equal(resolved, r.start)):
		return "", fmt.Errorf("resolve fails: %w", err)
	case err != nil:
		return "refused: " + doubts.FindString(err.Error()), nil
	case refusal == nil && !maps.Equal(resolved, edited):
		return "", fmt.Errorf("resolve changes more than warn, which gave\n%s", edited.changedFrom(r.start))
	case refusal == nil:
		return "in force", r.checkResolved(before, after)
	}
	if after, err = r.read(r.scratch); err != nil {
		return "", fmt.Errorf("the program rejects the resolved family: %w", err)
	}
	return "resolved", r.checkResolved(before, after)
}

func (r round) isMetBy(read settings) bool {
	name := r.wish.block + ">" + r.wish.key.name
	return r.wish.isMetBy(r.wish.key.itemsIn(read[name])) && r.wish.isMetBy(r.wish.key.itemsIn(read[r.second+name]))
}

// isMetByChance reports a refusal that is right about its line, while another line happens to give what was wished.
func (r round) isMetByChance(refusal error) bool {
	says := func(words string) bool { return strings.Contains(refusal.Error(), words) }
	switch w := r.wish; {
	case w.key.isExplicit && w.verb == "" && says("hides"): // as one word of a line that Inlay was not told to cut
		return true
	case says("clears this key") || says("the program skips"): // and another line gives it again
		return r.wasMet
	case says("key's earlier lines"): // and has the items itself
		return true
	case w.key.byName && w.verb == "$remove" && says("holds an item"): // by giving the name another value
		return true
	}
	return says("never reads") && r.wasMet
}

func (r round) checkResolved(before, after settings) error {
	w, resolved := r.wish, r.files()
	if !r.isMetBy(after) {
		return fmt.Errorf("after resolve the program has %v", after)
	}
	for _, k := range r.keys {
		for _, block := range slices.Concat(r.blocksOf(k), r.otherBlocks) {
			old, now := k.itemsIn(before[block+">"+k.name]), k.itemsIn(after[block+">"+k.name])
			switch {
			case k.name != w.key.name:
				old, now = asSet(old), asSet(now)
			case k.mayReplace:
				continue
			case block == w.block && w.verb != "":
				old, now = w.rest(old), w.rest(now)
			case block == w.block || slices.Contains([]string{"", "Host *", "Match all"}, w.block):
				continue // what holds everywhere shows in each block
			}
			if !slices.Equal(old, now) {
				return fmt.Errorf("%s>%s went from %q to %q", block, k.name, old, now)
			}
		}
	}
	for path := range resolved.changedFrom(r.start) {
		if !strings.HasPrefix(path, "/etc/") && !strings.HasPrefix(path, "/srv/home/") {
			return fmt.Errorf("resolve changed %s", path)
		}
	}
	if again, err := r.edit("resolve"); err != nil || again.Changed || !maps.Equal(r.files(), resolved) {
		return fmt.Errorf("a second run fails or changes something (%s); the first gave\n%s", fmt.Sprint(err), resolved.changedFrom(r.start))
	}
	return r.checkEffective(after)
}

// checkEffective holds the data, and the lines that it names as its sources, to the program.
func (r round) checkEffective(read settings) error {
	result, err := r.inlay(object{"src": r.members[0].path, "config_type": r.format, "read": true, "effective": true, "conflicts": "error"})
	if err != nil {
		return fmt.Errorf("effective fails: %w", err)
	}
	for _, k := range r.keys {
		block, data := r.blocksOf(k)[0], result.Data
		if block != "" {
			data = underEither(data, block, block)
		}
		var lines []string
		data = underEither(r.byKey(data, k), k.name, k.spelling)
		for _, item := range append(slices.Clone(data.Items()), data) {
			if item.Kind() == value.KindString {
				lines = append(lines, item.Text())
			}
		}
		got, want := k.itemsIn(lines), k.itemsIn(read[r.alone+block+">"+k.name])
		if k.shape == addsUp || k.shape == shared { // which some programs sort, or rid of repeats
			got, want = asSet(got), asSet(want)
		}
		if !slices.Equal(got, want) {
			return fmt.Errorf("effective has %q for %s, and the program %q", got, k.name, want)
		}
	}
	all := r.files()
	for _, source := range result.Sources {
		text := all[filepath.Clean(source.File)]
		for strings.HasPrefix(text, linkTo) {
			target := strings.TrimPrefix(text, linkTo)
			if !filepath.IsAbs(target) {
				target = filepath.Join(filepath.Dir(source.File), target)
			}
			text = all[target]
		}
		lines := strings.Split(text, "\n")
		line := lines[min(source.Line, len(lines))-1]
		name, _ := source.Path[len(source.Path)-1].(string)
		isKey := func(k familyKey) bool { return k.name == name || k.spelling == name }
		if i := slices.IndexFunc(r.keys, isKey); i >= 0 && !r.keys[i].isOn(line) {
			return fmt.Errorf("%s, line %d, is no source of %v", source.File, source.Line, source.Path)
		}
	}
	return nil
}

// byKey returns data as it is, or of a table the last row for a key, as a map with that key.
func (p program) byKey(data value.Value, k familyKey) value.Value {
	for _, row := range slices.Backward(data.Items()) {
		var cells []string
		for _, cell := range row.Entries() {
			cells = append(cells, cell.Value.Text())
		}
		if k.isOn(strings.Join(cells, " ")) {
			return one(k.name, value.String(cells[len(p.columns)-1]))
		}
	}
	return data
}

// underEither returns what a map has under one of two names, or null.
func underEither(data value.Value, name, other string) value.Value {
	for _, entry := range data.Entries() {
		if entry.Key == name || entry.Key == other {
			return entry.Value
		}
	}
	return value.Value{}
}
