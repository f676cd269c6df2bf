---
- name: Audit a host's settings
  hosts: localhost
  connection: local
  gather_facts: false
  vars:
    audit_etc: "{{ playbook_dir }}/etc"
  tasks:
    - name: Read sshd_config
      inlay.config.read:
        path: "{{ audit_etc }}/ssh/sshd_config"
      register: sshd

    - name: Read login.defs
      inlay.config.read:
        path: "{{ audit_etc }}/login.defs"
      register: login

    - name: Check the rules for logging in
      ansible.builtin.assert:
        that:
          - sshd.data.PermitRootLogin == "no"
          - sshd.data.MaxAuthTries | int <= 4
          - login.data.PASS_MAX_DAYS | int <= 365

    - name: Hold Docker's settings, if there are any, to a schema
      inlay.config.read:
        path: "{{ audit_etc }}/docker/daemon.json"
        schema:
          required: [live-restore]
          properties:
            live-restore:
              const: true
      register: docker

    - name: Write a report
      inlay.config.edit:
        path: "{{ playbook_dir }}/out/report.yaml"
        create: true
        config_overrides:
          root_login: "{{ sshd.data.PermitRootLogin }}"
          password_hash: "{{ login.data.ENCRYPT_METHOD }}"
          docker: "{{ docker.exists }}"
