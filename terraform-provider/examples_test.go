package main

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/internal/cloudinittest"
)

func TestBootScriptExample(t *testing.T) {
	const token = "hunter2 'one' \"two\" $(echo three) `echo four` ${HOME} \\\n\n  é\r\n"
	underBothTools(t, func(w *workspace) {
		w.copyExample("boot-script")
		w.setVariable("join_token", token)
		plan := w.run("plan", "-out=plan")
		if !strings.Contains(plan, "data.inlay_userdata.agent will be read during apply") {
			w.Errorf("the script does not wait for the secret:\n%s", plan)
		}
		w.showsNoSecret(plan + w.run("apply", "plan"))

		root := w.TempDir()
		boot := cloudinittest.Read(w.T, []byte(w.output("startup_script")))
		cloudinittest.Execute(w.T, boot.Scripts[0], "DESTDIR="+root)
		w.equal("the token", readFile(w.T, root, "etc/agent/token"), token)
		w.equal("the banner", readFile(w.T, root, "etc/motd"), "Build agent. Don't log in: it costs $$$ and `sudo` is audited.\n")
	})
}

func TestBootScriptExampleMakesItsOwnSecretOnce(t *testing.T) {
	underBothTools(t, func(w *workspace) {
		w.copyExample("boot-script")
		w.apply()
		if script := w.output("startup_script"); !regexp.MustCompile(`JOIN_TOKEN='[0-9a-f-]{36}'`).MatchString(script) {
			w.Errorf("no token in:\n%s", script)
		}
		w.run("plan", "-detailed-exitcode")
	})
}

func TestCloudConfigExample(t *testing.T) {
	underBothTools(t, func(w *workspace) {
		w.copyExample("cloud-config")
		w.apply()
		rendered := w.output("user_data")
		w.equal("user_data", rendered, readFile(w.T, w.dir, "expected/user-data.yaml"))
		boot := cloudinittest.Read(w.T, []byte(rendered))
		w.equal("the site", boot.Files["/etc/nginx/conf.d/site.conf"], cloudinittest.File{Content: []byte(readFile(w.T, w.dir, "files/site.conf")), Mode: 0o640})
		w.equal("packages", boot.Config["packages"], []any{"curl", "unattended-upgrades", "nginx"})
	})
}

func TestEKSNodeExample(t *testing.T) {
	underBothTools(t, func(w *workspace) {
		w.copyExample("eks-node")
		w.apply()
		w.equal("bottlerocket", w.output("bottlerocket"), readFile(w.T, w.dir, "expected/bottlerocket.toml"))
		boot := cloudinittest.Read(w.T, []byte(w.output("nodeadm")))
		w.equal("nodeadm's part", boot.Parts[1:], []cloudinittest.Part{
			{Type: "application/node.eks.aws", Filename: "part-002", Body: []byte(readFile(w.T, w.dir, "expected/node-config.yaml"))},
		})
	})
}

func TestK3sServerExample(t *testing.T) {
	underBothTools(t, func(w *workspace) {
		w.copyExample("k3s-server")
		w.apply()
		w.equal("the files", cloudinittest.Read(w.T, []byte(w.output("user_data"))).Files, map[string]cloudinittest.File{
			"/etc/rancher/k3s/config.yaml": {Content: []byte(readFile(w.T, w.dir, "expected/config.yaml")), Mode: 0o600},
			"/etc/sysctl.d/90-k3s.conf":    {Content: []byte("fs.inotify.max_user_instances = 1024\n"), Mode: 0o644},
		})
	})
}

// The boot test takes the expected file from here.
func TestHardenImageExample(t *testing.T) {
	underBothTools(t, func(w *workspace) {
		w.copyExample("harden-image")
		w.apply()
		w.equal("user_data", w.output("user_data"), readFile(w.T, w.dir, "expected/user-data"))
	})
}

func TestVMDescriptionExample(t *testing.T) {
	underBothTools(t, func(w *workspace) {
		w.copyExample("vm-description-terraform")
		w.apply()
		rendered := w.output("vm")
		w.equal("vm", rendered, readFile(w.T, w.dir, "expected/vm.yaml"))
		w.write("check.tf", `output "script" { value = yamldecode(file("expected/vm.yaml")).resources[0].properties.metadata.items[0].value }`)
		w.apply()
		w.equal("the script as yamldecode reads it", w.output("script"), readFile(w.T, w.dir, "startup.sh"))
	})
}

func TestReferenceExamples(t *testing.T) {
	paths, err := filepath.Glob("examples/*/*/*.tf")
	if err != nil || len(paths) != 7 {
		t.Fatalf("found %v (%v), want an example for each of seven pages", paths, err)
	}
	underBothTools(t, func(w *workspace) {
		var hcl []string
		for _, path := range paths {
			hcl = append(hcl, readFile(w.T, path))
		}
		w.configure(hcl...)
		w.run("fmt", "-check", "-diff")
		w.setVariable("database_password", secret)
		w.setVariable("join_token", secret)
		if output := w.apply(); strings.Contains(output, "Warning") {
			w.Error(output)
		}
		w.equal("daemon_json", w.output("daemon_json"), `{"log-driver": "journald", "live-restore": true}`+"\n")
		w.equal("ssh_ports", decode[[]string](w.T, w.run("output", "-json", "ssh_ports")), []string{"22", "2222"})
	})
}

// The manual's blocks apply once those of other providers are taken out.
func TestManual(t *testing.T) {
	manual := readFile(t, "../docs/terraform.md") + readFile(t, "../docs/userdata.md") + readFile(t, "../docs/guide.md")
	foreign := regexp.MustCompile(`(?ms)^(terraform|(resource|data) "(aws|google|cloudinit)_\w+" "\w+") \{$.*?^\}$`)
	var hcl []string
	for _, block := range regexp.MustCompile("(?s)```hcl\n(.*?)```").FindAllStringSubmatch(manual, -1) {
		hcl = append(hcl, foreign.ReplaceAllString(block[1], ""))
	}
	underBothTools(t, func(w *workspace) {
		w.write("nginx.yaml", "#cloud-config\npackages: [nginx]\n")
		w.write("base.yaml", "#cloud-config\nhostname: {{ name }}\n")
		w.write("setup.sh", "#!/bin/sh\ntrue\n")
		w.write("service.yaml", "workers: 2\n")
		w.write("sshd_config", "PermitRootLogin no\n")
		w.configure(hcl...)
		w.setVariable("join_token", secret)
		if output := w.apply(); strings.Contains(output, "Warning") {
			w.Error(output)
		}
		if state := w.run("state", "list"); strings.Count(state, "data.inlay_") != strings.Count(manual, "\ndata \"inlay_") {
			w.Errorf("not every block of the manual was read:\n%s", state)
		}
		w.equal("root_login", w.output("root_login"), "no")

		// The check block shows a warning, although an argument is sensitive.
		w.write("main.tf", strings.ReplaceAll(strings.Join(hcl, "\n"), `["agent join`, `["source agent join`))
		plan := w.run("plan")
		w.showsNoSecret(plan)
		if !strings.Contains(plan, "source needs bash") {
			w.Errorf("the check block does not show the warning:\n%s", plan)
		}
	})
}

func TestREADME(t *testing.T) {
	block := regexp.MustCompile("(?s)```hcl\n(.*?)```").FindStringSubmatch(readFile(t, "../README.md"))
	underBothTools(t, func(w *workspace) {
		w.write("main.tf", block[1])
		w.run("init")
		w.apply()
		if got := w.output("user_data"); !strings.Contains(got, "systemctl enable --now nginx") || !strings.Contains(got, "text/cloud-config") {
			w.Errorf("got %s", got)
		}
	})
}
