package judges

import (
	"regexp"
	"strings"
	"testing"
)

var php = judge{
	name: "php", format: "php", yes: "1", no: "",
	read: script("php", "read.php"),
	sample: `[PHP]
bare = first
double = "old" ; why
  single='old'
lines = "one
two"
flag = On
;twin =
disable_functions = exec,system

[Session]
bare = old
hosts[] = alpha
hosts[] = "beta"
last = stays
`,
	slots: []slot{
		{path: "bare", name: "bare"}, {path: "PHP>double", name: "double"}, {path: "Session>single", name: "single"}, {path: "lines", name: "lines"},
		{path: "twin", name: "twin"}, {path: "Date>new", name: "new"}, {path: "flag", name: "flag", kind: boolean},
		{"disable_functions", "disable_functions", list, commas}, {path: "hosts[]", name: "hosts", kind: list},
	},
	stock: stock{
		files: []string{"php usr/lib/php/8.2/php.ini-*"}, setting: `^(;? ?)([a-z][\w.]+) *= *(".*"|(?:[^;\n]*[^;\s])?)`, quotes: `"`, heard: 250,
	},
}

var fpmRecord = regexp.MustCompile(`\n?\[[-\w]+ [:\d]+\] NOTICE: \t?`)

// asLogged returns as much of a value as surely fits a line of the log.
func asLogged(s string) string { return s[:min(len(s), 900)] }

var phpFPM = judge{
	name: "php-fpm", format: "php-fpm", yes: "yes", no: "no", syntax: "$", shown: asLogged,
	read: oneByOne(func(t *testing.T, dir string, f file) (settings, error) {
		write(t, dir, "file", f.text)
		main := "include = " + dir + "/file\n[global]\nerror_log = log\n[last]\nlisten = s\npm = static\npm.max_children = 1\n"
		_, dump, err := run(dir, beside(t, "php", "php-fpm8.2"), "-tt", "-n", "-R", "-O", "-p", dir, "-y", write(t, dir, "main", main))
		found, pool := settings{}, ""
		for _, record := range fpmRecord.Split(strings.ReplaceAll(dump, dir, ""), -1) {
			if name, v, isSetting := strings.Cut(record, " = "); isSetting && v != "undefined" {
				found.add(pool+name, asLogged(v))
			} else if strings.HasPrefix(record, "[") {
				pool = record
			}
		}
		return found, err
	}),
	sample: `[www]
listen = www.sock
pm = static
pm.max_children = 2
php_value[bare] = old ; why
php_value[double] = "old"
;php_value[twin] = x
clear_env = no

[api]
listen = api.sock
pm = static
pm.max_children = 2
php_value[bare] = stays
  php_value[single]='old'
`,
	slots: []slot{
		{path: "www>php_value[bare]", name: "[www]php_value[bare]"}, {path: "www>php_value[double]", name: "[www]php_value[double]"},
		{path: "www>php_value[twin]", name: "[www]php_value[twin]"}, {path: "api>php_value[single]", name: "[api]php_value[single]"},
		{path: "api>env[NEW]", name: "[api]env[NEW]"},
		{path: "www>clear_env", name: "[www]clear_env", kind: boolean}, {path: "api>clear_env", name: "[api]clear_env", kind: boolean},
	},
	stock: stock{
		files:   []string{"php etc/php/8.2/fpm/pool.d/www.conf", "php etc/php/8.2/fpm/php-fpm.conf"},
		setting: `^(;? ?)([a-z][\w.\[\]]+) = ?(".*"|(?:[^;\n]*[^;\s])?)`, header: `^\[(\w+)\]`, quotes: `"`, drop: `^(pid|error_log|include)\b`, heard: 35,
	},
}
