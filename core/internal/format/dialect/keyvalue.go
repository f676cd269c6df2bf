package dialect

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// KeyValue is key = value with no sections and no quoting, as PAM's modules read it.
var KeyValue = statement.Dialect{
	Name:  "keyvalue",
	Files: []string{"pwquality.conf", "pwquality.conf.d/*.conf", "faillock.conf", "pwhistory.conf"},
	Grammar: scan.Lines{
		Marks: "#",
		Cut: func(line string) (scan.Kind, int, int) {
			line = strings.TrimRight(line[:upTo(line, "#")], blanks)
			return afterName(line, span(line, "_.-"), "=")
		},
		End: func(source text.Source, _ string, start int) int { return endOutsideQuotes(source, start, "#", "") },
	},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Fold: strings.ToLower, Facts: &keyValueFacts,
			Usual: key{Repeats: statement.LastWins, Syntax: &keyValueValue, Separator: ",", True: "1", False: "0", MayBeBare: true, BooleansVary: true},
		},
		Vet:    longestLine(1022),
		Stops:  func(kind scan.Kind, _ string) bool { return kind == scan.Unreadable },
		Checks: checks{checkKeyValue},
	},
	Layout: statement.Layout{Delimiter: " = "},
	Family: &statement.Family{Plans: pwqualityPlans, Spelling: func(id string) string { return id }},
}

// pwqualityPlans reads the main file after its drop-ins.
func pwqualityPlans(file string) []plan {
	plans := withFolder(file, "/etc/security/pwquality.conf", "/etc/security/pwquality.conf.d", source{Suffix: ".conf", Dots: true})
	for _, p := range plans {
		slices.Reverse(p.Sources)
	}
	return plans
}

var keyValueFacts = facts{Traits: traits{
	{Trait: flag, Keys: "enforce_for_root local_users_only audit silent no_log_info even_deny_root nodelay use_authtok"},
	{Trait: booleans("yes", "no"), Keys: "local_events write_logs use_libwrap enable_krb5 distribute_network verify_email"}, // auditd's
	{Trait: partedBy(" "), Keys: "badwords"},
}}

var isPwqualityKey = words(`difok minlen dcredit ucredit lcredit ocredit minclass maxrepeat maxsequence maxclassrepeat gecoscheck dictcheck
	usercheck usersubstr enforcing badwords dictpath`)

func checkKeyValue(r *statement.Review, edit statement.Edit) error {
	if edit.Key.TrueIsBare && len(edit.New) > 0 && isOff(edit.New[0]) {
		r.Warn(edit, "PAM turns this on wherever it stands, whatever its value; give the boolean false, which removes the line")
	}
	if isPwqualityKey(edit.Key.ID) { // the others' programs read on
		return statement.RefuseBelowStop(r, edit)
	}
	return nil
}

var keyValueValue = statement.Syntax{Read: literally, Bare: trimmed("#"), Limits: "line breaks, outer spaces and #"}
