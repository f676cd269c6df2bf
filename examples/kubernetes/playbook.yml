---
- name: Harden the API server and tune kube-proxy
  hosts: localhost
  connection: local
  gather_facts: false
  tasks:
    - name: Change both manifests, or neither
      inlay.config.files:
        dest: "{{ playbook_dir }}/out/"
        mode: "0600"
        render_template: false
        files:
          - src: kube-apiserver.yaml
            config_overrides:
              spec:
                containers:
                  $by: name
                  $merge:
                    - name: kube-apiserver
                      command:
                        $by: "="
                        $merge: [--profiling=false, --audit-log-maxage=30]
                        $remove: [--enable-bootstrap-token-auth]
          - src: kube-proxy.yaml
            config_overrides:
              $match:
                kind: ConfigMap
              data:
                config.conf:
                  $as: yaml
                  $merge:
                    mode: ipvs
                    conntrack:
                      maxPerCore: 65536
