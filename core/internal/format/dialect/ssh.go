package dialect

import (
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/keyvalue"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// SSH is the OpenSSH client's ssh_config.
var SSH = keyvalue.Dialect{
	Name:    "ssh",
	Files:   []string{"ssh_config", "ssh_config.d/*.conf", ".ssh/config"},
	Grammar: sshGrammar("host match"),
	Key:     sshClientKeywords.key,
	Section: sshBlock,
	Top:     format.Preamble, Delimiter: " ", Indent: "    ", True: "yes", False: "no",
	Advise: adviseSSH,
}

var sshClientKeywords = sshKeywords{
	usual: synonyms(sshOldNames + ` tisauthentication=kbdinteractiveauthentication hostbasedkeytypes=hostbasedacceptedalgorithms
		identityfile2=identityfile protocolkeepalives=serveraliveinterval setuptimeout=serveraliveinterval smartcarddevice=pkcs11provider`),
	addsUp: words("identityfile certificatefile dynamicforward localforward remoteforward sendenv include"),
	words: words(`sendenv setenv userknownhostsfile globalknownhostsfile canonicaldomains canonicalizepermittedcnames
		permitremoteopen logverbose channeltimeout ipqos rekeylimit addkeystoagent`),
	phrase:  words("localforward remoteforward include"),
	commas:  words(sshAlgorithms + " preferredauthentications kbdinteractivedevices ignoreunknown proxyjump"),
	command: words("proxycommand localcommand remotecommand knownhostscommand"),
}

// adviseSSH warns where a line above, which holds for every host, is read first.
func adviseSSH(r *keyvalue.Review, edit format.KeyEdit) error {
	key := r.Key(edit)
	if key.Repeats != format.FirstWins || len(edit.New) == 0 || edit.Section == format.Preamble {
		return nil
	}
	for _, section := range []string{format.Preamble, "host *", "match all"} {
		block := r.Wanted.Get(section)
		if section == edit.Section || block == nil || block.Items[0].Get(key.ID) == nil {
			continue
		}
		first := block.Items[0].Get(key.ID).Items[0]
		line, own := r.Line(first), firstLineOf(r, edit.Section)
		above := section == format.Preamble || line != nil && own != nil && line.Start < own.Start
		if above && !tree.Equal(first, edit.New[0]) {
			r.Warn(edit, "a line above gives this key another value for every host, and the first one counts; move that line to a last block, Host *")
		}
	}
	return nil
}

// firstLineOf returns the first entry of a block, or nil if the block is new.
func firstLineOf(r *keyvalue.Review, section string) *keyvalue.Line {
	if block := r.Wanted.Get(section); block != nil {
		for entry := range block.Items[0].Entries() {
			return r.Line(entry.Value.Items[0])
		}
	}
	return nil
}
