package dialect

import (
	"errors"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// PHPFPM is a pool's file, or php-fpm.conf. It is spelt as php.ini is, but its sections are real.
var PHPFPM = statement.Dialect{
	Name:    "php-fpm",
	Files:   []string{"pool.d/*.conf", "php-fpm.d/*.conf", "php-fpm.conf"},
	Grammar: scan.Lines{Marks: ";", Brackets: firstBracket, Cut: cutPHP, End: fpmValueEnd},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Fold:  fpmName,
			Usual: key{Repeats: statement.LastWins, Syntax: &fpmValue, Separator: ",", True: "yes", False: "no"},
			Facts: &fpmFacts,
		},
		Block: foldedBlock, NeedsSection: true, Vet: vetFPM,
	},
	Layout: statement.Layout{Delimiter: " = "},
}

var fpmFacts = facts{Traits: traits{
	{Trait: written(&fpmVariable, ","), Keys: "env[*"},
	{Trait: onLines, Keys: phpRepeats},
	{Trait: include, Keys: "include"},
	{Trait: partedBy(" "), Keys: "security.limit_extensions"},
	{Trait: partedBy(":"), Keys: "php_*[open_basedir] php_*[include_path]"},
	{Trait: octal, Keys: "listen.mode"},
}}

// fpmName ignores case, except inside the brackets of env[NAME].
func fpmName(name string) string {
	bracket := upTo(name, "[")
	return strings.ToLower(name[:bracket]) + name[bracket:]
}

func vetFPM(name, delimiter, value string) error {
	if strings.HasPrefix(fpmName(name), "env[") && (value == "" || value == `""`) {
		return errors.New("PHP-FPM will not start with an empty variable; to remove it, use $delete")
	}
	return vetPHP(name, delimiter, value)
}

// PHP-FPM scans each line by itself, so quotes cannot span lines.
func fpmValueEnd(source text.Source, name string, start int) int {
	return phpValueEnd(source[:source.LineEnd(start)], name, start)
}

const fpmLimits = "line breaks, and an apostrophe together with a $ before a backslash"

var (
	fpmValue = phpSyntax(staysBare, "\n", fpmLimits)
	// A variable is text: a bare true would reach the script as 1.
	fpmVariable = phpSyntax(func(string) bool { return false }, "\n", fpmLimits)
)
