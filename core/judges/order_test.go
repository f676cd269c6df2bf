package judges

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// gate is a table in which the first row that matches decides who gets in.
type gate struct {
	judge
	// verdicts says "let in" or "refused" for each of the logins, which are the ways to pick one word of each list.
	verdicts reader
	logins   [][]string
	// row returns a random row that lacks its decision, which is the column with these two values.
	row                   func(dice) object
	column, allow, refuse string
	// mayGoUnseen reports a row that may decide none of the logins, with no warning.
	mayGoUnseen func(table string, row object) bool
	// share is how many rounds stand for one, where the program is slow.
	share int
}

var gates = []gate{
	{
		judge: access, verdicts: boxed("pam.access_verdicts"), column: "permission", allow: "+", refuse: "-", share: 2,
		logins: [][]string{{"alice", "bob", "carol"}, {"tty1", "tty2", "192.0.2.7", "192.0.2.8", "192.0.2.200", "198.51.100.1", "db.example.org", "web.example.org", "other.example"}},
		row: func(d dice) object {
			return object{
				"users": strings.Fields(oneOf(d, []string{"ALL", "ALL", "alice", "Alice", "bob", "alice bob", "ALL EXCEPT bob"})),
				"origins": strings.Fields(oneOf(d, []string{
					"ALL", "ALL", "LOCAL", "tty1", "192.0.2.7", "192.0.2.0/25", "192.0.2.", "192.0.2.0/255.255.255.0", "tty1 192.0.2.7",
					".example.org", "db.example.org", "ALL EXCEPT 192.0.2.0/25", "ALL EXCEPT tty1",
				})),
			}
		},
		// The docs say that Inlay does not see how an exception and another row fill a network, or ALL, between them.
		mayGoUnseen: func(table string, row object) bool {
			return strings.Contains(table, "EXCEPT") && regexp.MustCompile(`ALL|LOCAL|/|"\.|\."`).MatchString(asJSON(row))
		},
	},
	{
		judge: pgHBA, verdicts: boxed("postgres.verdicts", "postgres ../root"), column: "method", allow: "password", refuse: "reject", share: 8,
		logins: [][]string{{"shop", "other"}, {"alice", "bob", "carol"}, {"local", "127.0.0.1", "127.1.0.1", "127.1.0.2", "127.2.0.1"}},
		row: func(d dice) object {
			row := object{
				"type":      oneOf(d, []string{"host", "host", "host", "local"}),
				"databases": strings.Fields(oneOf(d, []string{"all", "all", "shop"})),
				"users":     strings.Fields(oneOf(d, []string{"all", "all", "alice", "bob", "alice bob"})),
			}
			if row["type"] != "local" {
				row["address"] = oneOf(d, []string{"all", "0.0.0.0/0", "127.1.0.0/24", "127.1.0.2/32", "localhost"})
			}
			return row
		},
		// No login comes by IPv6.
		mayGoUnseen: func(table string, row object) bool {
			return strings.Contains(table, "0.0.0.0/0") && row["address"] == "all"
		},
	},
}

// TestRowsAreReached merges a row once to let in and once to refuse. The program must tell the two apart
// for some login, or else Inlay must warn. For all other logins it must decide as before.
func TestRowsAreReached(t *testing.T) {
	t.Parallel()
	for _, g := range gates {
		t.Run(g.name, func(t *testing.T) {
			t.Parallel()
			var files []file
			var trials []gateTrial
			for i := range *rounds / g.share {
				trial := g.trial(t, dice{rand.New(rand.NewPCG(*seed, uint64(i)))})
				for _, text := range trial.texts {
					files = append(files, file{text, combinations(g.logins)})
				}
				trials = append(trials, trial)
			}
			readings, reached := g.verdicts(t, files), 0
			for i, trial := range trials {
				if trial.check(t, readings[3*i].Settings, readings[3*i+1].Settings, readings[3*i+2].Settings) {
					reached++
				}
			}
			t.Logf("%d rows of %d were reached", reached, len(trials))
			if reached == 0 {
				t.Error("want some")
			}
		})
	}
}

type gateTrial struct {
	// texts are the table before, with the row that lets in, and with the one that refuses.
	texts              []string
	story              string
	warns, mayGoUnseen bool
}

func (g gate) trial(t *testing.T, d dice) (trial gateTrial) {
	var rows []object
	for range 2 + d.IntN(4) {
		rows = append(rows, g.row(d))
		rows[len(rows)-1][g.column] = oneOf(d, []string{g.allow, g.refuse})
	}
	start, err := g.merge("", rows)
	if err != nil {
		t.Fatal(err)
	}
	row := g.row(d)
	layer := object{"$merge": []object{row}}
	// Only a new row gets a position, since to move an old one changes other decisions.
	if row[g.column] = g.allow; d.oneIn(3) {
		if plain, _ := g.merge(start.Content, layer); strings.Count(plain.Content, "\n") > len(rows) {
			layer["$after"] = oneOf(d, rows)
		}
	}
	trial.texts, trial.mayGoUnseen = []string{start.Content}, g.mayGoUnseen(start.Content, row)
	for _, row[g.column] = range []string{g.allow, g.refuse} {
		result, err := g.merge(start.Content, layer)
		if err != nil {
			t.Fatalf("%s onto\n%s%v", asJSON(layer), start.Content, err)
		}
		trial.texts, trial.warns = append(trial.texts, result.Content), trial.warns || len(result.Warnings) > 0
	}
	trial.story = fmt.Sprintf("%s onto\n%s== gave ==\n%s", asJSON(layer), start.Content, trial.texts[2])
	return trial
}

func (trial gateTrial) check(t *testing.T, before, allowed, refused settings) (isReached bool) {
	for login, was := range before {
		decides := allowed[login][0] == "let in" && refused[login][0] == "refused"
		isReached = isReached || decides
		if !decides && (allowed[login][0] != was[0] || refused[login][0] != was[0]) {
			t.Errorf("%s is no login of the row, and was %s: %s", login, was, trial.story)
		}
	}
	if isReached == trial.warns && (isReached || !trial.mayGoUnseen) {
		t.Errorf("reached: %t, and a warning: %t: %s", isReached, trial.warns, trial.story)
	}
	return isReached
}

func combinations(lists [][]string) (all []string) {
	if len(lists) == 1 {
		return lists[0]
	}
	for _, word := range lists[0] {
		for _, rest := range combinations(lists[1:]) {
			all = append(all, word+" "+rest)
		}
	}
	return all
}
