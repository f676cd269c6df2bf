package dialect

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// PAM is a service's file in pam.d. Debian's @include is a row of that type, with the file as its module.
var PAM = statement.Dialect{
	Name:     "pam",
	Files:    []string{"pam.d/*"},
	Oddities: []format.Oddity{lastBackslash},
	Grammar:  scan.Rows{Marks: "#", Cut: cutPAM, JoinsRows: true},
	Rules: statement.Rules{
		Table: &table{
			Columns: []string{"type", "control", "module", "args"},
			Name:    statement.NamedBy("type", "module"), Qualifier: faillockMode, Needs: pamNeeds,
			Group: pamStack, Mend: mendPAM,
		},
		Keys: cellsOf(traits{
			{Trait: written(&pamType, ""), Keys: "type"},
			{Trait: written(&pamControl, ""), Keys: "control"},
			{Trait: written(&pamModule, ""), Keys: "module"},
			{Trait: listOf(&pamArgument, " ", pamWords), Keys: "args"},
			{Trait: after(" "), Keys: "args"},
		}),
		KeepsCR: true, KeepsMark: true, Vet: longestLine(1022),
	},
	Layout: statement.Layout{Delimiter: "\t"},
}

const pamInclude = "@include"

func pamWords(line string) []text.Span { return fieldsBy(scan.BlankJoins(line), blanks, inBrackets) }

func cutPAM(line string) []text.Span {
	words := pamWords(line[:upTo(line, "#")])
	switch {
	case len(words) == 2 && strings.EqualFold(sliceOf(line, words[0]), pamInclude):
		return []text.Span{words[0], {}, words[1], {}}
	case len(words) < 3 || !isPAMType(strings.ToLower(sliceOf(line, words[0]))):
		return nil
	}
	return []text.Span{words[0], words[1], words[2], together(words[3:])}
}

func pamNeeds(r row) []string {
	if r.Text("type") == pamInclude {
		return []string{"module"}
	}
	return []string{"type", "control", "module"}
}

// faillockMode tells the rows of pam_faillock apart, of which one stack has several.
func faillockMode(r row) string {
	for _, argument := range r.Items("args") {
		if path.Base(r.Text("module")) == "pam_faillock.so" && slices.Contains([]string{"preauth", "authfail", "authsucc"}, argument) {
			return argument
		}
	}
	return ""
}

// pamStack is "" for an @include, which may add to every stack.
func pamStack(r row) string { return strings.TrimPrefix(pamType.Fold(r.Text("type")), pamInclude) }

// pamLooseJoin finds a last backslash that blanks, an empty line or a comment follows.
var pamLooseJoin = text.Lazily(`(?m)^[^#\n]*\\(?:[ \t]+\n|\n[ \t]*[#\n])`)

func mendPAM(rows *statement.Rows) error {
	if at := pamLooseJoin().FindStringIndex(rows.Source()); at != nil {
		return fault.OnLine(text.Source(rows.Source()).Line(at[0]),
			"this line's backslash takes in the next row, past blanks and comments; remove it, or put what it should join right below it")
	}
	if !rows.Changed() {
		return nil
	}
	hasRows := map[string]bool{}
	for _, old := range rows.Old {
		hasRows[pamStack(old)] = true
	}
	for i, r := range rows.Now {
		stack := pamStack(r)
		if rows.IsNew(i) && !rows.IsPlaced(i) && (hasRows[stack] || hasRows[""] || stack == "" && len(rows.Old) > 0) {
			return errors.New("the order of a stack decides who gets in, so a new row needs a position; add $before or $after")
		}
	}
	warnOfTool(rows.Source(), rows.Warn, "pam-auth-update", "authselect")
	return keepJumps(rows)
}

// A first dash only keeps a missing module out of the log.
const pamTypes = "auth account password session -auth -account -password -session"

var isPAMType = words(pamTypes)

var pamType = func() statement.Syntax {
	syntax := *oneOf(pamTypes + " " + pamInclude)
	syntax.Fold = func(value string) string { return strings.TrimPrefix(value, "-") }
	return syntax
}()

var pamModule = statement.Syntax{
	Read: literally, Fold: path.Base, Limits: "line breaks, blanks, #, a first [ and a last backslash",
	Bare: provided(plainWord.Bare, func(value string) bool { return value[0] != '[' && !strings.HasSuffix(value, `\`) }),
}

var (
	isPAMControl = words("required requisite sufficient optional include substack")
	isPAMAction  = words("ignore bad die ok done reset")
	isPAMResult  = words(`default success open_err symbol_err service_err system_err buf_err perm_denied auth_err cred_insufficient
		authinfo_unavail user_unknown maxtries new_authtok_reqd acct_expired session_err cred_unavail cred_expired cred_err no_module_data
		conv_err authtok_err authtok_recover_err authtok_lock_busy authtok_disable_aging try_again ignore abort authtok_expired
		module_unknown bad_item conv_again incomplete`)
)

var pamControl = statement.Syntax{
	Read:      func(spelling string) (string, bool) { return usualControl(spelling), true },
	Normalize: usualControl,
	Bare: func(value string) (string, bool) {
		actions := pamActions(value)
		isOdd := func(pair string) bool {
			result, action, _ := strings.Cut(pair, "=")
			return !isPAMResult(result) || !isPAMAction(action) && jumpOf(action) == 0
		}
		return value, isPAMControl(value) || len(actions) > 0 && strings.HasSuffix(value, "]") && !slices.ContainsFunc(actions, isOdd)
	},
	Limits: "all but required, requisite, sufficient, optional, include, substack, or pairs in brackets such as [success=1 default=ignore]",
}

// pamActions returns the pairs in a control's brackets.
func pamActions(control string) []string {
	if inside, has := strings.CutPrefix(control, "["); has {
		inside = strings.ReplaceAll(oneLine(strings.TrimSuffix(inside, "]")), " =", "=")
		return strings.Fields(strings.ReplaceAll(inside, "= ", "="))
	}
	return nil
}

func usualControl(control string) string {
	if strings.HasPrefix(control, "[") && strings.HasSuffix(control, "]") {
		return "[" + strings.Join(pamActions(scan.BlankJoins(control)), " ") + "]"
	}
	return strings.ToLower(control)
}

// pamArgument stands in brackets if it holds a blank. Quotes are text.
var pamArgument = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		if inside, has := strings.CutPrefix(spelling, "["); has {
			return strings.ReplaceAll(strings.TrimSuffix(inside, "]"), `\]`, "]"), strings.HasSuffix(inside, "]") && !strings.Contains(inside, "\n")
		}
		return spelling, true
	},
	Bare: func(value string) (string, bool) {
		fits := value != "" && !strings.ContainsAny(value, "#\n") && !strings.HasSuffix(value, `\`)
		if fits && (value[0] == '[' || strings.ContainsAny(value, blanks)) {
			return "[" + strings.ReplaceAll(value, "]", `\]`) + "]", true
		}
		return value, fits
	},
	Limits: "line breaks, # and a last backslash, and give a value that is not empty",
}
