package dialect

import (
	"errors"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
)

const sshAlgorithms = `ciphers macs kexalgorithms hostkeyalgorithms casignaturealgorithms pubkeyacceptedalgorithms
	hostbasedacceptedalgorithms gssapikexalgorithms`

var isSSHAlgorithmList = words(sshAlgorithms)

// adviseOnAlgorithms watches list directives on a list that the file holds only
// a part of. With no line, or with a first +, - or ^, the rest is OpenSSH's default.
func adviseOnAlgorithms(r *statement.Review, edit statement.Edit) error {
	if edit.Verb != format.EditList || !isSSHAlgorithmList(edit.Key.ID) {
		return nil
	}
	var before, after string
	if len(edit.Old) > 0 {
		before = edit.Old[0].Text
	} else if elsewhere, _ := r.Elsewhere(edit); len(elsewhere) > 0 {
		before = elsewhere[0].Text
	}
	if len(edit.Old) == 0 {
		after = before // where the file needs no line
	}
	if len(edit.New) > 0 {
		after = edit.New[0].Text
	}
	onlyAdds := strings.HasPrefix(after, before+",") && !strings.HasPrefix(before, "-")
	switch {
	case before != "" && !adjustsDefault(before):
	case before != "" && after != before && !onlyAdds:
		return errors.New("this list starts with +, - or ^, and so only adjusts OpenSSH's default; give the whole value")
	case len(edit.Removed) > 0:
		r.Warn(edit, "$remove cannot reach OpenSSH's default list, which is in force; give the whole value, as in -NAME,NAME")
	case after != "" && !adjustsDefault(after):
		r.Warn(edit, "the file has no such list, so this one replaces OpenSSH's default; to add to that, start the first item with +")
	}
	return nil
}

func adjustsDefault(list string) bool { return upTo(list, "+-^") == 0 }
