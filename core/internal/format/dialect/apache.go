package dialect

import (
	"path"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
)

// Apache is the configuration of Apache's httpd.
var Apache = statement.Dialect{
	Name: "apache",
	Files: []string{
		"apache2.conf", "httpd.conf", ".htaccess", "apache2/ports.conf", "apache2/*-available/*.conf", "apache2/*-enabled/*.conf",
		"apache2/mods-*/*.load", "apache2/conf.d/*.conf", "apache2/vhosts.d/*.conf", "httpd/conf.d/*.conf", "httpd/conf.modules.d/*.conf",
	},
	Oddities: []format.Oddity{lastBackslash, loneCR},
	Grammar: scan.Tags{Name: "Apache's configuration", HoldsCode: func(keyword string) bool {
		return keyword == "perl" || strings.HasPrefix(keyword, "lua")
	}},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Usual: key{
				Repeats: statement.EachApplies, Syntax: &apacheArguments.either, Separator: " ", True: "On", False: "Off", MayBeBare: true, IsUnlisted: true,
			},
			Fold: strings.ToLower, Facts: &apacheFacts,
		},
		Block: apacheBlock,
		IsCondition: func(block string) bool {
			return strings.HasPrefix(block, "ifmodule ") && !strings.HasPrefix(block, "ifmodule !")
		},
		KeepsMark: true, Vet: vetApacheJoins,
		Checks: apacheChecks,
	},
	Layout: statement.Layout{Delimiter: " ", Indent: "    "},
	Family: &statement.Family{
		Plans:    byIncludes("an Include line", "/etc/apache2/apache2.conf", "apache2.conf", "httpd.conf", "conf/httpd.conf"),
		Includes: apacheIncludes, HasVariable: includesVariable, FolderDepth: 8, Condition: hasModule,
	},
}

// isMerged holds the blocks whose repeats Apache lays over each other.
var isMerged = words("directory directorymatch location locationmatch files filesmatch proxy proxymatch ifmodule ifdefine")

func apacheBlock(name string) statement.Block {
	words := apacheArguments.read(name)
	if len(words) == 0 {
		return statement.Block{}
	}
	words[0] = strings.ToLower(words[0])
	switch last := len(words) - 1; {
	case words[0] == "directory" && last == 1:
		words[1] = strings.TrimSuffix(words[1], "/") + "/"
	case words[0] == "ifmodule" && last == 1:
		words[1] = moduleName(words[1])
	}
	block := statement.Block{ID: strings.Join(words, " "), Repeats: statement.Siblings, Rank: statement.Rank{Group: beforeBlocks.Group, IsLate: true}}
	if isMerged(words[0]) {
		block.Repeats = statement.Joined
	}
	if strings.ContainsAny(name, "\r\n") {
		block.Name = strings.Join(strings.Fields(scan.BlankJoins(name)), " ")
	}
	return block
}

// moduleName returns ssl_module for mod_ssl.c, and likewise behind a !.
func moduleName(name string) string {
	if rest, isNegated := strings.CutPrefix(name, "!"); isNegated && !strings.HasPrefix(rest, "!") {
		return "!" + moduleName(rest)
	}
	base, isFile := strings.CutSuffix(name, ".c")
	if short, isUsual := strings.CutPrefix(base, "mod_"); isFile && isUsual {
		return short + "_module"
	}
	if isFile && (base == "prefork" || base == "worker" || base == "event") {
		return "mpm_" + base + "_module"
	}
	return name
}

// mayBeBuiltIn holds the modules that Debian's Apache has without a LoadModule.
var mayBeBuiltIn = words("core_module so_module watchdog_module http_module log_config_module logio_module version_module unixd_module")

// hasModule can tell only in a family that loads its modules, of which hardly any does without authz_core.
func hasModule(block string, has func(key string) bool) (holds, isKnown bool) {
	module, isTest := strings.CutPrefix(block, "ifmodule ")
	module, isNegated := strings.CutPrefix(module, "!")
	isLoaded := has("loadmodule "+module) || mayBeBuiltIn(module)
	return isLoaded != isNegated, isTest && (isLoaded || strings.HasSuffix(module, "_module") && has("loadmodule authz_core_module"))
}

// apacheIncludes starts a pattern at the usual ServerRoot: the main file's folder, or the one above conf.
func apacheIncludes(e statement.Entry, _, main string) []string {
	if folder := path.Base(path.Dir(main)); folder == "conf" || strings.HasSuffix(folder, "-available") {
		main = path.Dir(main)
	}
	return includesPattern(e, main, main)
}

func includesVariable(e statement.Entry) bool {
	return e.Key.Include && strings.Contains(e.Value.Raw, "${")
}
