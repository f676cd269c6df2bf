// Package rig sets up a real Ansible with the collections installed, and an sshd
// on the loopback address, for the end-to-end tests and the benchmark. All their
// files are in directories that the caller gives.
package rig

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Version is the version that the collections are built with.
const Version = "0.1.0"

// The tarballs' names.
const (
	Collection = "inlay-config-" + Version + ".tar.gz"
	Redirect   = "openstack-config_template-" + Version + ".tar.gz"
)

// Build makes the tarballs in directory, from the repository at root.
func Build(root, directory string) error {
	_, err := Output(exec.Command(filepath.Join(root, "tools", "scripts", "collection"), Version, directory))
	return err
}

// Ansible is one installation, with default settings and a home of its own.
type Ansible struct {
	// Playbook is the path of ansible-playbook; its siblings are beside it.
	Playbook string
	Home     string
}

// Collections returns the directory that collections are installed in.
func (a Ansible) Collections() string { return filepath.Join(a.Home, "collections") }

// Install installs tarballs as a user would.
func (a Ansible) Install(tarballs ...string) error {
	if err := os.WriteFile(filepath.Join(a.Home, "ansible.cfg"), nil, 0o644); err != nil {
		return err
	}
	_, err := Output(a.Command("ansible-galaxy", append([]string{"collection", "install", "--offline"}, tarballs...)...))
	return err
}

// Command prepares a run of one of Ansible's programs.
func (a Ansible) Command(program string, arguments ...string) *exec.Cmd {
	command := exec.Command(filepath.Join(filepath.Dir(a.Playbook), program), arguments...)
	command.Dir = a.Home
	command.Env = append(slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "ANSIBLE_") }),
		"ANSIBLE_HOME="+a.Home, "ANSIBLE_CONFIG="+filepath.Join(a.Home, "ansible.cfg"),
		"ANSIBLE_COLLECTIONS_PATH="+a.Collections(), "ANSIBLE_NOCOLOR=1")
	return command
}

// Output runs command and returns all that it prints, which an error includes.
func Output(command *exec.Cmd) (string, error) {
	output, err := command.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", filepath.Base(command.Path), err, output)
	}
	return string(output), err
}
