package judges

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// idle is the control of a row that has no say, so that only a jump which loses its target can change a login.
const idle = "[default=ignore]"

// pamRow is a row of the auth stack. Its module succeeds for some users, and logs that it ran.
type pamRow struct {
	name, control string
	jump          int
}

func (r pamRow) module() string { return "/run/" + r.name + ".so" }

// TestJumpsKeepTheirTargets adds, removes and moves idle rows in random stacks. For each user,
// libpam must run the other modules that it did, in that order, and come to the same verdict.
func TestJumpsKeepTheirTargets(t *testing.T) {
	t.Parallel()
	users, reasons := []string{"alice", "bob", "carol", "root"}, documentedReasons(t)
	var files []file
	var stories []string
	recounted := 0
	for i := range 3 * *rounds {
		d := dice{rand.New(rand.NewPCG(*seed, uint64(i)))}
		rows := d.stack()
		text, layer := d.pamText(rows), d.pamLayer(rows)
		result, err := pam.merge(text, layer)
		story := fmt.Sprintf("%s onto\n%s== gave ==\n%s", asJSON(layer), text, result.Content)
		if err != nil {
			if !slices.ContainsFunc(reasons, func(reason string) bool { return strings.Contains(err.Error(), reason) }) {
				t.Errorf("%s\nwas refused for a reason that the docs lack: %v", story, err)
			}
			continue
		}
		if again, err := pam.merge(result.Content, layer); err != nil || again.Content != result.Content {
			t.Errorf("%s== and then ==\n%s%v", story, again.Content, err)
		}
		if slices.ContainsFunc(rows, func(r pamRow) bool { return r.jump > 0 && !strings.Contains(result.Content, r.control+" "+r.module()) }) {
			recounted++
		}
		files, stories = append(files, file{text, users}, file{result.Content, users}), append(stories, story)
	}
	readings, outcomes := boxed("pam.logins")(t, files), map[string]int{}
	for i, story := range stories {
		for _, user := range users {
			before, after := withoutIdle(readings[2*i].Settings[user]), withoutIdle(readings[2*i+1].Settings[user])
			if !slices.Equal(before, after) {
				t.Errorf("%s went from %q to %q: %s", user, before, after, story)
			}
			outcomes[before[len(before)-1]]++
			outcomes["modules that ran"] += len(before) - 1
		}
	}
	t.Logf("%d edits, of which %d changed a jump: %v", len(stories), recounted, outcomes)
	if recounted < len(stories)/10 || len(outcomes) < 3 || outcomes["modules that ran"] == 0 {
		t.Error("want more of each")
	}
}

func withoutIdle(trace []string) []string {
	return slices.DeleteFunc(trace, func(name string) bool { return strings.HasPrefix(name, "idle") })
}

func (d dice) stack() (rows []pamRow) {
	count := 4 + d.IntN(5)
	for i := range count {
		r := pamRow{name: fmt.Sprint("row", i), control: oneOf(d, []string{"required", "requisite", "sufficient", "optional"})}
		switch pick := d.IntN(12); {
		case pick < 4 && i > 0:
			r.name, r.control = fmt.Sprint("idle", i), idle
		case pick < 8 || i == 0:
			r.jump = 1 + d.IntN(min(3, count-i))
			r.control = fmt.Sprintf(oneOf(d, []string{"[success=%d default=ignore]", "[success=ok default=%d]", "[success=%d auth_err=1]"}), r.jump)
		case pick == 8 && d.oneIn(2):
			r.control = oneOf(d, []string{"include", "substack", "@include"})
		}
		rows = append(rows, r)
	}
	return rows
}

// pamText puts comments and the rows of another stack between them, which no jump counts.
func (d dice) pamText(rows []pamRow) (text string) {
	for _, r := range rows {
		text += oneOf(d, []string{"", "", "", "# why\n", "\n", "account required pam_permit.so\n"})
		switch r.control {
		case "@include":
			text += "@include shared\n"
		case "include", "substack":
			text += "auth " + r.control + " shared\n"
		default:
			text += oneOf(d, []string{"auth ", "auth\t", "-auth ", "Auth "}) + r.control + " " + r.module() + oneOf(d, []string{" ", " ", " \\\n\t"}) +
				"user in " + oneOf(d, []string{"alice", "alice:bob", "bob:carol", "alice:bob:carol"}) + oneOf(d, []string{"\n", "\n", " # why\n"})
		}
	}
	return text
}

func (d dice) pamLayer(rows []pamRow) object {
	var marks, idlers, movable []object
	for i, r := range rows {
		named := object{"type": "auth", "module": r.module()}
		switch {
		case r.control == idle:
			idlers = append(idlers, named)
			// A jump follows its target, so to move that one is meant to change a login.
			if !mayBeTarget(rows, i) {
				movable = append(movable, named)
			}
		case r.jump > 0 || strings.HasPrefix(r.control, "r") || r.control == "optional":
			marks = append(marks, named)
		}
	}
	layer, added := object{}, []object{}
	switch pick := d.IntN(4); {
	case pick == 0 && idlers != nil:
		return object{"$remove": idlers[:1+d.IntN(len(idlers))]}
	case pick == 1 && movable != nil:
		added = append(added, oneOf(d, movable))
	case pick == 2 && idlers != nil:
		layer["$remove"] = idlers[:1]
	}
	for i := range 1 + d.IntN(2) - len(added) {
		added = append(added, object{"type": "auth", "control": idle, "module": fmt.Sprintf("/run/idle_new%d.so", i), "args": []string{"user", "=", "alice"}})
	}
	layer["$merge"], layer[oneOf(d, []string{"$before", "$after"})] = added, oneOf(d, marks)
	return layer
}

func mayBeTarget(rows []pamRow, at int) bool {
	for i, r := range rows[:at] {
		if r.jump > 0 && (at == i+1+r.jump || at == i+2) {
			return true
		}
	}
	return false
}
