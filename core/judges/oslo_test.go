package judges

// Each service has its own files, and oslo.config ships none.
var oslo = judge{
	name: "oslo.config", format: "oslo", yes: "true", no: "false",
	read: script("oslo-python", "read.py", "oslo"),
	sample: `[DEFAULT]
bare = first
double: "old"
# why
bare = old
    continued
#twin = <None>
debug = false

[LDAP]
single='old'
list = alpha,beta

[ldap]
x = stays
`,
	slots: []slot{
		{path: "bare", name: "DEFAULT bare"}, {path: "DEFAULT>double", name: "DEFAULT double"}, {path: "twin", name: "DEFAULT twin"},
		{path: "ldap>single", name: "ldap single"}, {path: "cache>new", name: "cache new"},
		{path: "debug", name: "DEFAULT debug", kind: boolean}, {"ldap>list", "ldap list", list, commas},
	},
}
