package dialect

import (
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/keyvalue"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// SSHD is OpenSSH's sshd_config.
var SSHD = keyvalue.Dialect{
	Name:    "sshd",
	Files:   []string{"sshd_config", "sshd_config.d/*.conf"},
	Grammar: sshGrammar("match"),
	Key:     sshdKeywords.key,
	Section: sshBlock,
	Top:     format.Preamble, Delimiter: " ", Indent: "    ", True: "yes", False: "no",
	Advise: adviseSSHD,
}

var sshdKeywords = sshKeywords{
	usual: synonyms(sshOldNames + ` hostbasedacceptedkeytypes=hostbasedacceptedalgorithms hostdsakey=hostkey
		gssapicleanupcreds=gssapicleanupcredentials`),
	addsUp: words("port listenaddress hostkey hostcertificate subsystem include allowusers denyusers allowgroups denygroups acceptenv"),
	words: words(`allowusers denyusers allowgroups denygroups acceptenv authorizedkeysfile authenticationmethods setenv
		permitopen permitlisten logverbose channeltimeout ipqos rekeylimit pubkeyauthoptions persourcepenalties`),
	phrase:  words("listenaddress subsystem include"),
	commas:  words(sshAlgorithms + " persourcepenaltyexemptlist permituserenvironment"),
	command: words("forcecommand versionaddendum authorizedkeyscommand authorizedprincipalscommand"),
}

func adviseSSHD(r *keyvalue.Review, edit format.KeyEdit) error {
	all := r.Wanted.Get("match all")
	if edit.Section == format.Preamble && len(edit.New) > 0 && all != nil {
		lines := all.Items[0].Get(r.Key(edit).ID)
		if lines != nil && !tree.Equal(lines.Items[0], edit.New[0]) {
			r.Warn(edit, "the block Match all gives this key another value, and that one counts; set it there")
		}
	}
	return keyvalue.WarnOfIncludes(r, edit)
}
