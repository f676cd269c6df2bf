package dialect

import (
	"cmp"
	"errors"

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

// isGlobalOnly holds the keywords that are fatal in a Match block.
var isGlobalOnly = words(`addressfamily ciphers compression debianbanner fingerprinthash gssapicleanupcredentials gssapikexalgorithms
	gssapikeyexchange gssapistorecredentialsonrekey gssapistrictacceptorcheck hostcertificate hostkey hostkeyagent hostkeyalgorithms
	ignoreuserknownhosts kerberosgetafstoken kerberosorlocalpasswd kerberosticketcleanup kexalgorithms listenaddress logingracetime macs
	maxstartups modulifile persourcemaxstartups persourcenetblocksize permituserenvironment pidfile port printlastlog printmotd
	securitykeyprovider strictmodes syslogfacility tcpkeepalive usedns usepam versionaddendum xauthlocation`)

func adviseSSHD(r *keyvalue.Review, edit format.KeyEdit) error {
	id := r.Key(edit).ID
	if isGlobalOnly(id) && edit.Section != format.Preamble && edit.Section != "match all" && len(edit.New) > 0 {
		return errors.New("sshd will not start with this keyword in a Match block; give it at the top level")
	}
	if id == "subsystem" && sharesFirstWord(edit.New) {
		return errors.New("sshd takes one line for each subsystem; $remove the other, or give the whole list")
	}
	emptied := len(edit.New) == 0 && (edit.Verb == format.Set || len(edit.Old) > 0 && edit.Verb != format.Remove)
	if emptied && (id == "allowusers" || id == "allowgroups") {
		return errors.New("with this list empty, sshd lets everyone in; if that is meant, use $delete")
	}
	all := r.Wanted.Get("match all")
	if edit.Section == format.Preamble && len(edit.New) > 0 && all != nil {
		lines := all.Items[0].Get(id)
		if lines != nil && !tree.Equal(lines.Items[0], edit.New[0]) {
			r.Warn(edit, "the block Match all gives this key another value, and that one counts; set it there")
		}
	}
	return cmp.Or(adviseOnAlgorithms(r, edit), keyvalue.WarnOfIncludes(r, edit))
}

func sharesFirstWord(lines []*tree.Node) bool {
	seen := map[string]bool{}
	for _, line := range lines {
		seen[line.Text[:upTo(line.Text, blanks)]] = true
	}
	return len(seen) < len(lines)
}
