package engine

import (
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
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
		return err != nil || !j.view(file).IsReadable()
	}
	if table.Insists(dialect) && outcome.File.Text != source.Text && unreadable(outcome.File.Text) && !unreadable(source.Text) {
		return In("config_type", fault.At(nil, "edited as %s, this file would have a line that its program cannot read; set config_type to %s", j.Format.Name, dialect.Name))
	}
	outcome.Warnings = append(outcome.Warnings, format.Warning{
		Text:     "this file's program does not read plain INI, so a value may not arrive as given; set config_type to " + dialect.Name,
		Advisory: !table.Insists(dialect),
	})
	return nil
}
