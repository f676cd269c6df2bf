package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/inlay-config/inlay/internal/rig"
)

// withTarget gives measure an Ansible that has the collection, and an inventory whose host
// "target" is a new server on the loopback address.
func withTarget(toolName string, measure func(rig.Ansible) error) error {
	if *sudo && os.Geteuid() != 0 {
		fmt.Println("Only root can give the server users of its own, so this run is without sudo.")
		*sudo = false
	}
	playbookProgram, err := tool(toolName)
	if err != nil {
		return err
	}
	home, err := os.MkdirTemp("", "inlay-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	if err := rig.Build(".", home); err != nil {
		return err
	}
	ansible := rig.Ansible{Playbook: playbookProgram, Home: home}
	if err := ansible.Install(rig.Collection); err != nil {
		return err
	}
	server, err := startServer(home)
	if err != nil {
		return err
	}
	defer server.Stop()
	if err := writeInventory(home, server.Variables()); err != nil {
		return err
	}
	return measure(ansible)
}

func startServer(home string) (*rig.SSHD, error) {
	program, err := tool("sshd")
	if err != nil {
		return nil, err
	}
	if !*sudo {
		return rig.StartSSHD(program)
	}
	mounts, err := rig.WithAccounts(home)
	if err != nil {
		return nil, err
	}
	return rig.StartSSHD(program, rig.WithMounts(home, mounts)...)
}

func writeInventory(home string, host object) error {
	python, err := tool("python")
	if err != nil {
		return err
	}
	host["ansible_python_interpreter"], host["ansible_pipelining"], host["inlay_cache_dir"] = python, *pipelining, home
	if *sudo {
		delete(host, "inlay_cache_dir")
		host["ansible_user"], host["ansible_become"], host["ansible_remote_tmp"] = "easy", true, "/var/tmp/ansible"
	}
	inventory, err := json.Marshal(object{"all": object{"hosts": object{"target": host}}})
	return errors.Join(err, writeFiles(home, map[string]string{"inventory.json": string(inventory)}))
}

// describe says how the tasks reach the target.
func describe(ansible rig.Ansible) (string, error) {
	version, err := rig.Output(ansible.Command("ansible-playbook", "--version"))
	version, _, _ = strings.Cut(version, "\n")
	return fmt.Sprintf("%s, SSH to 127.0.0.1, sudo %v, pipelining %v", version, *sudo, *pipelining), err
}
