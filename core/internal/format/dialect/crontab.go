package dialect

import (
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// Crontab is a user's own table, and SystemCrontab one that names the user of each job.
var (
	Crontab       = crontab("crontab", false, "spool/cron/crontabs/*", "spool/cron/*")
	SystemCrontab = crontab("system-crontab", true, "etc/crontab", "cron.d/*")
)

// crontab returns a table in which a row is a job, or else a variable for the jobs below it.
func crontab(name string, hasUser bool, files ...string) statement.Dialect {
	job := []string{"schedule", "command"}
	if hasUser {
		job = []string{"schedule", "user", "command"}
	}
	// A row has the columns of one of the two kinds, and a job is named by all but its schedule.
	columnsOf := func(r row) []string {
		if isVariable(r) {
			return []string{"variable", "value"}
		}
		return job
	}
	nameOf := func(r row) []string {
		return slices.DeleteFunc(slices.Clone(columnsOf(r)), func(column string) bool { return column == "schedule" || column == "value" })
	}
	return statement.Dialect{
		Name: name, Files: files,
		Grammar: scan.Rows{Marks: "#", Cut: func(line string) []text.Span { return cutCrontab(line, len(job)) }},
		Rules: statement.Rules{
			Table: &table{
				Columns: append(slices.Clone(job), "variable", "value"), Name: nameOf, Needs: columnsOf,
				GoesAbove: func(r, other row) bool { return isVariable(r) && !isVariable(other) }, Mend: mendCrontab,
			},
			Keys: cellsOf(traits{
				{Trait: written(&cronSchedule, ""), Keys: "schedule"},
				{Trait: written(&cronUser, ""), Keys: "user"},
				{Trait: written(&cronCommand, ""), Keys: "command"},
				{Trait: written(&cronName, ""), Keys: "variable"},
				{Trait: written(&cronValue, ""), Keys: "value"},
				{Trait: after("="), Keys: "value"},
			}),
			NeedsLastNewline: true, KeepsCR: true, KeepsMark: true,
		},
		Layout: statement.Layout{Delimiter: " "},
	}
}

func isVariable(r row) bool { return r.Has("variable") || r.Has("value") }

// cutCrontab is given how many columns a job has.
func cutCrontab(line string, job int) []text.Span {
	// To cron any word before = is a variable, even @daily.
	if kind, name, value := atEqualsAfterWord(line); kind == scan.Setting {
		return append(make([]text.Span, job), text.Span{End: name}, text.Span{Start: value, End: len(line)})
	}
	words, times := fields(line), 5
	if line[0] == '@' {
		times = 1
	}
	command := times + job - 2
	isNoTime := func(word text.Span) bool {
		time := sliceOf(line, word)
		return upTo(time, "@*-") > 0 && !isDigit(time[0]) && !isCronName(strings.ToLower(time[:min(len(time), 3)]))
	}
	if len(words) <= command || slices.ContainsFunc(words[:times], isNoTime) {
		return nil
	}
	return padded(slices.Concat([]text.Span{together(words[:times])}, words[times:command], []text.Span{together(words[command:])}), job+2)
}

func mendCrontab(rows *statement.Rows) error {
	if slices.ContainsFunc(rows.Now, func(r row) bool { return isVariable(r) && (r.Has("schedule") || r.Has("command")) }) {
		return errors.New("a row is a job or a variable, and this one has columns of both; give each a row of its own")
	}
	if line := rows.UnreadableLine(); line > 0 {
		rows.Warn("line %d is no row, and cron ignores a file with such a line; correct or remove it", line)
	}
	if folder, name := path.Split(rows.Filename()); strings.HasSuffix(folder, "/cron.d/") && !madeOf(name, "_-") {
		rows.Warn("Debian's cron ignores a file in cron.d whose name has more than letters, digits, _ and -; rename it")
	}
	return nil
}

const cronMonths, cronDays = "jan feb mar apr may jun jul aug sep oct nov dec", "sun mon tue wed thu fri sat"

var (
	isCronWord = words("@reboot @yearly @annually @monthly @weekly @daily @midnight @hourly")
	isCronName = words(cronMonths + " " + cronDays)
)

// cronSchedule refuses a time that is out of range, since cron would then ignore the whole file.
var cronSchedule = statement.Syntax{
	Read:      asOneLine,
	Normalize: func(value string) string { return strings.Trim(strings.ReplaceAll(oneLine(value), "\t", " "), " ") },
	Bare: func(value string) (string, bool) {
		times := strings.Split(value, " ")
		fits := len(times) == len(cronRanges)
		for i := 0; fits && i < len(times); i++ {
			fits = cronRanges[i].holds(times[i])
		}
		return value, fits || isCronWord(value)
	},
	Limits: "all but five times in their ranges, as in 30 3 * * mon-fri, or a word such as @daily",
}

type cronRange struct {
	low, high int
	names     string
}

var cronRanges = []cronRange{{0, 59, ""}, {0, 23, ""}, {1, 31, ""}, {1, 12, cronMonths}, {0, 7, cronDays}}

func (r cronRange) holds(list string) bool {
	isTime := func(s string) bool {
		number, err := strconv.Atoi(s)
		return isDigits(s) && err == nil && number >= r.low && number <= r.high || slices.Contains(strings.Fields(r.names), strings.ToLower(s))
	}
	for part := range strings.SplitSeq(list, ",") {
		times, step, hasStep := strings.Cut(part, "/")
		first, last, isRange := strings.Cut(times, "-")
		if times != "*" && (!isTime(first) || isRange && !isTime(last) || hasStep && !isRange) || hasStep && (!isDigits(step) || strings.Trim(step, "0") == "") {
			return false
		}
	}
	return true
}

// In a command, % starts its input unless a backslash is before it.
var cronCommand = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		return unescape(spelling, `\%`, `\%`), !strings.Contains(unescape(spelling, `\%`, "xx"), "%")
	},
	Bare: func(value string) (string, bool) {
		var out strings.Builder
		for at := range len(value) {
			if next := text.Source(value).At(at + 1); value[at] == '%' || value[at] == '\\' && (next == '\\' || next == '%' || next == 0) {
				out.WriteByte('\\')
			}
			out.WriteByte(value[at])
		}
		_, fits := notEmpty(trimmed(""))(value)
		return out.String(), fits && out.Len() <= 998 && value[0] != '*' // which cron takes for a sixth time
	},
	Limits: "line breaks, outer spaces, a first * and more than 998 bytes, and give a command that is not empty",
}

var cronUser = statement.Syntax{
	Read: literally,
	Bare: func(value string) (string, bool) {
		_, fits := plainWord.Bare(value)
		return value, fits && len(value) < 256 && !strings.ContainsAny(value, ":=") && upTo(value, "+-*") > 0
	},
	Limits: "all but the name of a user",
}

var cronName = statement.Syntax{
	Read: literally,
	Bare: func(value string) (string, bool) {
		return value, value != "" && madeOf(value, "_") && !isDigit(value[0]) && len(value) < 96
	},
	Limits: "all but up to 95 letters, digits and _, and a digit first",
}

var cronValue = statement.Syntax{
	Read:   func(spelling string) (string, bool) { return withoutOuterQuotes(spelling), true },
	Bare:   provided(trimmed(""), func(value string) bool { return upTo(value, `"'`) > 0 && len(value) < 900 }),
	Double: cronQuoted(`"`), Single: cronQuoted("'"),
	Limits: "line breaks, a last space, quotes around it all, 900 bytes or more, and both kinds of quotes in a value that needs them",
}

// Inside the quotes, Debian's cron still drops the last spaces and a second pair of quotes.
func cronQuoted(quote string) statement.Escape {
	return func(value string) (string, bool) {
		isKept := value == strings.TrimRight(value, " \t\v\f") && !isInQuotes(value)
		return value, isKept && !strings.ContainsAny(value, "\n"+quote) && len(value) < 900
	}
}
