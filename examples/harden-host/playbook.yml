---
- name: Harden a host
  hosts: localhost
  connection: local
  gather_facts: false
  vars:
    host_root: "{{ playbook_dir }}/out"
  tasks:
    - name: Put copies in place of the files in /etc
      ansible.builtin.copy:
        src: files/
        dest: "{{ host_root }}/"
        mode: "0644"
        directory_mode: "0755"
        force: false

    - name: Harden every file, or none
      inlay.config.files:
        root: "{{ host_root }}"
        files:
          # On a real host, add: validate: /usr/sbin/sshd -t -f %s
          - path: /etc/ssh/sshd_config
            config_overrides:
              PermitRootLogin: false
              PasswordAuthentication: false
              KbdInteractiveAuthentication: false
              AuthenticationMethods: publickey
              MaxAuthTries: 3
              MaxSessions: 4
              LoginGraceTime: 30
              ClientAliveInterval: 300
              ClientAliveCountMax: 2
              X11Forwarding: false
              AllowAgentForwarding: false
              AllowTcpForwarding: false
              LogLevel: VERBOSE
              Banner: /etc/issue.net
              AllowGroups:
                $append: [uploads]
              Ciphers: [aes256-gcm@openssh.com, aes256-ctr]
              MACs: [hmac-sha2-512-etm@openssh.com, hmac-sha2-256-etm@openssh.com]
              Match Group uploads:
                PermitTTY: false

          - path: /etc/sysctl.conf
            config_overrides:
              net.ipv4.ip_forward: 0
              net.ipv4.tcp_syncookies: 1
              net.ipv4.icmp_echo_ignore_broadcasts: 1
              net.ipv4.conf.all.rp_filter: 1
              net.ipv4.conf.all.accept_redirects: 0
              net.ipv4.conf.default.accept_redirects: 0
              net.ipv4.conf.all.send_redirects: 0
              net.ipv4.conf.all.accept_source_route: 0
              net.ipv4.conf.all.log_martians: 1
              kernel.kptr_restrict: 2
              kernel.dmesg_restrict: 1
              kernel.randomize_va_space: 2
              fs.protected_hardlinks: 1
              fs.protected_symlinks: 1
              fs.suid_dumpable: 0

          - path: /etc/login.defs
            config_overrides:
              PASS_MAX_DAYS: 365
              PASS_MIN_DAYS: 1
              PASS_WARN_AGE: 14
              HOME_MODE: "0700"

          - path: /etc/default/grub
            config_overrides:
              GRUB_CMDLINE_LINUX:
                $remove: [mitigations=off]
                $append: [audit=1]
              GRUB_DISABLE_RECOVERY: true

          # Five wrong passwords lock an account, and an empty one opens none.
          - path: /etc/pam.d/common-auth
            layers:
              - $merge: [{type: auth, control: requisite, module: pam_faillock.so, args: [preauth, deny=5]}]
                $before: {module: pam_unix.so}
              - $merge: [{type: auth, control: "[default=die]", module: pam_faillock.so, args: [authfail, deny=5]}]
                $after: {module: pam_unix.so}
              - $merge: [{type: auth, module: pam_unix.so, args: {$remove: [nullok]}}]

          - path: /etc/pam.d/common-account
            config_overrides:
              $merge: [{type: account, control: required, module: pam_faillock.so}]
              $before: {module: pam_unix.so}

          # On a real host, add: validate: /usr/sbin/visudo -cf %s
          - path: /etc/sudoers
            config_overrides:
              Defaults:
                use_pty: true
                logfile: /var/log/sudo.log
                timestamp_timeout: 5
              rules:
                $remove: ["deploy ALL=(ALL) NOPASSWD: ALL"]

          - path: /etc/modprobe.d/local.conf
            config_overrides:
              install cramfs: /bin/false
              install hfs: /bin/false
              install udf: /bin/false
              install dccp: /bin/false
              install sctp: /bin/false
              install tipc: /bin/false
              blacklist usb-storage: true

          - path: /etc/security/limits.conf
            config_overrides:
              $merge:
                - {domain: "*", type: hard, item: core, value: 0}
                - {domain: "*", type: hard, item: nproc, value: 2048}
                - {domain: "*", type: hard, item: nofile, value: 4096}

          - path: /etc/fstab
            config_overrides:
              $merge:
                - {path: /tmp, opts: {$append: [nodev, nosuid, noexec]}}
                - {path: /home, opts: {$append: [nodev]}}
                - {src: tmpfs, path: /dev/shm, fstype: tmpfs, opts: [nodev, nosuid, noexec]}
