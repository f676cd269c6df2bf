package judges

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
)

// table is what the rows of a judge's sample are made of.
type table struct {
	// kinds holds the columns of each kind of row. The first tells the sample's rows of that kind apart.
	kinds [][]column
	// position is what a layer needs beside a new row.
	position object
	// isBare marks rows that are the text of their one column.
	isBare bool
}

type column struct {
	name string
	// usual are the ordinary values of a column that takes only some.
	usual  []string
	isList bool
	// form has a * for the string, and may have a ? for a number that no other item has.
	form string
	// joint parts the items of a list that the program gives as one text.
	joint string
	// shown gives a string as the program does, where that is not as it is.
	shown func(string) string
}

// TestCellsArrive changes a cell, or adds or removes a row. The program must
// read that and all else as before, or Inlay must give a reason that the docs list.
func TestCellsArrive(t *testing.T) {
	withTable := slices.DeleteFunc(slices.Clone(judges), func(j judge) bool { return j.table == nil })
	forEachJudge(t, withTable, func(t *testing.T, j judge) {
		before := j.read(t, []file{{text: j.sample}})[0]
		if before.Complaint != "" || len(before.Rows) < 2 {
			t.Fatalf("the sample gives %+v", before)
		}
		g := rowGenerator{generator{Rand: rand.New(rand.NewPCG(*seed, 0)), judge: j, reasons: documentedReasons(t)}, before.Rows}
		var trials []rowTrial
		var files []file
		for len(trials) < j.rounds() && g.refused < 10*j.rounds() {
			if trial, isAccepted := g.trial(t); isAccepted {
				trials, files = append(trials, trial), append(files, trial.file)
			}
		}
		for i, got := range j.read(t, files) {
			if got.Complaint != "" {
				t.Errorf("%.500s\nthe program says: %.500s\n%.1000s", trials[i].story, got.Complaint, trials[i].text)
			} else if diff := gocmp.Diff(inAnyOrder(trials[i].want), inAnyOrder(got.Rows)); diff != "" {
				t.Errorf("%.500s\n-want +read:\n%.2000s\n%.1000s", trials[i].story, diff, trials[i].text)
			}
		}
		t.Logf("%d edits arrived, and %d were refused", len(trials), g.refused)
		if len(trials) < j.rounds() {
			t.Error("nearly all edits were refused")
		}
	})
}

func inAnyOrder(rows []settings) (texts []string) {
	for _, r := range rows {
		texts = append(texts, fmt.Sprintf("%q", withoutEmpty(maps.Clone(r))))
	}
	return slices.Sorted(slices.Values(texts))
}

// rowTrial is an edited table, with the rows that its program must read.
type rowTrial struct {
	file
	want  []settings
	story string
}

type rowGenerator struct {
	generator
	rows []settings
}

// placeholder stands in a template for the string of a trial.
const placeholder = "variable0"

// rowEdit is a layer, with the change that it makes to one cell and the rows that must result.
type rowEdit struct {
	change
	layer object
	want  []settings
	// row is the layer's item that has the cell, where a placeholder could stand for it.
	row    object
	column string
}

func (g *rowGenerator) trial(t *testing.T) (trial rowTrial, isAccepted bool) {
	e, sample := g.edit(), g.savedSample()
	trial = rowTrial{want: e.want, story: asJSON(e.layer)}
	for _, row := range e.want {
		trial.names = slices.Concat(trial.names, row["user"], row["domain"])
	}
	result, err := g.merge(sample, e.layer)
	if again, errAgain := g.merge(result.Content, e.layer); err == nil && (errAgain != nil || again.Content != result.Content) {
		t.Errorf("%.500s: a second run gave %.1000q, %v", trial.story, again.Content, errAgain)
	}
	if e.row != nil && g.IntN(3) == 0 {
		e.row[e.column] = placeholder
		if template, refusal := g.merge(sample, e.layer); refusal == nil {
			trial.story += " through a placeholder"
			content := strings.ReplaceAll(template.Content, placeholder, "{{ v }}")
			result, err = core.Render(core.Request{Format: g.format, Content: content, Vars: one("v", e.value)})
		}
	}
	if err != nil {
		g.checkRefusal(t, fmt.Sprintf("%.500s", trial.story), e.change, err)
	} else if len(result.Warnings) > 0 && g.isOrdinary(e.change) {
		t.Errorf("%s is ordinary, and got the warnings %q", trial.story, result.Warnings)
	}
	trial.text = result.Content
	return trial, err == nil
}

func (g *rowGenerator) edit() rowEdit {
	d := dice{g.Rand}
	kind, at := oneOf(d, g.table.kinds), g.IntN(len(g.rows))
	for g.rows[at][kind[0].name] == nil {
		at = g.IntN(len(g.rows))
	}
	match, col := object{kind[0].name: g.rows[at][kind[0].name][0]}, oneOf(d, kind)
	if kind[0].isList {
		match[kind[0].name] = g.rows[at][kind[0].name]
	}
	if d.oneIn(12) {
		return rowEdit{layer: object{"$remove": []any{g.item(match)}}, want: slices.Delete(slices.Clone(g.rows), at, at+1)}
	}
	row, e := object{"$match": match}, rowEdit{layer: object{}, want: slices.Clone(g.rows), column: col.name}
	e.want[at] = maps.Clone(e.want[at])
	if g.table.isBare || d.oneIn(3) {
		row, at, e.want = object{}, len(e.want), append(e.want, settings{})
		maps.Copy(e.layer, g.table.position)
		for _, c := range kind {
			g.expect(c.usual)
			text := c.filled(oneOf(d, g.ordinary), 0)
			row[c.name], e.want[at][c.name] = text, c.printed([]string{text})
		}
	}
	e.change = g.cellChange(col, e.want[at][col.name], row["$match"] != nil)
	row[col.name], e.want[at][col.name], e.layer["$merge"] = e.value, col.printed(e.change.want), []object{row}
	if g.table.isBare {
		e.layer = object{"$append": []any{g.item(row)}}
	} else if !col.isList && col.form == "" {
		e.row = row
	}
	return e
}

func (g *rowGenerator) item(row object) any {
	if g.table.isBare {
		return row[g.table.kinds[0][0].name]
	}
	return row
}

// cellChange returns one whose operands are the strings before they get the column's form.
func (g *rowGenerator) cellChange(col column, printed []string, isOld bool) change {
	g.expect(col.usual)
	c := change{operands: []string{g.text()}}
	if col.isList && g.IntN(2) == 0 {
		c.operands = slices.Compact(append(c.operands, oneOf(dice{g.Rand}, g.ordinary)))
	}
	for i, operand := range c.operands {
		c.want = append(c.want, col.filled(operand, i))
	}
	old := printed
	if col.joint != "" && old != nil {
		old = strings.Split(old[0], col.joint)
	}
	switch pick := g.IntN(5); {
	case !col.isList || pick == 0 && len(c.want) == 1:
		c.value = value.String(c.want[0])
	case isOld && pick == 1:
		c.value, c.want = one("$append", listOf(c.want)), slices.Concat(old, c.want)
	case isOld && pick == 2:
		c.value, c.want = one("$prepend", listOf(c.want)), slices.Concat(c.want, old)
	case isOld && pick == 3 && len(old) > 1:
		c = change{value: one("$remove", listOf(old[:1])), want: old[1:]}
	default:
		c.value = listOf(c.want)
	}
	return c
}

func (c column) filled(text string, number int) string {
	return strings.NewReplacer("*", text, "?", fmt.Sprint(number)).Replace(cmp.Or(c.form, "*"))
}

func (c column) printed(items []string) []string {
	items = (&generator{judge: judge{shown: c.shown}}).printed(items)
	if c.joint != "" {
		return []string{strings.Join(items, c.joint)}
	}
	return items
}

func (j judge) merge(text string, layer any) (core.Result, error) {
	overrides, err := value.FromJSON([]byte(asJSON(layer)))
	if err != nil {
		panic(err)
	}
	return core.Render(core.Request{Format: j.format, Content: text, Overrides: overrides})
}
