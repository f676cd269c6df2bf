package dialect

import (
	"errors"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// SSHD is OpenSSH's sshd_config.
var SSHD = statement.Dialect{
	Name:    "sshd",
	Files:   []string{"sshd_config", "sshd_config.d/*.conf"},
	Grammar: sshGrammar("match"),
	Rules:   statement.Rules{Keys: sshKeys(&sshdFacts), Block: sshBlock, Checks: checks{checkSSHD, adviseOnAlgorithms, adviseOnSSHBoolean}},
	Layout:  sshLayout,
	Family:  &sshdFamily,
}

var sshdFacts = facts{
	Synonyms: sshOldNames + " hostbasedacceptedkeytypes=hostbasedacceptedalgorithms hostdsakey=hostkey gssapicleanupcreds=gssapicleanupcredentials",
	Traits: traits{
		{Trait: include, Keys: "include"},
		{Trait: onLines, Keys: "port listenaddress hostkey hostcertificate subsystem allowusers denyusers allowgroups denygroups acceptenv"},
		{Trait: takesWords, Keys: `allowusers denyusers allowgroups denygroups acceptenv authorizedkeysfile authenticationmethods setenv
			permitopen permitlisten logverbose channeltimeout ipqos rekeylimit pubkeyauthoptions persourcepenalties`},
		{Trait: takesPhrase, Keys: "listenaddress subsystem include"},
		{Trait: namedBy(statement.Naming{Rest: takesPhrase}), Keys: "subsystem"},
		{Trait: takesCommas, Keys: sshAlgorithms + " persourcepenaltyexemptlist permituserenvironment"},
		{Trait: takesCommand, Keys: sshdCommands},
		{Trait: written(&sshFiles, " "), Keys: "revokedkeys"},
		{Trait: octal, Keys: "streamlocalbindmask"},
		{Trait: builtIn, Keys: "port listenaddress hostkey authorizedkeysfile authenticationmethods permitopen permitlisten ipqos rekeylimit"},
		{Trait: admits, Keys: "allowusers allowgroups"},
	},
}

// admits marks a list of those who may log in.
func admits(k key) key {
	k.IfEmptied = errors.New("with this list empty, sshd lets everyone in; if that is meant, use $delete")
	return k
}

// isGlobalOnly holds the keywords that are fatal in a Match block.
var isGlobalOnly = words(`addressfamily ciphers compression debianbanner fingerprinthash gssapicleanupcredentials gssapikexalgorithms
	gssapikeyexchange gssapistorecredentialsonrekey gssapistrictacceptorcheck hostcertificate hostkey hostkeyagent hostkeyalgorithms
	ignoreuserknownhosts kerberosgetafstoken kerberosorlocalpasswd kerberosticketcleanup kexalgorithms listenaddress logingracetime macs
	maxstartups modulifile persourcemaxstartups persourcenetblocksize permituserenvironment pidfile port printlastlog printmotd
	securitykeyprovider strictmodes syslogfacility tcpkeepalive usedns usepam versionaddendum xauthlocation
	gssapidelegatecredentials persourcepenalties persourcepenaltyexemptlist protocol sshdauthpath sshdsessionpath useprivilegeseparation
	afstokenpassing checkmail dsaauthentication gssapiusesessioncredcache gssusesessionccache kerberostgtpassing keyregenerationinterval
	pamauthenticationviakbdint permitblacklistedkeys reversemappingcheck rhostsauthentication serverkeybits uselogin verifyreversemapping`)

func checkSSHD(r *statement.Review, edit statement.Edit) error {
	id := edit.Key.ID
	inMatch := edit.Block != "" && edit.Block != "match all" && len(edit.New) > 0
	// A new line has the name that was given, and an old name may be barred where today's is not.
	if inMatch && (isGlobalOnly(id) || len(edit.Old) == 0 && isGlobalOnly(strings.ToLower(edit.Name))) {
		return errors.New("sshd will not start with this keyword in a Match block; give it at the top level")
	}
	if inMatch && id == "subsystem" && len(edit.Old) == 0 {
		r.Advise(edit, "an sshd as old as Debian 12's will not start with this keyword in a Match block; there, give it at the top level")
	}
	if id == "subsystem" && sharesFirstWord(edit.New) {
		return errors.New("sshd takes one line for each subsystem; to set that line, put its name into the key, as in \"Subsystem sftp\"")
	}
	if edit.Key.IfEmptied != nil && edit.Block == "" && len(edit.New) > 0 && r.IsUnset(edit) {
		r.Advise(edit, "no file sets this key, so by default everyone may log in, and these items shut all others out; if that is meant, give the whole list")
	}
	warnOfMatchAll(r, edit)
	return nil
}

// warnOfMatchAll compares the top with that block, which beats it for all but the keywords that only the top may have.
func warnOfMatchAll(r *statement.Review, edit statement.Edit) {
	differs := func(block string) bool {
		lines := r.Lines(block, edit.Key.ID)
		return len(edit.New) > 0 && lines != nil && !tree.Equal(lines[0], edit.New[0])
	}
	switch isGlobal := isGlobalOnly(edit.Key.ID); {
	case !isGlobal && edit.Block == "" && differs("match all"):
		r.Warn(edit, "the block Match all gives this key another value, and that one counts; set it there")
	case isGlobal && edit.Block == "match all" && edit.Key.Repeats.HasOneValue() && differs(""):
		r.Warn(edit, "a line above the blocks gives this key another value, and that one counts; set it there")
	}
}

func sharesFirstWord(lines []*tree.Node) bool {
	seen := map[string]bool{}
	for _, line := range lines {
		seen[line.Text[:upTo(line.Text, blanks)]] = true
	}
	return len(seen) < len(lines)
}
