package dialect

import (
	"cmp"
	"math"
	"path"
	"strings"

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
	Advise: func(r *keyvalue.Review, edit format.KeyEdit) error {
		warnOfLineAbove(r, edit)
		return adviseOnAlgorithms(r, edit)
	},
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

// maxSSHBlocks bounds the search, for each key, of the blocks above it.
const maxSSHBlocks = 500

// warnOfLineAbove warns where a line that holds for the same host is read first.
func warnOfLineAbove(r *keyvalue.Review, edit format.KeyEdit) {
	key := r.Key(edit)
	if key.Repeats != format.FirstWins || len(edit.New) == 0 || edit.Section == format.Preamble || r.Sections > maxSSHBlocks {
		return
	}
	// A new block goes above those for every host.
	place := cmp.Or(placeOf(r, edit.Section), placeOf(r, "host *"), placeOf(r, "match all"), math.MaxInt)
	for block := range r.Wanted.Entries() {
		lines := block.Value.Items[0].Get(key.ID)
		if lines == nil || tree.Equal(lines.Items[0], edit.New[0]) || !coversHost(block.Key, edit.Section) {
			continue
		}
		if at := placeOf(r, block.Key); block.Key == format.Preamble || at > 0 && at < place {
			r.Warn(edit, "a line above gives this key another value for this host, and the first one counts; change that line, or move it to a later block")
		}
	}
}

// placeOf returns an offset inside a block, or 0 if it is new.
func placeOf(r *keyvalue.Review, section string) int {
	if block := r.Wanted.Get(section); block != nil {
		for entry := range block.Items[0].Entries() {
			if line := r.Line(entry.Value.Items[0]); line != nil {
				return line.End
			}
			break
		}
	}
	return 0
}

// coversHost reports whether a block surely holds wherever another does. Both are IDs.
func coversHost(block, other string) (covers bool) {
	patterns, isHost := strings.CutPrefix(block, "host ")
	host, otherIsHost := strings.CutPrefix(other, "host ")
	if !isHost || !otherIsHost {
		return block == format.Preamble || block == "match all" || block == "host *"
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
