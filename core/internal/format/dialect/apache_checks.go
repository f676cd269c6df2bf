package dialect

import (
	"errors"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/tree"
)

const apacheCipherLists = "sslciphersuite sslproxyciphersuite"

var apacheChecks = checks{
	apacheArguments.refuseUnclearSpace, refuseServerWide, checkOptions, refuseReboundConditions, warnOfOtherSeparator(words(apacheCipherLists)),
	apacheArguments.refuseLines("listen", func(given []string) bool { return !strings.ContainsAny(given[0], "0123456789$") },
		`each item of Listen is a line, and needs a port; give a protocol beside it, as in "443 https"`),
	apacheArguments.refuseLines(apacheCipherLists, isMisreadAsProtocol,
		`Apache will not start with ciphers as several arguments; give one string with colons, or add $separator: ":" to a list directive`),
	apacheArguments.refuseLines("require", joinsRequirements, "a line of Require has one requirement, and "+asLines),
	apacheArguments.refuseLines("balancermember", func(given []string) bool {
		return !strings.HasPrefix(given[0], "balancer:") && slices.ContainsFunc(given[1:], isURL)
	},
		`a line of BalancerMember has one address; to add one, put it into the key, as in "BalancerMember http://192.0.2.1": true`),
	apacheArguments.refuseLines("proxypass proxypassreverse", func(given []string) bool { return len(given) > 1 && isURL(given[1]) && hasSpace(given[1]) },
		"a string here is the address alone; give a list, with an item for it and one for each option"),
}

// isServerWide holds the directives that are fatal in a VirtualHost or a Directory.
var isServerWide = words(`chrootdir coredumpdirectory defaultruntimedir extendedstatus gracefulshutdowntimeout group listen listenbacklog
	maxconnectionsperchild maxmemfree maxrequestworkers maxsparethreads minsparethreads mutex pidfile scoreboardfile serverlimit serverroot
	servertokens sslpassphrasedialog sslrandomseed sslsessioncache sslstaplingcache startservers threadlimit threadsperchild user`)

func refuseServerWide(_ *statement.Review, edit statement.Edit) error {
	narrows := func(block *statement.Header) bool {
		keyword, _, _ := strings.Cut(block.ID, " ")
		return keyword == "virtualhost" || isMerged(keyword) && !strings.HasPrefix(keyword, "if")
	}
	if len(edit.New) > 0 && isServerWide(edit.Key.ID) && slices.ContainsFunc(edit.Blocks, narrows) {
		return errors.New("with this directive inside such a block Apache will not start; give it at the top level")
	}
	return nil
}

func checkOptions(r *statement.Review, edit statement.Edit) error {
	if edit.Key.ID != "options" {
		return nil
	}
	removed := statement.TextsOf(edit.Removed)
	for _, line := range edit.New {
		words := strings.Fields(line.Text)
		differs := func(word string) bool { return isSigned(word) != isSigned(words[0]) }
		// Only None and All may lead the options with a sign.
		if edit.Changed() && slices.ContainsFunc(words, differs) && !strings.EqualFold(words[0], "none") && !strings.EqualFold(words[0], "all") {
			return errors.New("either all options have a + or a -, or none has, or Apache will not start; give them alike")
		}
		if slices.ContainsFunc(words, func(word string) bool { return removed[strings.TrimPrefix(word, "+")] }) {
			r.Warn(edit, "an option to remove stands with a +, and stays; remove it with that sign")
		}
	}
	return nil
}

// refuseReboundConditions refuses an edit after which a RewriteCond could belong to another rule, since it binds to the next.
func refuseReboundConditions(r *statement.Review, edit statement.Edit) error {
	if edit.Key.ID != "rewritecond" && edit.Key.ID != "rewriterule" || !edit.Changed() {
		return nil
	}
	oldConditions, conditions := r.Beside(edit, "rewritecond")
	oldRules, rules := r.Beside(edit, "rewriterule")
	switch {
	case len(conditions) == 0:
	case len(rules) == 0:
		return fault.Unless("the file has a RewriteRule there", "this would leave a RewriteCond with no rule, and it would bind to another; give the rule too, or remove both")
	case len(oldRules) > 0 && shifts(oldRules, rules), len(rules) > 1 && (len(conditions) > len(oldConditions) || len(conditions) == len(oldConditions) && shifts(oldConditions, conditions)):
		return fault.ForNewKey("a RewriteCond binds to the next rule, and with several rules that could now be another; " +
			"write these lines with a template, into a file that this one includes")
	}
	return nil
}

// shifts reports whether some lines go, or one that stays gets another index.
func shifts(old, now []*tree.Node) bool {
	had := statement.TextsOf(old)
	for i, line := range now {
		if had[line.Text] && (i >= len(old) || old[i].Text != line.Text) {
			return true
		}
	}
	return len(now) < len(old)
}

// vetApacheJoins refuses to write on a line that only looks as if it went on. Apache ends one at LF alone.
func vetApacheJoins(name, delimiter, value string) error {
	if strings.Contains(name+delimiter+value, "\\\r") {
		return errors.New("this key's line has a backslash before a CR alone, which to Apache is text and joins no lines; convert that CR to LF")
	}
	return nil
}

// isMisreadAsProtocol reports ciphers that became arguments. Only a protocol may stand before the one that holds them.
func isMisreadAsProtocol(given []string) bool {
	return len(given) > 2 || len(given) == 2 && !strings.EqualFold(given[0], "SSL") && !strings.EqualFold(given[0], "TLSv1.3")
}

// joinsRequirements reports a line of Require that holds more than one.
func joinsRequirements(given []string) bool {
	arguments, isKnown := map[string]int{"all": 1, "local": 0, "valid-user": 0, "ssl": 0}[strings.ToLower(given[0])]
	return hasSpace(given[0]) || isKnown && len(given) > 1+arguments
}

func isURL(word string) bool { return strings.Contains(word, "://") }
