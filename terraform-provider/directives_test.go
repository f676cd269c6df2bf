package main

import "testing"

// An item that another is placed by may be unknown at plan, which must not count as its absence.
func TestDirectives(t *testing.T) {
	tests := map[string]struct{ job, arguments, want string }{
		"comment": {
			"config", `config_type = "toml"
			content = "# Why.\na = 1\nb = 2\n"
			config_overrides = { a = { "$delete" = "comment" } }`,
			"# Why.\n# a = 1\nb = 2\n",
		},
		"by_fields": {
			"config", `config_type = "yaml"
			content = "- {port: 53, protocol: TCP}\n- {port: 53, protocol: UDP}\n"
			config_overrides = { "$by" = tolist(["port", "protocol"]), "$merge" = [{ port = 53, protocol = "UDP", name = "dns" }] }`,
			"- {port: 53, protocol: TCP}\n- {port: 53, protocol: UDP, name: dns}\n",
		},
		"positions": {
			"config", `config_type = "yaml"
			content = "[fetch, ship]\n"
			layers = [{ "$append" = ["test"], "$before" = local.ship }, { "$append" = ["lint"], "$after" = "fetch" }]`,
			"[fetch, lint, test, ship]\n",
		},
		"match_items": {
			"config", `config_type = "yaml"
			content = "[{bus: ide}, {bus: usb}]\n"
			config_overrides = { "$merge" = [{ "$match" = { bus = "ide" }, bus = "virtio" }] }`,
			"[{bus: virtio}, {bus: usb}]\n",
		},
		"match_sections": {
			"config", `config_type = "ini"
			content = "[a]\ncheck=0\n[b]\ncheck=0\n"
			config_overrides = { "$match" = {}, check = 1 }`,
			"[a]\ncheck=1\n[b]\ncheck=1\n",
		},
		"naming_word": {
			"config", `config_type = "sshd"
			content = "Subsystem sftp /old\nSubsystem backup /backup\n"
			config_overrides = { "Subsystem sftp" = "internal-sftp" }`,
			"Subsystem sftp internal-sftp\nSubsystem backup /backup\n",
		},
		"unknown_item": {
			"userdata", `layers = [{ runcmd = ["fetch", local.ship] }, { runcmd = { "$append" = ["test"], "$before" = "ship" } }]`,
			"#cloud-config\nruncmd:\n  - fetch\n  - test\n  - ship\n",
		},
		"unknown_position": {
			"userdata", `layers = [{ runcmd = ["fetch", "ship"] }, { runcmd = { "$append" = ["test"], "$before" = local.ship } }]`,
			"#cloud-config\nruncmd:\n  - fetch\n  - test\n  - ship\n",
		},
	}
	hcl := []string{`resource "terraform_data" "later" { input = "ship" }`, `locals { ship = terraform_data.later.output }`}
	for name, test := range tests {
		hcl = append(hcl, threeWays(name, test.job, test.arguments))
	}
	underBothTools(t, func(w *workspace) {
		w.configure(hcl...)
		w.apply()
		results := w.results()
		for name, test := range tests {
			w.equal(name, results[name].Value.Rendered, test.want)
		}
	})
}
