---
- name: Audit the settings that are in force
  hosts: localhost
  connection: local
  gather_facts: false
  vars:
    audit_root: "{{ playbook_dir }}/host"
    audit_sysctl: /etc/sysctl.d/60-site.conf
  tasks:
    - name: Hold sshd to the rules that must never be broken
      inlay.config.read:
        root: "{{ audit_root }}"
        path: /etc/ssh/sshd_config
        effective: true
        schema:
          required: [PermitRootLogin, MaxAuthTries]
          properties:
            PermitRootLogin:
              const: "no"
            MaxAuthTries:
              maximum: 4
      register: sshd

    - name: Hold the kernel's settings to theirs
      inlay.config.read:
        root: "{{ audit_root }}"
        path: "{{ audit_sysctl }}"
        effective: true
        schema:
          required: [kernel.kptr_restrict, fs.protected_symlinks]
          properties:
            kernel.kptr_restrict:
              minimum: 1
            fs.protected_symlinks:
              const: 1

    - name: Report whether passwords work, and which line says so
      inlay.config.edit:
        path: "{{ playbook_dir }}/out/report.yaml"
        create: true
        config_overrides:
          passwords: "{{ sshd.data.PasswordAuthentication | default('yes') }}"
          set_in: "{{ lines | map(attribute='file') | list }}"
      vars:
        lines: "{{ sshd.sources | selectattr('path', '==', ['PasswordAuthentication']) | list }}"
