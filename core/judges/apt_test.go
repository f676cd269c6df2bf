package judges

import (
	"strings"
	"testing"

	"github.com/inlay-config/inlay/internal/testtool"
)

var apt = judge{
	name: "apt", format: "apt", yes: "true", no: "false", read: oneByOne(askAPT),
	sample: `// How to fetch
Judge::Flat "old"; # why
//Judge::Twin "";
Judge {
  /* a note */
  Inner { Bare old; Other "stays"; };
  List
  {
    "a";
    "b"; // why
  };
};
Judge::Lines:: "c";
Judge::Lines:: "d";
`,
	slots: []slot{
		{path: "judge>flat", name: "judge::flat"}, {path: "Judge::Twin", name: "judge::twin"}, {path: "Judge::Inner::Bare", name: "judge::inner::bare"},
		{path: "Judge::Inner>New", name: "judge::inner::new"}, {path: "Judge::Flag", name: "judge::flag", kind: boolean},
		{path: "Judge::List", name: "judge::list::", kind: list}, {path: "Judge::Lines", name: "judge::lines::", kind: list},
	},
}

const aptFormat = "--format=%f\x01%v\x02"

func aptSettings(dump string) settings {
	found := settings{}
	for name, values := range pairs(dump, "\x02", "\x01") {
		found[strings.ToLower(name)] = values
	}
	return found
}

func askAPT(t *testing.T, dir string, f file) (settings, error) {
	alone := write(t, dir, "alone", `Dir::Etc::Parts "/dev/null"; Dir::Etc::Main "/dev/null";`)
	dump, err := runQuiet(dir, "env", "APT_CONFIG="+alone, testtool.Path(t, "apt-config"), "-c", write(t, dir, "apt.conf", f.text), "dump", aptFormat, "Judge")
	return aptSettings(dump), err
}

var aptKeys = []familyKey{
	{name: "Judge::One", spelling: "judge::one", values: names},
	{name: "Judge::List", spelling: "JUDGE::List", shape: addsUp, values: names, operators: []string{"::"}},
}

var aptFamily = program{
	name: "apt", format: "apt", line: `KEY "VALUE";`, keys: aptKeys,
	members: []member{
		{path: "/etc/apt/apt.conf", always: true, isTarget: true},
		{path: "/etc/apt/apt.conf.d/10early", always: true, isTarget: true, includes: []string{`>#include "/etc/apt/other";`}},
		{path: "/etc/apt/apt.conf.d/50site.conf", isTarget: true},
		{path: "/etc/apt/apt.conf.d/60clear", includes: []string{">#clear Judge::List;"}},
		{path: "/etc/apt/apt.conf.d/70old.bak"},
		{path: "/etc/apt/apt.conf.d/9late", isTarget: true},
		{path: "/etc/apt/other", always: true},
	},
	read: func(s scratch) (settings, error) {
		dump, err := s.shell(`"$1" dump "$2" Judge`, testtool.Path(s, "apt-config"), aptFormat)
		found := aptSettings(dump)
		return settings{">Judge::One": found["judge::one"], ">Judge::List": found["judge::list::"]}, err
	},
}
