package dialect

import (
	"errors"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/keyvalue"
	"github.com/inlay-config/inlay/core/internal/text"
)

// PHPFPM is a pool's file, or php-fpm.conf. It is spelt as php.ini is, but its sections are real.
var PHPFPM = keyvalue.Dialect{
	Name:    "php-fpm",
	Files:   []string{"pool.d/*.conf", "php-fpm.d/*.conf", "php-fpm.conf"},
	Grammar: keyvalue.Grammar{Marks: ";", Brackets: firstBracket, Cut: cutPHP, End: fpmValueEnd},
	Key: func(section, name string) keyvalue.Key {
		// Case counts only inside the brackets of env[NAME].
		bracket := upTo(name, "[")
		key := phpKey(section, strings.ToLower(name[:bracket])+name[bracket:])
		key.Syntax = &fpmValue
		if strings.HasPrefix(key.ID, "env[") {
			key.Syntax = &fpmVariable
		}
		if key.ID == "include" {
			key.Repeats, key.Separator, key.Include = format.AddsUp, "", true
		}
		return key
	},
	Section:   foldedSection,
	Delimiter: " = ", True: "yes", False: "no",
	Vet: func(name, delimiter, value string) error {
		if strings.HasPrefix(strings.ToLower(name), "env[") && (value == "" || value == `""`) {
			return errors.New("PHP-FPM will not start with an empty variable; to remove it, use $delete")
		}
		return vetPHP(name, delimiter, value)
	},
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
