package dialect

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Nginx is nginx.conf, and the files that it includes.
var Nginx = statement.Dialect{
	Name: "nginx",
	Files: []string{
		"nginx.conf", "nginx/conf.d/*.conf", "nginx/snippets/*.conf", "nginx/sites-available/*", "nginx/sites-enabled/*",
	},
	Grammar: scan.Braces{Name: "nginx", Marks: "#", WordEnd: nginxWordEnd, CodeEnd: luaBlockEnd},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Usual: key{Repeats: statement.EachApplies, Syntax: &nginxArguments, Separator: " ", True: "on", False: "off", MayBeBare: true},
			Facts: &nginxFacts,
		},
		Block:  nginxBlock,
		Checks: checks{refuseUnclearSpace, statement.WarnOfHiddenLines},
	},
	Layout: statement.Layout{Delimiter: " ", Indent: "    "},
}

const (
	nginxHeaders = "add_header add_trailer proxy_set_header grpc_set_header"
	nginxLists   = "server_name index ssl_protocols proxy_ssl_protocols gzip_proxied *_types"
)

var nginxFacts = facts{Traits: traits{
	{Trait: written(&nginxWords, " "), Keys: nginxLists + " listen server try_files error_page access_log error_log user keepalive_timeout *_buffers"},
	{Trait: addsUp, Keys: nginxLists},
	{Trait: written(&nginxWord, ""), Keys: "root alias pid default_type auth_basic auth_basic_user_file ssl_ciphers allow deny include ssl_certificate ssl_certificate_key"},
	{Trait: onLines, Keys: "allow deny ssl_certificate ssl_certificate_key"},
	{Trait: include, Keys: "include"},
	{Trait: written(&nginxWords, " "), Keys: nginxHeaders + " fastcgi_param uwsgi_param scgi_param"},
	{Trait: namedBy(statement.Naming{Rest: nginxValue, Fold: strings.ToLower, Flags: []string{"always"}, InData: true}), Keys: nginxHeaders},
	{Trait: namedBy(statement.Naming{Rest: nginxValue, Flags: []string{"if_not_empty"}, InData: true}), Keys: "fastcgi_param uwsgi_param scgi_param"},
}}

// nginxValue is one argument if it is a string, and several if it is a list.
var nginxValue = written(&statement.Syntax{
	Read: nginxWord.Read, Bare: nginxWord.Bare, Double: nginxWord.Double, Single: nginxWord.Single,
	Item: &nginxWord, Words: nginxWordsOf, Limits: nginxLimits,
}, " ")

// nginxBlock names a block by its words. A location's = may touch its path.
func nginxBlock(name string) statement.Block {
	words, _ := readNginxWords(name)
	if len(words) == 2 && words[0] == "location" && len(words[1]) > 1 && words[1][0] == '=' {
		words = []string{"location", "=", words[1][1:]}
	}
	return statement.Block{ID: strings.ReplaceAll(strings.Join(words, " "), "\n", `\n`), Repeats: statement.Siblings}
}

func refuseUnclearSpace(_ *statement.Review, edit statement.Edit) error {
	hasSpace := func(line *tree.Node) bool { return strings.Contains(line.Text, " ") }
	isUnclear := func(line *tree.Node) bool { return line.Raw == "" && hasSpace(line) }
	if edit.Key.Syntax == &nginxArguments && slices.ContainsFunc(edit.New, isUnclear) && !slices.ContainsFunc(edit.Old, hasSpace) {
		return fault.ForNewKey("a string with a space could be one argument or several; give a list, with an item for each argument")
	}
	return nil
}
