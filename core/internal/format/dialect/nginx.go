package dialect

import (
	"cmp"
	"path"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
)

// Nginx is nginx.conf, and the files that it includes.
var Nginx = statement.Dialect{
	Name: "nginx",
	Files: []string{
		"nginx.conf", "nginx/conf.d/*.conf", "nginx/snippets/*.conf", "nginx/sites-available/*", "nginx/sites-enabled/*",
		"nginx/default.d/*.conf", "nginx/http.d/*.conf", "nginx/*_params", "nginx/fastcgi.conf", "nginx/mime.types",
	},
	Oddities: []format.Oddity{
		{Pattern: `(_by_lua_block)\s*\{[^\n]*(?:["']|--|\[=*\[)`, What: "a block of Lua with a string or a comment that is left open; close it"},
	},
	Grammar: scan.Braces{Name: "nginx", Marks: "#", WordEnd: nginxWordEnd, CodeEnd: luaBlockEnd},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Usual: key{
				Repeats: statement.EachApplies, Syntax: &nginxArguments.either, Separator: " ", True: "on", False: "off", MayBeBare: true, IsUnlisted: true,
			},
			Facts: &nginxFacts, Adjust: adjustNginx,
		},
		Block:     nginxBlock,
		KeepsMark: true,
		VetName:   vetNginxName,
		Checks:    nginxChecks,
	},
	Layout: statement.Layout{Delimiter: " ", Indent: "    "},
	Family: &statement.Family{Plans: byIncludes("an include line", "/etc/nginx/nginx.conf", "nginx.conf"), Includes: nginxIncludes},
}

// adjustNginx is for the blocks whose lines are data, and no directives.
func adjustNginx(block string, k key) key {
	table := key{ID: k.ID, Repeats: statement.EachApplies, Syntax: &nginxArguments.word, True: "1", False: "0", MayBeBare: true}
	switch kind, _, _ := strings.Cut(block, " "); {
	case k.Include:
	case isTableOption(kind + ":" + k.ID):
		table.Rank.Group = "table"
		return flag(table)
	case kind == "map" || kind == "geo" || kind == "split_clients":
		table.ID, table.Rank = entryID(k.ID), statement.Rank{Group: "table", IsLate: true}
		return table
	case kind == "types":
		return shared(nginxWords(table))
	case k.ID == "server" && kind == "upstream":
		return namedBy(statement.Naming{Rest: both(nginxWords, bareFlag)})(k)
	case k.ID == "server": // which is a block, unless an upstream includes this file
		k.IsUnlisted = true
	case k.IsUnlisted: // most directives are so
		return once(k)
	}
	return k
}

// isTableOption holds the words that say how the entries below them are read.
var isTableOption = words("map:hostnames map:volatile geo:ranges geo:proxy_recursive")

// entryID is the same for an entry with quotes and without, and ignores its case unless it is a regular expression.
func entryID(name string) string {
	if name != "" && isQuote(name[0]) {
		name, _ = nginxArguments.word.Read(name)
	}
	if !strings.HasPrefix(name, "~") {
		name = strings.ToLower(name)
	}
	return cmp.Or(name, `""`)
}

// nginxBlock names a block by its words. A location's = may touch its path.
func nginxBlock(name string) statement.Block {
	words := append(nginxArguments.read(name), "")
	if len(words) == 3 && words[0] == "location" && len(words[1]) > 1 && words[1][0] == '=' {
		words = []string{"location", "=", words[1][1:], ""}
	}
	block := statement.Block{ID: strings.Join(words[:len(words)-1], " "), Repeats: statement.Siblings, Rank: afterDeclarations}
	switch words[0] {
	case "http", "events", "stream", "mail":
		block.Repeats = statement.Joined
	case "if":
		block.Rank = nginxScript
	case "upstream":
		block.Claims = []string{block.ID}
	case "location":
		if !strings.HasPrefix(words[1], "~") && !strings.HasPrefix(words[1], "@") {
			block.Claims = []string{strings.Replace(block.ID, "location ^~ ", "location ", 1)}
		}
	}
	return block
}

// nginxIncludes starts a pattern at nginx.conf. A site that is not enabled yet is one folder below that.
func nginxIncludes(e statement.Entry, _, main string) []string {
	if isNginxSubfolder(path.Base(path.Dir(main))) {
		main = path.Dir(main)
	}
	return includesPattern(e, main, main)
}

var isNginxSubfolder = words("sites-available sites-enabled conf.d snippets")
