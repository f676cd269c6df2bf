package judges

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
)

var (
	seed   = flag.Uint64("seed", 1, "the seed of the edits")
	rounds = flag.Int("rounds", 80, "how many edited files each judge reads")
)

// slot is a key to edit: its path in a request, and the program's name for it.
type slot struct {
	path, name string
	kind       kind
	// split gives the items of a list that the program prints as one value.
	split func(string) []string
}

type kind int

const (
	text kind = iota
	boolean
	list
	// phrases is a list of words, of which one item may give several.
	phrases
)

func commas(s string) (items []string) {
	for item := range strings.SplitSeq(s, ",") {
		items = append(items, strings.Trim(item, " "))
	}
	return items
}

func words(s string) []string { return strings.Split(strings.Trim(singleSpaced(s), " "), " ") }

func atBlanks(s string) []string {
	return strings.FieldsFunc(s, func(c rune) bool { return c == ' ' || c == '\t' })
}

// trial is an edited file, with what its program must read.
type trial struct {
	file
	want  settings
	story string
}

// TestValuesArrive edits a few slots at a time. The program must read the new
// values and all else as before, or Inlay must give a reason that the docs list.
func TestValuesArrive(t *testing.T) {
	withSlots := slices.DeleteFunc(slices.Clone(judges), func(j judge) bool { return j.table != nil })
	forEachJudge(t, withSlots, func(t *testing.T, j judge) {
		var names []string
		for _, s := range j.slots {
			names = append(names, s.name)
		}
		before := j.read(t, []file{{j.sample, names}})[0]
		if before.Complaint != "" || len(before.Settings) == 0 {
			t.Fatalf("the sample gives %+v", before)
		}
		g := generator{Rand: rand.New(rand.NewPCG(*seed, 0)), judge: j, before: j.itemized(before.Settings), reasons: documentedReasons(t)}
		trials, files := make([]trial, j.rounds()), make([]file, j.rounds())
		for i := range trials {
			trials[i] = g.trial(t)
			files[i] = file{trials[i].text, names}
		}
		for i, got := range j.read(t, files) {
			if got.Complaint != "" {
				t.Errorf("%s\nthe program says: %.500s\n%.2000s", trials[i].story, got.Complaint, trials[i].text)
			} else if diff := cmp.Diff(withoutEmpty(trials[i].want), withoutEmpty(j.itemized(got.Settings))); diff != "" {
				t.Errorf("%s\n-want +read:\n%.2000s\n%.2000s", trials[i].story, diff, trials[i].text)
			}
		}
		t.Logf("%d edits arrived, and %d were refused", g.accepted, g.refused)
		if g.refused > g.accepted/2 && j.usual == nil {
			t.Error("over a third of the edits were refused")
		}
	})
}

func (j judge) rounds() int {
	if j.fewRounds {
		return *rounds / 4
	}
	return *rounds
}

// itemized returns the settings with each list cut into its items.
func (j judge) itemized(read settings) settings {
	read = maps.Clone(read)
	for _, s := range j.slots {
		if s.split != nil && len(read[s.name]) == 1 {
			read[s.name] = s.split(read[s.name][0])
		}
	}
	return read
}

// withoutEmpty drops empty values, which most programs print like unset ones.
func withoutEmpty(all settings) settings {
	maps.DeleteFunc(all, func(_ string, values []string) bool { return len(values) == 0 || slices.Equal(values, []string{""}) })
	return all
}

// documentedReasons returns the words that the tables of refusals in the docs quote.
func documentedReasons(t *testing.T) (reasons []string) {
	for _, name := range []string{"dialects.md", "rows.md", "blocks.md"} {
		page, err := os.ReadFile("../../docs/" + name)
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range regexp.MustCompile(`(?m)^\| "(.+?)" \|`).FindAllStringSubmatch(string(page), -1) {
			reasons = append(reasons, row[1])
		}
	}
	return reasons
}

type generator struct {
	*rand.Rand
	judge
	before            settings
	reasons, ordinary []string
	accepted, refused int
}

func (g *generator) trial(t *testing.T) trial {
	sample, want, render := g.savedSample(), maps.Clone(g.before), g.render
	if g.IntN(5) == 0 {
		render = g.fill
	}
	var edits []edit
	var story []string
	for _, s := range g.slots {
		if g.IntN(3) == 0 {
			continue
		}
		g.expect(g.usual[s.path])
		c := g.change(s)
		told := fmt.Sprintf("%s: %s %.200q", s.path, c.verb, c.operands)
		alone, err := render(sample, edit{s.path, c.value})
		if err != nil {
			g.checkRefusal(t, told, c, err)
			continue
		}
		if len(alone.Warnings) > 0 && g.isOrdinary(c) {
			t.Errorf("%s is ordinary, and got the warnings %q", told, alone.Warnings)
		}
		if (g.format == "env" || g.format == "php") && strings.Contains(sample, "\r") && strings.Contains(strings.Join(c.operands, ""), "\n") {
			g.refused++ // the docs say that its line breaks gain a CR
			continue
		}
		g.accepted++
		edits, story, want[s.name] = append(edits, edit{s.path, c.value}), append(story, told), g.printed(c.want)
		if s.kind == phrases && s.split != nil {
			want[s.name] = s.split(strings.Join(c.want, " "))
		} else if s.kind == phrases {
			want[s.name] = atBlanks(strings.Join(c.want, " "))
		}
	}
	result, err := render(sample, edits...)
	if err != nil {
		t.Fatalf("%q are refused only together: %v", story, err)
	}
	if again, err := g.render(result.Content, edits...); err != nil || again.Content != result.Content {
		t.Errorf("%q: a second run gave %q, %v", story, again.Content, err)
	}
	return trial{file{text: result.Content}, want, strings.Join(story, "\n")}
}

// fill is render, except that each string goes in through a placeholder.
func (j judge) fill(text string, edits ...edit) (core.Result, error) {
	var vars []value.Entry
	edits = slices.Clone(edits)
	for i, e := range edits {
		if e.value.Kind() == value.KindString {
			vars = append(vars, value.Entry{Key: fmt.Sprint("variable", i), Value: e.value})
			edits[i].value = value.String(fmt.Sprint("variable", i))
		}
	}
	template, err := j.render(text, edits...)
	if err != nil {
		return template, err
	}
	content := regexp.MustCompile(`variable\d+`).ReplaceAllString(template.Content, "{{ $0 }}")
	return core.Render(core.Request{Format: j.format, Content: content, Vars: value.Map(vars...)})
}

func (g *generator) checkRefusal(t *testing.T, told string, c change, err error) {
	g.refused++
	refusal, ok := errors.AsType[*core.Error](err)
	if g.isOrdinary(c) {
		t.Errorf("%s is ordinary, and was refused: %v", told, err)
	} else if !ok || !slices.ContainsFunc(g.reasons, func(reason string) bool { return strings.Contains(refusal.Message, reason) }) {
		t.Errorf("%s was refused for a reason that the docs lack: %v", told, err)
	}
}

func (g *generator) printed(values []string) []string {
	if g.shown == nil {
		return values
	}
	shown := make([]string, len(values))
	for i, v := range values {
		shown[i] = g.shown(v)
	}
	return shown
}

// savedSample returns the sample as one editor or another saves it.
func (g *generator) savedSample() string {
	switch pick := g.IntN(6); {
	case pick == 0 && !g.needsLastNewline:
		return strings.TrimSuffix(g.sample, "\n")
	case pick == 1 && !g.needsLF:
		// Some take the CR as part of the value inside quotes, where the samples' lines all start with "two".
		return strings.NewReplacer("\ntwo", "\ntwo", "\n", "\r\n").Replace(g.sample)
	}
	return g.sample
}

// change is a value for a slot, with the strings in it and what the slot must then hold.
type change struct {
	verb     string
	operands []string
	value    value.Value
	want     []string
}

func (g *generator) isOrdinary(c change) bool {
	return !slices.ContainsFunc(c.operands, func(s string) bool { return !slices.Contains(g.ordinary, s) })
}

// expect sets the values that the next change must be able to hold, which for none are the ordinary ones.
func (g *generator) expect(usual []string) {
	g.ordinary = usual
	if usual == nil {
		g.ordinary = ordinary
	}
}

func (g *generator) change(s slot) change {
	switch {
	case s.kind == boolean && g.IntN(2) == 0:
		return change{"true", nil, value.Bool(true), []string{g.yes}}
	case s.kind == boolean:
		return change{"false", nil, value.Bool(false), []string{g.no}}
	case g.IntN(12) == 0:
		return change{"$delete", nil, one("$delete", value.Bool(true)), nil}
	case s.kind == list, s.kind == phrases:
		return g.listChange(g.before[s.name])
	}
	v := g.text()
	return change{"set", []string{v}, value.String(v), []string{v}}
}

func (g *generator) listChange(old []string) change {
	items := []string{g.ordinary[g.IntN(len(g.ordinary))]}
	if other := g.text(); other != items[0] && other != "" && !slices.Contains(old, other) {
		items = append(items, other)
	}
	switch pick := g.IntN(4); {
	case pick == 0:
		return change{"$append", items, one("$append", listOf(items)), slices.Concat(old, items)}
	case pick == 1:
		return change{"$prepend", items, one("$prepend", listOf(items)), slices.Concat(items, old)}
	case pick == 2 && len(old) > 1:
		at := g.IntN(len(old))
		return change{"$remove " + old[at], nil, one("$remove", listOf(old[at:at+1])), slices.Concat(old[:at], old[at+1:])}
	}
	return change{"set the list", items, listOf(items), items}
}

func listOf(items []string) value.Value {
	values := make([]value.Value, len(items))
	for i, item := range items {
		values[i] = value.String(item)
	}
	return value.List(values...)
}

var (
	// ordinary values must be accepted everywhere.
	ordinary = []string{"word", "Mixed_Case-2", "4096", "1.5GB", "a.b", "srv/data/x.log", "192.0.2.7:80", "ops@example.org", "Zürich"}
	// pieces are syntax in one dialect or another. None harms a shell that takes it for code.
	pieces = append(strings.Split("abZ70   \t\n\r\f#;=:,.-_''\"\"\\\\$`%~!&|*?()[]{}<>^éà\u00a0\u2028日🙂", ""),
		"word", "word", "  ", " #", `\n`, "$x", "${x}", "$(x)", "on", "no", "null", "PHP_OS")
)

func (g *generator) text() string {
	switch g.IntN(40) {
	case 0:
		return ""
	case 1:
		return strings.Repeat("long", 200<<g.IntN(4)) // some programs cut their lines
	case 2, 3, 4, 5, 6, 7, 8, 9:
		return g.ordinary[g.IntN(len(g.ordinary))]
	}
	var chosen []string
	for range 1 + g.IntN(4) {
		if piece := pieces[g.IntN(len(pieces))]; !strings.ContainsAny(piece, g.syntax) {
			chosen = append(chosen, piece)
		}
	}
	s := strings.Join(chosen, "")
	if s == "on" || s == "no" {
		return s + "," + s // alone it is a boolean, which PHP is to evaluate
	}
	return s
}
