package judges

var java = judge{
	name: "java", format: "properties", yes: "true", no: "false",
	read: script("java", "Read.java"),
	sample: `equals=first
colon : old
  blank old
equals=old
! why \
continued = one, \
    two
spelt\ \u006fut=old
alone
#twin=
flag=false
hosts=alpha,beta
last=stays
`,
	slots: []slot{
		{path: "equals", name: "equals"}, {path: "colon", name: "colon"}, {path: "blank", name: "blank"}, {path: "continued", name: "continued"},
		{path: "spelt out", name: "spelt out"}, {path: "alone", name: "alone"}, {path: "twin", name: "twin"}, {path: "#new: é=", name: "#new: é="},
		{path: "flag", name: "flag", kind: boolean}, {"hosts", "hosts", list, commas},
	},
	stock: stock{
		files: []string{
			"java etc/java-17-openjdk/security/java.security", "java etc/java-17-openjdk/management/*.properties",
			"java etc/java-17-openjdk/[aln]*.properties", "java etc/java-17-openjdk/s*.properties",
		},
		setting: `^(# ?|)([a-z]\w*\.[\w.]+|handlers) ?= ?((?:.*\\\n[^#\n])*.*)`, heard: 70,
	},
}
