package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/keyvalue"
)

// Samba is smb.conf.
var Samba = keyvalue.Dialect{
	Name:  "samba",
	Files: []string{"smb.conf"},
	Grammar: keyvalue.Grammar{
		Marks: "#;", Brackets: firstBracket, Cut: atEquals, Verbatim: true,
		Continues: func(line string) bool { return strings.HasSuffix(strings.TrimRight(line, blanks), `\`) },
	},
	Key: func(_, name string) keyvalue.Key {
		id := sambaName(strings.ToLower(strings.ReplaceAll(oneLine(name), " ", "")))
		key := keyvalue.Key{ID: sambaOpposite(id), Repeats: format.LastWins, Syntax: &sambaValue, Separator: ",", OrBlanks: true}
		if id == "include" {
			key.Repeats, key.Separator, key.Include = format.AddsUp, "", true
		}
		key.Negated = key.ID != id
		return key
	},
	Section: func(name string) keyvalue.Section {
		if strings.EqualFold(name, "globals") {
			name = "global"
		}
		section := foldedSection(name)
		// Its defaults reach only the shares below it.
		section.First = section.ID == "global"
		return section
	},
	Top: "global", Delimiter: " = ", Indent: "   ", True: "yes", False: "no",
}

var (
	sambaName = synonyms(`browsable=browseable createmode=createmask directorymode=directorymask public=guestok onlyguest=guestonly
		allowhosts=hostsallow denyhosts=hostsdeny directory=path exec=preexec group=forcegroup printok=printable printer=printername
		printcap=printcapname debuglevel=loglevel lockdir=lockdirectory privatedirectory=privatedir root=rootdirectory rootdir=rootdirectory
		maxprotocol=servermaxprotocol protocol=servermaxprotocol minprotocol=serverminprotocol vfsobject=vfsobjects
		preferedmaster=preferredmaster preload=autoservices default=defaultservice casesignames=casesensitive
		ldappasswordsync=ldappasswdsync debugtimestamp=timestamplogs unixextensions=smb1unixextensions
		winbinduid=idmapuid winbindgid=idmapgid writable=writeable writeok=writeable`)
	sambaOpposite = synonyms("writeable=readonly enablespoolss=disablespoolss")
)

// Quotes belong to a value, and only group the words of a list's item.
var sambaValue = keyvalue.Syntax{
	Read: func(spelling string) (string, bool) {
		return strings.Trim(oneLine(strings.ReplaceAll(spelling, "\\\n", " ")), blanks), true
	},
	Bare: func(value string) (string, bool) {
		_, fits := singleSpaced("")(value)
		return value, fits && !strings.HasSuffix(value, `\`)
	},
	Item: &keyvalue.Syntax{
		Read: func(spelling string) (string, bool) { return strings.ReplaceAll(spelling, `"`, ""), true },
		Bare: trimmed(" \t,;\""), Double: singleSpaced(`"`),
	},
	Limits: "line breaks, tabs, outer or doubled spaces, a last backslash, and double quotes in a list's item",
}
