package dialect

import (
	"cmp"
	"math"
	"path"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/internal/keypath"
)

// SSH is the OpenSSH client's ssh_config.
var SSH = statement.Dialect{
	Name:    "ssh",
	Files:   []string{"ssh_config", "ssh_config.d/*.conf", ".ssh/config"},
	Grammar: sshGrammar("host match"),
	Rules:   statement.Rules{Keys: sshKeys(&sshFacts), Block: sshBlock, Checks: checks{warnOfLineAbove, adviseOnAlgorithms, adviseOnSSHBoolean}},
	Dots:    keypath.NoDot,
	Layout:  sshLayout,
	Family:  &sshFamily,
}

var sshFacts = facts{
	Synonyms: sshOldNames + ` tisauthentication=kbdinteractiveauthentication hostbasedkeytypes=hostbasedacceptedalgorithms
		identityfile2=identityfile protocolkeepalives=serveraliveinterval setuptimeout=serveraliveinterval smartcarddevice=pkcs11provider`,
	Traits: traits{
		{Trait: include, Keys: "include"},
		{Trait: onLines, Keys: "identityfile certificatefile dynamicforward localforward remoteforward sendenv"},
		{Trait: takesWords, Keys: `sendenv setenv userknownhostsfile globalknownhostsfile canonicaldomains canonicalizepermittedcnames
			permitremoteopen channeltimeout ipqos rekeylimit addkeystoagent`},
		{Trait: takesPhrase, Keys: "localforward remoteforward include"},
		{Trait: takesCommas, Keys: sshAlgorithms + " preferredauthentications kbdinteractivedevices ignoreunknown proxyjump logverbose"},
		{Trait: takesCommand, Keys: sshCommands},
		{Trait: written(&sshFiles, " "), Keys: "revokedhostkeys"},
		{Trait: builtIn, Keys: "identityfile userknownhostsfile globalknownhostsfile permitremoteopen ipqos rekeylimit"},
		{Trait: octal, Keys: "streamlocalbindmask"},
	},
}

// maxSSHBlocks bounds the search, for each key, of the blocks above it.
const maxSSHBlocks = 500

// warnOfLineAbove warns where a line that holds for the same host is read first.
func warnOfLineAbove(r *statement.Review, edit statement.Edit) error {
	if edit.Key.Repeats != statement.FirstWins || len(edit.New) == 0 || edit.Block == "" {
		return nil
	}
	// A new block goes above those for every host.
	place := cmp.Or(r.BlockLine(edit.Block), r.BlockLine("host *"), r.BlockLine("match all"), math.MaxInt)
	for _, block := range r.Blocks(maxSSHBlocks) {
		lines := r.Lines(block, edit.Key.ID)
		if lines == nil || tree.Equal(lines[0], edit.New[0]) || !coversHost(block, edit.Block) {
			continue
		}
		if line := r.BlockLine(block); block == "" || line > 0 && line < place {
			r.Warn(edit, "a line above gives this key another value for this host, and the first one counts; change that line, or move it to a later block")
		}
	}
	return nil
}

// coversHost reports whether a block surely holds wherever another does. Both are IDs.
func coversHost(block, other string) (covers bool) {
	patterns, isHost := strings.CutPrefix(block, "host ")
	host, otherIsHost := strings.CutPrefix(other, "host ")
	if !isHost || !otherIsHost {
		return block == "" || block == "match all" || block == "host *"
	}
	for pattern := range strings.FieldsSeq(patterns) {
		matches, _ := path.Match(strings.TrimPrefix(pattern, "!"), host)
		if matches && pattern[0] == '!' {
			return false
		}
		covers = covers || matches
	}
	return covers
}
