package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
)

// Samba is smb.conf.
var Samba = statement.Dialect{
	Name:  "samba",
	Files: []string{"smb.conf"},
	Grammar: scan.Lines{Marks: "#;", Brackets: firstBracket, Cut: atEquals, Continuation: scan.Continuation{
		Continues: func(line string) bool { return strings.HasSuffix(strings.TrimRight(line, blanks), `\`) }, Verbatim: true,
	}},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Fold:  func(name string) string { return strings.ToLower(strings.ReplaceAll(oneLine(name), " ", "")) },
			Usual: key{Repeats: statement.LastWins, Syntax: &sambaValue, Separator: ",", OrBlanks: true, True: "yes", False: "no"},
			Facts: &sambaFacts,
		},
		Block: sambaSection, Home: "global",
	},
	Layout: statement.Layout{Delimiter: " = ", Indent: "   "},
}

var sambaFacts = facts{
	Synonyms: `browsable=browseable createmode=createmask directorymode=directorymask public=guestok onlyguest=guestonly
		allowhosts=hostsallow denyhosts=hostsdeny directory=path exec=preexec group=forcegroup printok=printable printer=printername
		printcap=printcapname debuglevel=loglevel lockdir=lockdirectory privatedirectory=privatedir root=rootdirectory rootdir=rootdirectory
		maxprotocol=servermaxprotocol protocol=servermaxprotocol minprotocol=serverminprotocol vfsobject=vfsobjects
		preferedmaster=preferredmaster preload=autoservices default=defaultservice casesignames=casesensitive
		ldappasswordsync=ldappasswdsync debugtimestamp=timestamplogs unixextensions=smb1unixextensions
		winbinduid=idmapuid winbindgid=idmapgid writable=writeable writeok=writeable
		smbencrypt=serversmbencrypt binddnsdirectory=binddnsdir socketaddress=nbtclientsocketaddress`,
	Opposites: "writeable=readonly enablespoolss=disablespoolss",
	Traits: traits{
		{Trait: include, Keys: "include"},
		{Trait: isList, Keys: `adminusers dcerpcendpointservers eventloglist hostsallow hostsdeny interfaces invalidusers
			nameresolveorder netbiosaliases readlist serverservices smbports svcctllist validusers vfsobjects winsserver writelist
			additionaldnshostnames clientsmb3*algorithms serversmb3*algorithms clusteraddresses dnsforwarder dnszonetransferclients*
			initlogondelayedhosts ntvfshandler passwordhashgpgkeyids passwordhashuserpasswordschemes preloadmodules usershareprefix*
			winbindnssinfo dnsupdatecommand gpoupdatecommand mitkdccommand nsupdatecommand sambakcccommand spnupdatecommand`},
		{Trait: betweenSlashes, Keys: "vetofiles hidefiles vetooplockfiles aiowritebehind"},
		// nmbd_sendannounce.c cuts these at blanks alone.
		{Trait: partedBy(" "), Keys: "remoteannounce remotebrowsesync"},
		{Trait: booleans("on", "off"), Keys: "smbdprofilinglevel"},
		{Trait: octal, Keys: "createmask directorymask forcecreatemode forcedirectorymode"},
	},
}

// betweenSlashes marks a list of names of files, which may hold spaces.
func betweenSlashes(k key) key {
	k.OrBlanks, k.Enclosed = false, true
	return listIn(&sambaText, "/")(k)
}

var sambaText = statement.Syntax{Read: sambaValue.Read, Bare: sambaValue.Bare, Limits: sambaValue.Limits}

func sambaSection(name string) statement.Block {
	if strings.EqualFold(name, "globals") {
		name = "global"
	}
	section := foldedBlock(name)
	// Its defaults reach only the shares below it.
	section.First = section.ID == "global"
	return section
}

// Quotes belong to a value, and only group the words of a list's item.
var sambaValue = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		return strings.Trim(oneLine(strings.ReplaceAll(spelling, "\\\n", " ")), blanks), true
	},
	Bare: provided(singleSpaced(""), func(value string) bool { return !strings.HasSuffix(value, `\`) }),
	Item: &statement.Syntax{
		Read: func(spelling string) (string, bool) { return strings.ReplaceAll(spelling, `"`, ""), true },
		Bare: trimmed(" \t,;\""), Double: singleSpaced(`"`),
	},
	Limits: "line breaks, tabs, outer or doubled spaces, a last backslash, and double quotes in a list's item",
}
