package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/keyvalue"
)

// PHPFPM is a pool's file, or php-fpm.conf. It is spelt as php.ini is, but its sections are real.
var PHPFPM = keyvalue.Dialect{
	Name:    "php-fpm",
	Files:   []string{"pool.d/*.conf", "php-fpm.d/*.conf", "php-fpm.conf"},
	Grammar: phpGrammar,
	Key: func(section, name string) keyvalue.Key {
		// Case counts only inside the brackets of env[NAME].
		bracket := upTo(name, "[")
		key := phpKey(section, strings.ToLower(name[:bracket])+name[bracket:])
		if key.ID == "include" {
			key.Repeats, key.Separator, key.Include = format.AddsUp, "", true
		}
		return key
	},
	Section:   foldedSection,
	Delimiter: " = ", True: "yes", False: "no",
}
