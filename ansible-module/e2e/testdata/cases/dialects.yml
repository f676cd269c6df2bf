action: inlay.config.template
vars:
  phrase: "it's $HOME; a b"
cases:
  - name: edit needs no config_type
    action: inlay.config.edit
    ext: /sshd_config
    old: "X11Forwarding yes\nMatch User ci\n  PermitTTY no\n"
    args: {config_overrides: {X11Forwarding: false}}
    want: "X11Forwarding no\nMatch User ci\n  PermitTTY no\n"
  - name: with nothing to merge, a template is written as it is rendered
    ext: /.env
    template: "A='never closed {{ 1 }}\n"
    want: "A='never closed 1\n"
  - name: overrides and a text layer
    ext: /sysctl.conf
    template: "vm.swappiness = 60\n"
    args: {layers: ["net.ipv4.ip_forward=1\n"], config_overrides: {vm.swappiness: 10}}
    want: "vm.swappiness = 10\nnet.ipv4.ip_forward = 1\n"
  - name: autoescape
    template: "A={{ phrase }}\n"
    args: {autoescape: true, config_type: shell}
    want: "A=\"it's \\$HOME; a b\"\n"
  - name: placeholders
    ext: /postgresql.conf
    template: "listen_addresses = {{ where }}\n"
    args: {render_template: false, vars: {where: "*"}}
    want: "listen_addresses = '*'\n"
  - name: compare data
    ext: /sshd_config
    template: "# new\nX11Forwarding no\n"
    old: "X11Forwarding    no\n"
    args: {compare: data}
    result: {changed: false}
  - name: ini on a file that a dialect claims
    action: inlay.config.edit
    ext: /my.cnf
    old: "[client]\nport = 1\n"
    args: {config_type: ini, config_overrides: {client: {port: 2}}}
    want: "[client]\nport = 2\n"
    warns: [mysql]
  - name: a table by its path, with a text layer and a schema
    action: inlay.config.edit
    ext: /etc/fstab
    old: "tmpfs /tmp tmpfs defaults 0 0\n"
    args:
      layers: ["/dev/vdb /srv xfs noatime 0 2\n"]
      config_overrides: {$merge: [{path: /tmp, opts: {$append: [nodev]}}]}
      schema: {minItems: 2}
    want: "tmpfs /tmp tmpfs defaults,nodev 0 0\n/dev/vdb /srv xfs noatime 0 2\n"
  - name: a table is read as a list
    action: inlay.config.read
    ext: /etc/hosts
    old: "192.0.2.1 a b\n"
    result: {data: [{address: 192.0.2.1, names: [a, b]}]}
  - name: with nothing to merge, a table is written as it is rendered
    ext: /cron.d/site
    template: "no job {{ 1 }}% \\"
    want: "no job 1% \\"
  - name: a table's template, with a placeholder and compare data
    ext: /etc/fstab
    template: "/dev/vdb {{ where }} xfs noatime 0 2\n"
    old: "/dev/vdb\t/a\\040b\txfs\tnoatime\t0\t2\n"
    args: {render_template: false, vars: {where: /a b}, compare: data}
    result: {changed: false}
