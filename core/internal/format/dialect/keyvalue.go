package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/keyvalue"
	"github.com/inlay-config/inlay/core/internal/text"
)

// KeyValue is key = value with no sections and no quoting, as PAM's modules and auditd read it.
var KeyValue = keyvalue.Dialect{
	Name:  "keyvalue",
	Files: []string{"pwquality.conf", "pwquality.conf.d/*.conf", "faillock.conf", "pwhistory.conf", "auditd.conf"},
	Grammar: keyvalue.Grammar{
		Marks: "#",
		Cut: func(line string) (keyvalue.Kind, int, int) {
			line = strings.TrimRight(line[:upTo(line, "#")], blanks)
			return afterName(line, span(line, "_.-"), "=")
		},
		End: func(source text.Source, _ string, start int) int { return endOutsideQuotes(source, start, "#", "") },
	},
	Key: func(_, name string) keyvalue.Key {
		id := strings.ToLower(name)
		key := keyvalue.Key{ID: id, Repeats: format.LastWins, Syntax: &keyValueValue, Separator: ",", Flag: isPAMFlag(id)}
		if isAuditdBoolean(id) {
			key.True, key.False = "yes", "no"
		}
		return key
	},
	Top: format.Preamble, Delimiter: " = ", True: "1", False: "0", Bare: true, MaxLine: 1022,
	Stops: func(kind keyvalue.Kind, _ string) bool { return kind == keyvalue.Unreadable },
	Advise: func(r *keyvalue.Review, edit format.KeyEdit) error {
		if r.Key(edit).Flag && len(edit.New) > 0 && isFalse(strings.ToLower(edit.New[0].Text)) {
			r.Warn(edit, "PAM turns this on wherever it stands, whatever its value; give the boolean false, which removes the line")
		}
		if isPwqualityKey(r.Key(edit).ID) { // the others' programs read on
			return keyvalue.RefuseBelowStop(r, edit)
		}
		return nil
	},
}

// These are on by being there, whatever their value.
var isPAMFlag = words("enforce_for_root local_users_only audit silent no_log_info even_deny_root nodelay use_authtok")

var (
	isFalse         = words("0 no off false")
	isAuditdBoolean = words("local_events write_logs use_libwrap enable_krb5 distribute_network verify_email")
	isPwqualityKey  = words(`difok minlen dcredit ucredit lcredit ocredit minclass maxrepeat maxsequence maxclassrepeat gecoscheck dictcheck
		usercheck usersubstr enforcing badwords dictpath`)
)

var keyValueValue = keyvalue.Syntax{Read: literally, Bare: trimmed("#"), Limits: "line breaks, outer spaces and #"}
