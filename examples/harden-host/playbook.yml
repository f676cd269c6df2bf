---
- name: Harden a host
  hosts: localhost
  connection: local
  gather_facts: false
  tasks:
    - name: Put copies in place of the files in /etc
      ansible.builtin.copy:
        src: files/
        dest: "{{ playbook_dir }}/out/"
        mode: "0644"
        directory_mode: "0755"
        force: false

    # On a real host, add: validate: /usr/sbin/sshd -t -f %s
    - name: Allow only keys over SSH
      inlay.config.edit:
        path: "{{ playbook_dir }}/out/sshd_config"
        config_overrides:
          PermitRootLogin: false
          PasswordAuthentication: false
          KbdInteractiveAuthentication: false
          X11Forwarding: false
          MaxAuthTries: 3
          AllowGroups:
            $append: [uploads]
          Ciphers: [aes256-gcm@openssh.com, aes256-ctr]
          Match Group uploads:
            AllowTcpForwarding: false

    - name: Tighten the kernel
      inlay.config.edit:
        path: "{{ playbook_dir }}/out/sysctl.conf"
        config_overrides:
          net.ipv4.conf.all.rp_filter: 1
          net.ipv4.ip_forward: 0
          kernel.kptr_restrict: 2

    - name: Age passwords, and keep homes private
      inlay.config.edit:
        path: "{{ playbook_dir }}/out/login.defs"
        config_overrides:
          PASS_MAX_DAYS: 365
          UMASK: "027"
          HOME_MODE: "0700"

    - name: Audit from boot
      inlay.config.edit:
        path: "{{ playbook_dir }}/out/grub"
        config_type: shell  # /etc/default/grub implies it
        config_overrides:
          GRUB_CMDLINE_LINUX:
            $remove: [mitigations=off]
            $append: [audit=1]
          GRUB_DISABLE_RECOVERY: true
