package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
)

// Postfix is main.cf.
var Postfix = statement.Dialect{
	Name:    "postfix",
	Files:   []string{"postfix/main.cf"},
	Grammar: scan.Lines{Marks: "#", Cut: atEqualsAfterWord, Continuation: scan.Continuation{Deeper: true}},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Usual: key{Repeats: statement.LastWins, Syntax: &postfixValue, Separator: ",", OrBlanks: true, True: "yes", False: "no"},
			Facts: &postfixFacts,
		},
		Checks: checks{refuseIndentedKey, warnOfOtherSeparator(func(id string) bool { return strings.HasSuffix(id, "_cipherlist") }), statement.WarnOfSimilar},
	},
	Layout: statement.Layout{Delimiter: " = "},
}

var postfixFacts = facts{Traits: traits{
	{Trait: written(&postfixUnexpanded, ","), Keys: "mailbox_command smtpd_expansion_filter postscreen_expansion_filter"},
	{Trait: builtIn, Keys: `alias_database alias_maps allow_mail_to_commands allow_mail_to_files authorized_flush_users authorized_mailq_users
		authorized_submit_users export_environment fast_flush_domains forward_path hash_queue_names import_environment
		inet_interfaces inet_protocols known_tcp_ports local_header_rewrite_clients local_login_sender_maps local_recipient_maps
		mailbox_delivery_lock maillog_file_prefixes message_drop_headers milter_connect_macros milter_helo_macros milter_mail_macros
		milter_rcpt_macros mydestination mynetworks parent_domain_matches_subdomains postmulti_control_commands
		postmulti_stop_commands postscreen_access_list postscreen_allowlist_interfaces prepend_delivered_header
		propagate_unmatched_extensions proxy_read_maps proxy_write_maps
		smtpd_client_event_limit_exceptions smtpd_forbidden_commands smtpd_relay_restrictions smtpd_sasl_mechanism_filter
		tls_dane_digests tls_eecdh_auto_curves virtual_mailbox_lock *canonical_classes masquerade_classes notify_classes
		smtputf8_autodetect_classes *_pix_workarounds *_security_options *_tls_protocols *_tls_mandatory_protocols
		*_secure_cert_match *_verify_cert_match
		milter_data_macros milter_end_of_data_macros milter_end_of_header_macros postmulti_start_commands
		postscreen_forbidden_commands smtpd_forbid_bare_newline_exclusions`},
}}

// refuseIndentedKey is for a program that reads a key only at the start of its line.
func refuseIndentedKey(r *statement.Review, edit statement.Edit) error {
	if len(edit.New) == 0 {
		return nil
	}
	var settings []*scan.Statement
	for _, old := range edit.Old {
		settings = append(settings, r.Setting(old))
	}
	if len(edit.Old) == 0 {
		settings = append(settings, r.Neighbour(edit))
	}
	for _, s := range settings {
		if s != nil && r.Source().Indent(s.Start) != "" {
			return fault.OnLine(r.LineAt(s.Start), "the program skips a key that is indented; move it to the start of its line")
		}
	}
	return nil
}

// Written as text, a $myhostname would pass for a name and lose mail. So a dollar sign is refused, not doubled.
var postfixValue = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		return strings.Trim(oneLine(spelling), " "), !strings.Contains(spelling, "$")
	},
	Bare:   singleSpaced("$"),
	Limits: "line breaks, tabs, outer or doubled spaces, and $; in {$raw: TEXT}, $name expands and $$ is a dollar sign",
}

var postfixUnexpanded = statement.Syntax{
	Read:   func(spelling string) (string, bool) { return strings.Trim(oneLine(spelling), " "), true },
	Bare:   singleSpaced(""),
	Limits: "line breaks, tabs, and outer or doubled spaces",
}
