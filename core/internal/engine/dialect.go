package engine

import (
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/table"
)

// heedDialect has the dialect that claims the file judge a result that was made
// as plain INI, which knows nothing of the file's program.
func (j *Job) heedDialect(source format.File, outcome *Outcome) error {
	if !j.Format.Generic {
		return nil
	}
	dialect, claimed := table.DialectFor(j.Filename)
	if !claimed {
		return nil
	}
	unreadable := func(text string) bool {
		file, err := dialect.Open(text)
		return err != nil || j.view(file).UnreadableLine() > 0
	}
	if table.Insists(dialect) && outcome.File.Text != source.Text && unreadable(outcome.File.Text) && !unreadable(source.Text) {
		return In("config_type", fault.At(nil, "edited as %s, this file would have a line that its program cannot read; set config_type to %s", j.Format.Name, dialect.Name))
	}
	if err := refuseOverridden(dialect, outcome); err != nil && table.Insists(dialect) {
		return In("config_type", err)
	}
	outcome.Warnings = append(outcome.Warnings, format.Warning{
		Text:     "this file's program does not read plain INI, so a value may not arrive as given; set config_type to " + dialect.Name,
		Advisory: !table.Insists(dialect),
	})
	return nil
}

// refuseOverridden refuses a result in which the file's program takes an edited key's value from a line that plain INI left alone.
func refuseOverridden(dialect format.Format, outcome *Outcome) error {
	file, err := dialect.Open(outcome.File.Text)
	if err != nil {
		return nil // the source was no more readable
	}
	entries, _ := statement.NewView(file.Document, format.Options{}).Entries()
	values := map[[2]string][]statement.Entry{}
	for _, entry := range entries {
		if entry.Value != nil && entry.Key.Repeats.HasOneValue() {
			values[[2]string{entry.Block(), entry.Key.ID}] = append(values[[2]string{entry.Block(), entry.Key.ID}], entry)
		}
	}
	rules := statement.DialectOf(file.Document)
	for _, edit := range outcome.Edits {
		block := rules.BlockID(edit.Block)
		lines := values[[2]string{block, rules.Key(block, edit.Name).ID}]
		if len(edit.New) != 1 || len(lines) < 2 {
			continue
		}
		if counts := lines[lines[0].Key.Repeats.InForce(len(lines))]; counts.Value.Raw != edit.New[0].Text && counts.Value.Text != edit.New[0].Text {
			return fault.At(edit.Path, "edited as plain INI, this key would lose to another line for it; set config_type to %s", dialect.Name)
		}
	}
	return nil
}
