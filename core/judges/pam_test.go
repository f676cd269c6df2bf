package judges

// accounts are ordinary names for a user.
var accounts = []string{"word", "Mixed_Case-2", "a.b", "ops@example.org", "Zürich"}

var pam = judge{
	name: "pam", format: "pam", read: boxed("pam.stacks"), needsLF: true, syntax: "/",
	sample: `# why
auth	required	pam_one.so
-AUTH   [ success=ok   default=reset ]  pam_two.so  first [old one\]] \
	k="v" # why
auth Optional /lib/security/pam_three.so old#why
account requisite pam_four.so
session	sufficient	pam_five.so a b
`,
	table: &table{
		kinds: [][]column{{
			{name: "module", form: "pam_*.so", usual: accounts}, {name: "args", isList: true}, {name: "args", isList: true},
			{name: "type", usual: []string{"auth"}}, {name: "control", usual: []string{"required", "optional", "[success=done default=die]"}},
		}},
		position: object{"$after": object{"type": "auth"}},
	},
}

var limits = judge{
	name: "limits", format: "limits", read: boxed("pam.limits_rows"), syntax: ":%*@-",
	sample: "# why\nalice\tsoft\tnofile\t100\n  bob   HARD  Core  0# why\nalice - nproc 4000  # why\n",
	table: &table{kinds: [][]column{{
		{name: "item", usual: []string{"cpu", "locks", "msgqueue"}}, {name: "domain", usual: accounts}, {name: "domain", usual: accounts},
		{name: "type", usual: []string{"soft", "hard", "-"}}, {name: "value", usual: []string{"300", "4096", "unlimited"}},
	}}},
}

var access = judge{
	name: "access", format: "access", read: boxed("pam.access_rows"), needsLastNewline: true,
	sample: "# why\n+:root:LOCAL\n- : alice, (ops)\tbob : ::1 192.0.2.0/24\n+:dee:tty1,tty2\n",
	table: &table{kinds: [][]column{{
		{name: "users", isList: true, usual: accounts}, {name: "origins", isList: true}, {name: "permission", usual: []string{"+", "-"}},
	}}},
}
