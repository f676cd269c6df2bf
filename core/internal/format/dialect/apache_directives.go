package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/tree"
)

var (
	apacheWordAlone = both(written(&apacheArguments.word, ""), needsValue)
	apacheWords     = written(&apacheArguments.words, " ")

	// beforeBlocks is for what blocks depend on as they are read.
	beforeBlocks = statement.Rank{Group: "load"}
)

var apacheFacts = facts{Traits: traits{
	{Trait: both(apacheWordAlone, lastWins), Keys: `acceptpathinfo adddefaultcharset allowencodedslashes authbasicauthoritative authmerging
		authname authtype authuserfile bufferedlogs cgipassauth chrootdir contentdigest coredumpdirectory defaultlanguage defaultruntimedir
		deflatecompressionlevel directoryslash documentroot enablemmap enablesendfile errorlog expiresactive expiresdefault extendedstatus
		fallbackresource forcetype gracefulshutdowntimeout group h2direct h2maxsessionstreams h2push h2upgrade headername hostnamelookups
		keepalive keepalivetimeout limitrequestbody limitrequestfields limitrequestfieldsize limitrequestline limitxmlrequestbody listenbacklog
		maxconnectionsperchild maxkeepaliverequests maxmemfree maxranges maxrequestworkers maxspareservers maxsparethreads mergeslashes
		mergetrailers minspareservers minsparethreads order pidfile protocolshonororder proxyaddheaders proxypreservehost proxyrequests
		proxytimeout proxyvia readmename remoteipheader remoteipproxyprotocol rewritebase rewriteengine satisfy scoreboardfile serveradmin
		serverlimit servername serverpath serverroot serversignature servertokens sethandler setinputfilter setoutputfilter sslcacertificatefile
		sslcacertificatepath sslcarevocationfile sslcarevocationpath sslcertificatechainfile sslcompression sslengine sslhonorcipherorder
		sslinsecurerenegotiation sslpassphrasedialog sslproxycacertificatefile sslproxycheckpeercn sslproxycheckpeerexpire sslproxycheckpeername
		sslproxyengine sslproxyverify sslproxyverifydepth sslsessioncache sslsessioncachetimeout sslsessiontickets sslstaplingcache
		sslstaplingrespondertimeout sslstaplingreturnrespondererrors sslstrictsnivhostcheck sslusestapling sslverifyclient sslverifydepth
		startservers stricthostcheck threadlimit threadsperchild timeout traceenable typesconfig usecanonicalname usecanonicalphysicalport user`},
	{Trait: both(apacheWords, lastWins), Keys: "accessfilename allowoverride allowoverridelist sslprotocol sslproxyprotocol"},
	{Trait: both(apacheWords, addsUp), Keys: "serveralias directoryindex protocols passenv unsetenv indexignore remoteipinternalproxy remoteiptrustedproxy"},
	{Trait: both(apacheWordAlone, onLines), Keys: "sslcertificatefile sslcertificatekeyfile"},
	{Trait: both(apacheWordAlone, include), Keys: "include includeoptional"},
	{Trait: both(apacheWords, shared), Keys: `addcharset addencoding addhandler addicon addiconbytype addinputfilter addlanguage addoutputfilter
		addoutputfilterbytype addtype aliasmatch allow balancermember browsermatch customlog deny mutex
		proxypassmatch redirect redirectmatch redirectpermanent scriptaliasmatch setenvif setenvifnocase sslopensslconfcmd sslrandomseed`},
	{Trait: shared, Keys: "logformat"},
	{Trait: both(both(apacheWords, onLines), both(shared, once)), Keys: "listen"},
	{Trait: both(apacheWords, restartsIn(isFirstOfFile)), Keys: "require loglevel sslciphersuite sslproxyciphersuite requestreadtimeout errorlogformat"},
	{Trait: both(apacheWords, both(builtIn, restartsIn(isWholeList))), Keys: "options fileetag ssloptions"},
	{Trait: builtIn, Keys: "directoryindex sslprotocol sslproxyprotocol"},
	// To these Off is fatal, the name of a file, or as good as On.
	{Trait: offIs("None"), Keys: "allowoverride allowoverridelist fileetag options"},
	{Trait: both(apacheWords, offIs("disabled")), Keys: "directoryindex userdir"},
	{Trait: shared, Keys: "userdir"},
	{Trait: both(flag, lastWins), Keys: "sslrequiressl"},

	{Trait: both(written(&rewriteArguments.words, " "), shared), Keys: "rewritecond rewriterule"},
	{Trait: ranked(statement.Rank{Group: "rewrite", InTurn: true}), Keys: "rewritecond"},
	{Trait: ranked(statement.Rank{Group: "rewrite", IsLate: true, InTurn: true}), Keys: "rewriterule"},

	{Trait: apacheNamed(statement.Naming{Rest: oneValue(apacheArguments), Fold: strings.ToLower}), Keys: "setenv expiresbytype"},
	{Trait: apacheNamed(statement.Naming{Rest: oneValue(apacheArguments)}), Keys: "define loadmodule php_value php_flag php_admin_value php_admin_flag"},
	{Trait: apacheNamed(statement.Naming{Rest: oneValue(messageArguments)}), Keys: "errordocument"},
	{Trait: apacheNamed(statement.Naming{Rest: both(oneValue(apacheArguments), firstWins)}), Keys: "alias scriptalias"},
	{Trait: apacheNamed(statement.Naming{Rest: both(oneValue(apacheArguments), firstWins), IsFlag: isProxyOption}), Keys: "proxypass proxypassreverse"},
	{Trait: apacheNamed(statement.Naming{Rest: headerValue, Length: headerWords, Fold: foldHeader, IsFlag: isHeaderCondition}), Keys: "header requestheader"},
	{Trait: namedBy(statement.Naming{Rest: both(apacheWords, bareFlag)}), Keys: "balancermember"},
	{Trait: ranked(beforeBlocks), Keys: "define loadmodule"},
}}

func apacheNamed(naming statement.Naming) statement.Trait {
	naming.InData = true
	return both(apacheWords, namedBy(naming))
}

// oneValue is for what follows a naming word: one argument, or a list of them.
func oneValue(a *arguments) statement.Trait {
	return func(k key) key {
		k.MayBeBare = strings.HasPrefix(k.ID, "setenv ") || strings.HasPrefix(k.ID, "define ")
		return lastWins(written(&a.value, " ")(k))
	}
}

func restartsIn(restarts func(line *tree.Node, isFirst bool) bool) statement.Trait {
	return func(k key) key {
		k.Restarts = restarts
		return k
	}
}

func isFirstOfFile(_ *tree.Node, isFirst bool) bool { return isFirst }

// isWholeList reports a line that does not only add to the list before it with +, or take from it with -.
func isWholeList(line *tree.Node, _ bool) bool { return !isSigned(line.Text) }

func isSigned(word string) bool { return strings.HasPrefix(word, "+") || strings.HasPrefix(word, "-") }

func isProxyOption(word string) bool {
	name, _, hasValue := strings.Cut(word, "=")
	return hasValue && madeOf(name, "_") || word == "nocanon" || word == "interpolate" || word == "noquery"
}

// headerWords counts those up to the header's name, as in "always set X-Frame-Options".
func headerWords(first string) int {
	if first == "always" || first == "onsuccess" {
		return 3
	}
	return 2
}

func foldHeader(words string) string {
	return strings.TrimPrefix(strings.TrimSuffix(strings.ToLower(words), ":"), "onsuccess ")
}

func isHeaderCondition(word string) bool {
	return word == "early" || strings.HasPrefix(word, "env=") || strings.HasPrefix(word, "expr=")
}

// headerValue goes by the action, which is the last word but one of the key's ID.
func headerValue(k key) key {
	words := strings.Fields(k.ID)
	switch words[max(len(words)-2, 0)] {
	case "set", "setifempty":
		return oneValue(headerArguments)(k)
	case "add", "append", "merge":
		return shared(written(&headerArguments.value, " ")(k))
	case "unset", "echo":
		return bareFlag(k)
	}
	return shared(k)
}
