# The cases run in turn on one image. Each takes another key of 50-cloud.conf.
action: inlay.config.edit
args: {root: "{{ work }}/image"}
vars:
  cloud: /etc/ssh/sshd_config.d/50-cloud.conf
  site: /etc/ssh/sshd_config.d/60-site.conf
  word: inside
files:
  image/etc/ssh/sshd_config: "Include /etc/ssh/sshd_config.d/*.conf\n"
  image/etc/ssh/sshd_config.d/50-cloud.conf: "Banner hunter2\nUseDNS yes\nPrintMotd yes\nPermitTTY yes\nX11Forwarding yes\n"
  image/repos/a.ini: "[a]\ngpgcheck=0\n"
  image/repos/b.ini: "[b]\ngpgcheck=1\n"
  image/share/app.yaml.j2: "a: {{ word }}é\n"
  templates/dns.j2: "UseDNS no\n"
  templates/layer.j2: "[DEFAULT]\nby = {{ word }}\n"
cases:
  - name: a conflict warns
    args: {path: "{{ site }}", create: true, config_overrides: {Banner: none}}
    keywords: {check_mode: true}
    warns: ["50-cloud.conf, line 1"]
  - name: or is an error
    args: {path: "{{ site }}", create: true, conflicts: error, config_overrides: {Banner: none}}
    fails: ["50-cloud.conf, line 1"]
  - name: check mode and diff show both files
    args: {path: "{{ site }}", create: true, conflicts: resolve, config_overrides: {Banner: none}}
    keywords: {check_mode: true, diff: true}
    holds:
      - result.changed and result.other_files == [cloud]
      - result.diff | map(attribute='after_header') | list == [site, cloud]
      - lookup('file', work ~ '/image' ~ cloud).startswith('Banner') and (work ~ '/image' ~ site) is not exists
  - name: edit resolves
    args: {path: "{{ site }}", create: true, conflicts: resolve, backup: true, config_overrides: {Banner: none}}
    holds:
      - lookup('file', work ~ '/image' ~ cloud).startswith('#Banner')
      - lookup('file', work ~ '/image' ~ result.other_backups[0]).startswith('Banner')
  - name: config_template minds one file
    action: inlay.config.config_template
    args: {src: dns.j2, dest: /etc/ssh/sshd_config.d/70-dns.conf, config_overrides: {UseDNS: false}}
    result: {changed: true}
  - name: unless it is asked
    action: inlay.config.config_template
    args: {src: dns.j2, dest: /etc/ssh/sshd_config.d/70-dns.conf, conflicts: error}
    fails: ["50-cloud.conf, line 2"]
  - name: template resolves for every key
    action: inlay.config.template
    args: {src: dns.j2, dest: /etc/ssh/sshd_config.d/70-dns.conf, conflicts: resolve}
    holds: ["result.changed and result.other_files == [cloud]"]
  - name: a batch with a glob
    action: inlay.config.files
    args:
      conflicts: resolve
      create: true
      files:
        - {content: "PrintMotd no\n", dest: /etc/ssh/sshd_config.d/80-motd.conf}
        - {path: "{{ site }}", config_overrides: {PermitTTY: false}}
        - {glob: /repos/*.ini, config_overrides: {$match: {}, gpgcheck: 1}}
    keywords: {diff: true}
    holds:
      - result.other_files == [cloud] and result.files[1].other_files == [cloud]
      - result.files[2].files | map(attribute='changed') | list == [true, false]
      - result.diff | map(attribute='after_header') | list == ['/etc/ssh/sshd_config.d/80-motd.conf', cloud, site, cloud, '/repos/a.ini']
  - name: a glob as a default
    action: inlay.config.files
    args: {glob: /repos/*.ini, files: [{}, {path: /repos/b.ini}]}
    holds: ["result.files[0].files | length == 2 and result.files[1].dest == '/repos/b.ini'"]
  - name: edit takes a glob
    args: {path: null, glob: [/repos/b.*, /repos/a.*], layer_files: [layer.j2]}
    keywords: {check_mode: true, diff: true}
    holds: ["result.files | map(attribute='dest') | list == ['/repos/a.ini', '/repos/b.ini']", "'by=inside' in result.diff[1].after | replace(' ', '')"]
  - {name: but not beside path, args: {glob: /repos/*}, fails: [exclude each other]}
  - name: read takes a glob
    action: inlay.config.read
    args: {path: null, glob: /repos/*.ini}
    result:
      files:
        - {path: /repos/a.ini, changed: false, exists: true, data: {a: {gpgcheck: "1"}}}
        - {path: /repos/b.ini, changed: false, exists: true, data: {b: {gpgcheck: "1"}}}
  - name: what is in force
    action: inlay.config.read
    args: {path: /etc/ssh/sshd_config, effective: true}
    result: {data: {Banner: none, UseDNS: "no", PrintMotd: "no", PermitTTY: "no", X11Forwarding: "yes"}}
    holds: ["result.sources[0] == {'path': ['X11Forwarding'], 'file': cloud, 'line': 5}"]
  - name: an audit sees the drop-ins
    action: inlay.config.read
    args: {path: /etc/ssh/sshd_config, effective: true, schema: {properties: {X11Forwarding: {const: false}}}}
    fails: [X11Forwarding, 50-cloud.conf]
  - name: a remote template in another encoding
    action: inlay.config.template
    args: {src: /share/app.yaml.j2, remote_src: true, render_template: true, dest: /share/app.yaml, output_encoding: latin-1, conflicts: ignore}
    result: {dest: /share/app.yaml, size: 11}
    holds: ["(work ~ '/image/share/app.yaml') is exists"]
  - name: whose conflicts cannot be judged
    action: inlay.config.template
    args: {src: dns.j2, dest: "{{ site }}", output_encoding: latin-1, conflicts: error}
    fails: [excludes output_encoding]
