package judges

import (
	"strings"
	"testing"
)

var mysql = judge{
	name: "mysql", format: "mysql", yes: "ON", no: "OFF",
	read: readMySQL("my_print_defaults"),
	sample: `[mysqldump]
bare = stays

[MySQLd]
bare = first
Double_Quoted="old" # why
  single = 'old'
bare = old
alone
#twin = 1
general_log = ON
sql-mode = ANSI,TRADITIONAL
replicate-do-db = alpha
replicate_do_db = "beta"
`,
	slots: []slot{
		{path: "mysqld>bare", name: "mysqld bare"}, {path: "mysqld>double-quoted", name: "mysqld double-quoted"}, {path: "mysqld>single", name: "mysqld single"},
		{path: "mysqld>alone", name: "mysqld alone"}, {path: "mysqld>twin", name: "mysqld twin"}, {path: "client-server>new", name: "client-server new"},
		{path: "mysqld>general-log", name: "mysqld general-log", kind: boolean}, {"mysqld>sql_mode", "mysqld sql-mode", list, commas},
		{path: "mysqld>replicate-do-db", name: "mysqld replicate-do-db", kind: list},
	},
	stock: stock{
		files:   []string{"my_print_defaults etc/mysql/mariadb.cnf", "my_print_defaults etc/mysql/conf.d/*"},
		setting: `^(# ?|)([a-z_-]+)\s*= *(.*)`, header: `^\[(.*)\]`, drop: `^!includedir .*mariadb`, heard: 3,
	},
}

func readMySQL(tool string) reader {
	return oneByOne(func(t *testing.T, dir string, f file) (settings, error) {
		found, path := settings{}, write(t, dir, "file", f.text)
		for _, group := range []string{"client-server", "mysqld", "mysqldump"} {
			output, err := runQuiet(dir, beside(t, tool, "my_print_defaults"), "--defaults-file="+path, group)
			if err != nil {
				return nil, err
			}
			for option := range strings.SplitSeq("\n"+strings.TrimSuffix(output, "\n"), "\n--") {
				name, v, _ := strings.Cut(option, "=")
				found.add(group+" "+strings.ToLower(strings.ReplaceAll(name, "_", "-")), v)
			}
		}
		return found, nil
	})
}
