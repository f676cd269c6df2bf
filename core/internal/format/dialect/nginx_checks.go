package dialect

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format/statement"
)

var nginxChecks = checks{
	nginxArguments.refuseUnclearSpace, statement.WarnOfHiddenLines, warnOfOtherSeparator(isNginxCipherList),
	nginxArguments.refuseLines("listen", func(given []string) bool { return slices.ContainsFunc(given[1:], isListenAddress) },
		"a line of listen has one address, and "+asLines),
	nginxArguments.refuseLines("server", func(given []string) bool { return slices.ContainsFunc(given[1:], isNoServerOption) },
		`a line of server has one address; to add one, put it into the key, as in "server 192.0.2.1:80": true`),
	nginxArguments.refuseLines("error_page", func(given []string) bool { return hasSpace(given[0]) }, "a status is one word, and "+asLines),
	nginxArguments.refuseLines("return", func(given []string) bool { return len(given) > 2 },
		"return takes a status and one text, and a string is cut at its spaces; give the two as a list"),
}

func isListenAddress(word string) bool {
	return word != "" && (isDigit(word[0]) || word[0] == '[' || word[0] == '*') || strings.HasPrefix(word, "unix:")
}

var isServerFlag = words("backup down drain resolve")

func isNoServerOption(word string) bool { return !strings.Contains(word, "=") && !isServerFlag(word) }

func vetNginxName(name string) error {
	if len(nginxWordsOf(name)) != 1 {
		return fault.ForNewKey("a directive's name is one word, so give the rest as its value; in a map block, put quotes around a name that is empty or has a space")
	}
	return nil
}

func isNginxCipherList(id string) bool { return strings.HasSuffix(id, "ssl_ciphers") }
