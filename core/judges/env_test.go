package judges

var (
	dotenv          = envJudge("dotenv")
	environmentFile = envJudge("EnvironmentFile")
)

func envJudge(name string) judge {
	return judge{
		name: name, format: "env", yes: "true", no: "false",
		read: script("judge-python", "read.py", name),
		sample: `BARE=old
DOUBLE="old"
SINGLE='old'
TWICE=first
  SPACED = old
LINES="one
two"
TWICE=old
# TWIN=
FLAG=false
HOSTS=alpha,beta
LAST="stays"
`,
		slots: []slot{
			{path: "BARE", name: "BARE"}, {path: "DOUBLE", name: "DOUBLE"}, {path: "SINGLE", name: "SINGLE"}, {path: "SPACED", name: "SPACED"},
			{path: "TWICE", name: "TWICE"}, {path: "LINES", name: "LINES"}, {path: "TWIN", name: "TWIN"}, {path: "NEW", name: "NEW"},
			{path: "FLAG", name: "FLAG", kind: boolean}, {"HOSTS", "HOSTS", list, commas},
		},
		stock: stock{
			files:   []string{"openssh etc/default/*", "chronyd etc/default/*", "useradd etc/default/*"},
			setting: `^(# ?|)([A-Z_]+)=(.*)`, quotes: `"'`, heard: 8,
		},
	}
}
