package judges

import (
	"strings"
	"testing"

	"github.com/inlay-config/inlay/internal/testtool"
)

// postgres takes any text for a name with a dot, which an extension would own.
var postgres = judge{
	name: "postgres", format: "postgresql", yes: "on", no: "off",
	read: readPostgres("postgres"),
	sample: `x.bare = first
  X.Quoted 'it''s old'		# why
x.bare=old# why
fsync = on
#x.twin = ''		# why
x.list = 'alpha, beta'
`,
	slots: []slot{
		{path: "x.bare", name: "x.bare"}, {path: "x.quoted", name: "x.quoted"}, {path: "x.twin", name: "x.twin"},
		{path: "fsync", name: "fsync", kind: boolean}, {"x.list", "x.list", list, commas},
	},
	stock: stock{
		files: []string{"postgres usr/share/postgresql/15/postgresql.conf.sample"}, setting: `^(#?)(\w+) = ('[^'\n]*'|[^\s#]+)`, quotes: "'",
		drop: `^#include`, heard: 250,
	},
}

func readPostgres(tool string) reader {
	return oneByOne(func(t *testing.T, dir string, f file) (settings, error) {
		write(t, dir, "postgresql.conf", f.text)
		found := settings{}
		for _, name := range f.names {
			output, stderr, err := run(dir, testtool.Path(t, tool), "-C", name, "-D", ".")
			if err == nil {
				found.add(name, strings.TrimSuffix(strings.ReplaceAll(output, dir, ""), "\n"))
			} else if !strings.Contains(stderr, "FATAL:  unrecognized configuration parameter") {
				return nil, err
			}
		}
		return found, nil
	})
}

var pgHBA = judge{
	name: "pg_hba", format: "pg_hba", read: boxed("postgres.rules", "postgres ../root"),
	sample: `# why
local	all	postgres	peer
host    shop,"old one"   app, +ops   192.0.2.0/24   ident map=old  # why
hostssl stock bob 198.51.100.0 255.255.255.0 \
	ident
hostnossl "a""b" cy db.example ident map="old one"#why
`,
	table: &table{kinds: [][]column{{
		{name: "address", usual: []string{"203.0.113.0/24", "2001:db8::/32", ".example.org"}}, {name: "type", usual: []string{"host", "hostssl"}},
		{name: "databases", isList: true}, {name: "users", isList: true}, {name: "method", usual: []string{"ident"}}, {name: "options", form: "map=x*"},
	}}},
}
