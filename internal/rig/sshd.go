package rig

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// SSHD is a server on 127.0.0.1 that accepts one key, made for it.
type SSHD struct {
	directory string
	port      int
	process   *exec.Cmd
}

// StartSSHD runs program, behind a wrapper command if one is given.
func StartSSHD(program string, wrapper ...string) (server *SSHD, err error) {
	server = &SSHD{}
	// Not under TMPDIR, which may be too long for the name of a socket.
	if server.directory, err = os.MkdirTemp("/tmp", "inlay-ssh-"); err != nil {
		return nil, err
	}
	if err = server.configure(); err == nil {
		err = server.start(slices.Concat(wrapper, []string{program, "-D", "-f", server.file("config"), "-E", server.file("log")}))
	}
	if err != nil {
		server.Stop()
		return nil, err
	}
	return server, nil
}

func (s *SSHD) file(name string) string { return filepath.Join(s.directory, name) }

func (s *SSHD) configure() error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	s.port = listener.Addr().(*net.TCPAddr).Port
	listener.Close()
	for _, key := range []string{"host", "user"} {
		if _, err := Output(exec.Command("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", s.file(key))); err != nil {
			return err
		}
	}
	hostKey, err := os.ReadFile(s.file("host.pub"))
	if err != nil {
		return err
	}
	if os.Geteuid() == 0 {
		// Run by root, sshd wants this empty directory, which its service would have made.
		err = os.MkdirAll("/run/sshd", 0o755)
	}
	// With another HOME, the shell skips the user's own start-up files.
	config := fmt.Sprintf(`ListenAddress 127.0.0.1:%d
HostKey %[2]s/host
AuthorizedKeysFile %[2]s/user.pub
AuthenticationMethods publickey
StrictModes no
PidFile none
SetEnv HOME=%[2]s
Subsystem sftp internal-sftp
`, s.port, s.directory)
	return errors.Join(err, os.Chmod(s.directory, 0o755), os.Chmod(s.file("user.pub"), 0o644),
		os.WriteFile(s.file("config"), []byte(config), 0o600),
		os.WriteFile(s.file("known_hosts"), fmt.Appendf(nil, "[127.0.0.1]:%d %s", s.port, hostKey), 0o600))
}

func (s *SSHD) start(words []string) error {
	process := exec.Command(words[0], words[1:]...)
	if err := process.Start(); err != nil {
		return err
	}
	s.process = process
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if connection, err := net.Dial("tcp", fmt.Sprintf("127.0.0.1:%d", s.port)); err == nil {
			return connection.Close()
		}
	}
	log, _ := os.ReadFile(s.file("log"))
	return fmt.Errorf("sshd did not start: %s", log)
}

// Variables returns the inventory variables of a host that is this server.
func (s *SSHD) Variables() map[string]any {
	return map[string]any{
		"ansible_connection": "ssh", "ansible_host": "127.0.0.1", "ansible_port": s.port,
		"ansible_ssh_private_key_file": s.file("user"), "ansible_control_path_dir": s.file("sockets"),
		// An sshd that is not root's may be unable to give a session a terminal.
		"ansible_ssh_use_tty": os.Geteuid() == 0,
		"ansible_ssh_common_args": "-F /dev/null -o IdentitiesOnly=yes -o IdentityAgent=none -o StrictHostKeyChecking=yes " +
			"-o UserKnownHostsFile=" + s.file("known_hosts"),
	}
}

// Stop ends the server and the connections that Ansible keeps open to it.
func (s *SSHD) Stop() {
	sockets, _ := filepath.Glob(s.file("sockets/*"))
	for _, socket := range sockets {
		_ = exec.Command("ssh", "-F", "/dev/null", "-S", socket, "-O", "exit", "127.0.0.1").Run()
	}
	if s.process != nil {
		_ = s.process.Process.Kill()
		_ = s.process.Wait()
	}
	os.RemoveAll(s.directory)
}
