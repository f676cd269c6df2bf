package main

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// moduleTasks makes the example's edits below root with Ansible's own modules, a task for each.
func moduleTasks(root string) []object {
	etc := root + "/etc/"
	return slices.Concat(
		sshdTasks(etc+"ssh/sshd_config"),
		sysctlTasks(etc+"sysctl.conf"),
		setLines(etc+"login.defs", " ", "PASS_MAX_DAYS 365", "PASS_MIN_DAYS 1", "PASS_WARN_AGE 14", "HOME_MODE 0700"),
		setLines(etc+"default/grub", "=", `GRUB_CMDLINE_LINUX="console=ttyS0 audit=1"`, "GRUB_DISABLE_RECOVERY=true"),
		pamTasks(etc+"pam.d"),
		sudoersTasks(etc+"sudoers"),
		setLines(etc+"modprobe.d/local.conf", " /", "install cramfs /bin/false", "install hfs /bin/false", "install udf /bin/false",
			"install dccp /bin/false", "install sctp /bin/false", "install tipc /bin/false", "blacklist usb-storage"),
		limitsTasks(etc+"security/limits.conf"),
		mountTasks(etc+"fstab"),
	)
}

// tasksOf returns a task for each set of arguments, with the shared ones added.
func tasksOf(action string, shared object, each ...object) (tasks []object) {
	for _, arguments := range each {
		maps.Copy(arguments, shared)
		tasks = append(tasks, object{action: arguments})
	}
	return tasks
}

const lineinfile = "ansible.builtin.lineinfile"

// byKey returns, for each line, the arguments that put it in the place of one with the same text before the delimiter.
func byKey(delimiter string, lines ...string) (each []object) {
	for _, line := range lines {
		key, _, _ := strings.Cut(line, delimiter)
		each = append(each, object{"regexp": "^" + regexp.QuoteMeta(key) + `\b`, "line": line})
	}
	return each
}

func setLines(path, delimiter string, lines ...string) []object {
	return tasksOf(lineinfile, object{"path": path}, byKey(delimiter, lines...)...)
}

func sshdTasks(path string) []object {
	global := append(
		byKey(" ", "PermitRootLogin no", "PasswordAuthentication no", "AuthenticationMethods publickey", "MaxAuthTries 3", "MaxSessions 4",
			"LoginGraceTime 30", "ClientAliveInterval 300", "ClientAliveCountMax 2", "X11Forwarding no", "AllowAgentForwarding no",
			"AllowTcpForwarding no", "LogLevel VERBOSE", "Banner /etc/issue.net", "AllowGroups admins uploads",
			"Ciphers aes256-gcm@openssh.com,aes256-ctr", "MACs hmac-sha2-512-etm@openssh.com,hmac-sha2-256-etm@openssh.com"),
		object{"regexp": `^(KbdInteractive|ChallengeResponse)Authentication\b`, "line": "KbdInteractiveAuthentication no"},
	)
	return slices.Concat(
		tasksOf(lineinfile, object{"path": path, "insertbefore": "^Match "}, global...),
		tasksOf(lineinfile, object{"path": path}, object{"insertafter": "^Match Group uploads$", "line": "    PermitTTY no"}),
	)
}

func sysctlTasks(path string) []object {
	each := byKey("=", "net.ipv4.tcp_syncookies=1", "net.ipv4.icmp_echo_ignore_broadcasts=1", "net.ipv4.conf.all.rp_filter=1",
		"net.ipv4.conf.all.accept_redirects=0", "net.ipv4.conf.default.accept_redirects=0", "net.ipv4.conf.all.send_redirects=0",
		"net.ipv4.conf.all.accept_source_route=0", "net.ipv4.conf.all.log_martians=1", "kernel.kptr_restrict=2", "kernel.dmesg_restrict=1",
		"kernel.randomize_va_space=2", "fs.protected_hardlinks=1", "fs.protected_symlinks=1", "fs.suid_dumpable=0")
	each = append(each, object{"regexp": `^net[./]ipv4[./]ip_forward\b`, "line": "net.ipv4.ip_forward=0"})
	return tasksOf(lineinfile, object{"path": path}, each...)
}

// pamTasks has one task more than there are edits, since pamd leaves a jump as it was.
func pamTasks(folder string) []object {
	const pamd, jump = "community.general.pamd", "[success=2 default=ignore]"
	faillock := func(state, control, arguments string) object {
		return object{
			"control": jump, "state": state,
			"new_type": "auth", "new_control": control, "new_module_path": "pam_faillock.so", "module_arguments": arguments,
		}
	}
	auth := tasksOf(pamd, object{"path": folder, "name": "common-auth", "type": "auth", "module_path": "pam_unix.so"},
		object{"control": "[success=1 default=ignore]", "new_control": jump},
		faillock("before", "requisite", "preauth deny=5"),
		faillock("after", "[default=die]", "authfail deny=5"),
		object{"control": jump, "state": "args_absent", "module_arguments": "nullok"},
	)
	return append(auth, object{pamd: object{
		"path": folder, "name": "common-account", "state": "before",
		"type": "account", "control": "[success=1 new_authtok_reqd=done default=ignore]", "module_path": "pam_unix.so",
		"new_type": "account", "new_control": "required", "new_module_path": "pam_faillock.so",
	}})
}

func sudoersTasks(path string) []object {
	return tasksOf(lineinfile, object{"path": path},
		object{"regexp": `^Defaults\s+timestamp_timeout\b`, "line": "Defaults timestamp_timeout=5"},
		object{"regexp": `^Defaults\s+!?use_pty\b`, "line": "Defaults use_pty"},
		object{"regexp": `^Defaults\s+logfile\b`, "line": "Defaults logfile=/var/log/sudo.log"},
		object{"regexp": `^deploy\s.*NOPASSWD`, "state": "absent"},
	)
}

func limitsTasks(path string) []object {
	return tasksOf("community.general.pam_limits", object{"dest": path, "domain": "*", "limit_type": "hard"},
		object{"limit_item": "core", "value": "0"},
		object{"limit_item": "nproc", "value": "2048"},
		object{"limit_item": "nofile", "value": "4096"},
	)
}

// mountTasks mount nothing: with the state present, the module only edits the file.
func mountTasks(path string) []object {
	return tasksOf("ansible.posix.mount", object{"fstab": path, "state": "present"},
		object{"src": "tmpfs", "path": "/tmp", "fstype": "tmpfs", "opts": "size=2G,nodev,nosuid,noexec"},
		object{"src": "/dev/vda2", "path": "/home", "fstype": "ext4", "opts": "defaults,nodev", "passno": "2"},
		object{"src": "tmpfs", "path": "/dev/shm", "fstype": "tmpfs", "opts": "nodev,nosuid,noexec"},
	)
}
