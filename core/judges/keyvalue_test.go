package judges

var pwquality = judge{
	name: "pwquality", format: "keyvalue", yes: "1", no: "0",
	read: script("judge-python", "read.py", "pwquality"),
	sample: `DictPath = first
minlen = 12 # why
  dictpath=old # why
# badwords =
usercheck = 1
# dictcheck = 1
enforce_for_root
`,
	slots: []slot{
		{path: "dictpath", name: "dictpath"}, {path: "badwords", name: "badwords"},
		{path: "usercheck", name: "usercheck", kind: boolean}, {path: "dictcheck", name: "dictcheck", kind: boolean},
		{path: "gecoscheck", name: "gecoscheck", kind: boolean},
	},
	stock: stock{files: []string{"judge-python etc/security/pwquality.conf"}, setting: `^(# )(\w+) = ?(.*)`, heard: 12},
}
