package dialect

import (
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/keyvalue"
)

// SSH is the OpenSSH client's ssh_config.
var SSH = keyvalue.Dialect{
	Name:    "ssh",
	Files:   []string{"ssh_config", "ssh_config.d/*.conf", ".ssh/config"},
	Grammar: sshGrammar("host match"),
	Key:     sshClientKeywords.key,
	Section: sshBlock,
	Top:     format.Preamble, Delimiter: " ", Indent: "    ", True: "yes", False: "no",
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
