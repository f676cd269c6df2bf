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
