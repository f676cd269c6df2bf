action: inlay.config.template
vars:
  word: plain
  ports: {http: 80}
  vaulted: !vault |
    $ANSIBLE_VAULT;1.1;AES256
    30633035356235613663656263363033306265383934653665626665323366396131343731333339
    6536336230323861326132346362393534366361373232650a636166343364323930343736356635
    61666431373930326335316438333531613032643332326266303266666463343165356339303363
    3939626239333730370a306364633938396465383334373132333664303737626561366639666630
    3138
files:
  templates/vaulted.ini.j2: |
    $ANSIBLE_VAULT;1.1;AES256
    61646632653364336536383130306261363737373135353564373730646130633530386536623566
    3935383034303138626630303534613030303132323065330a616662643561383665366264316335
    31653932656661646265633537393737343532626334303465383534646534316163613832373561
    3462393735363034320a613336653730346565316333333935383665626638383036343761336435
    39383466333561343337323738333231393864316534373065333838393136346538
  templates/script.j2: "#!/bin/sh\n"
  shipped.yaml: "a: '{{ word }}' # shipped\n"
cases:
  - name: a multi-line override is a block
    template: "# kept\nword: {{ word }}  # too\nmode: 0640\n"
    args: {config_overrides: {script: "#!/bin/sh\necho a, b\n"}, mode: "0640"}
    want: "# kept\nword: plain  # too\nmode: 0640\nscript: |\n  #!/bin/sh\n  echo a, b\n"
    mode: "0640"
    result: {changed: true, dest: DEST, state: file, changes: [{path: [script], action: add, layer: 0}]}
  - name: no change
    template: "a: 1\n"
    old: "a: 2\n"
    args: {config_overrides: {a: 2}}
    result: {changed: false}
  - name: layers, then overrides
    ext: toml
    args: {content: "a = 1\n", layers: ["b = 0o644", null, {a: 2, c: 3}], config_overrides: {c: 4}}
    want: "a = 2\nb = 0o644\nc = 4\n"
  - name: content as data
    args: {content: {b: null, a: "x\\z\nw"}}
    want: "b: null\na: |-\n  x\\z\n  w\n"
  - name: content is not rendered twice
    args: {content: !unsafe "a: '{{ word }}'\n", render_template: true}
    want: "a: '{{ word }}'\n"
  - name: vars fill a source that is not rendered
    template: "a: <% ports %>\nb: '{{ word }}'\n"
    args: {render_template: false, vars: {ports: [1]}, variable_start_string: "<%", variable_end_string: "%>"}
    want: "a:\n  - 1\nb: '{{ word }}'\n"
  - name: a vaulted template and a vaulted value
    ext: ini
    args: {src: vaulted.ini.j2, config_overrides: {db: {key: "{{ vaulted }}"}}}
    want: "[db]\npassword = plain\nkey = hunter2: #x\n"
  - name: omit
    template: "a: 1\n"
    args: {mode: "{{ omit }}", content: "{{ omit }}", config_overrides: {a: "{{ omit }}", b: [1, "{{ omit }}"]}}
    want: "a: 1\nb:\n  - 1\n"
  - name: a loop
    template: "a: {{ item }}\n"
    keywords: {loop: [1, 2]}
    want: "a: 2\n"
  - name: preserve takes the template's mode
    ext: sh
    args: {src: script.j2, mode: preserve}
    want: "#!/bin/sh\n"
    mode: "0750"
    builtin: true
  - name: remote_src is not rendered
    args: {src: "{{ work }}/shipped.yaml", remote_src: true, mode: preserve, config_overrides: {b: 1}}
    want: "a: '{{ word }}' # shipped\nb: 1\n"
    mode: "0750"
  - name: remote_src is rendered on request
    args: {src: "{{ work }}/shipped.yaml", remote_src: true, render_template: true, mode: preserve}
    want: "a: 'plain' # shipped\n"
    mode: "0750"
  - name: check mode and diff
    template: "a: 2\n"
    old: "a: '{{ 6 * 7 }}'\n"
    keywords: {check_mode: true, diff: true}
    result:
      changed: true
      diff: [{before: "a: '{{ 6 * 7 }}'\n", after: "a: 2\n", before_header: DEST, after_header: DEST}]
  - name: compare data
    template: "# new\nb: [1]\na: x\n"
    old: "a: 'x'\nb:\n- 1\n"
    args: {compare: data}
    result: {changed: false}
  - name: force false
    template: "a: 2\n"
    old: "a: 1\n"
    args: {force: false}
    result: {changed: false}
  - name: output_encoding
    ext: ini
    template: "[s]\n"
    args: {output_encoding: utf-16-be, config_overrides: {s: {a: "\u4e2d"}}, mode: "0600"}
    want: "\0[\0s\0]\0\n\0a\0 \0=\0 N-\0\n"
    mode: "0600"
    result: {changes: [{path: [s, a], action: add, layer: 0}]}
  - name: a character that the encoding lacks
    template: "a: hunter2é\n"
    args: {output_encoding: ascii}
    fails: [output_encoding]
  - name: a split warns
    template: ""
    args: {config_overrides: {a: "b,c"}, split_commas: true}
    want: "a:\n  - b\n  - c\n"
    warns: [split_commas]
  - name: a key that was meant as a template
    template: ""
    args: {config_overrides: {a: {"{{ word }}": 1}}}
    want: "a:\n  \"{{ word }}\": 1\n"
    warns: ["config_overrides has the key {{ word }}", does not template keys]
  - name: a key whose braces are meant
    template: ""
    args: {config_overrides: {!unsafe "{{ word }}": 1}}
    want: "\"{{ word }}\": 1\n"
  - name: the fleet's compare
    template: "a: 1\n"
    old: "{a: 1}"
    keywords: {vars: {inlay_compare: data}}
    result: {changed: false}
  - {name: the task's compare wins, template: "a: 1\n", old: "{a: 1}", args: {compare: text}, keywords: {vars: {inlay_compare: data}}, want: "a: 1\n"}
  - {name: the fleet's compare and plain text, ext: txt, template: "a\n", old: "b\n", keywords: {vars: {inlay_compare: data}}, want: "a\n"}
  - {name: a bad fleet setting, template: "", keywords: {vars: {inlay_compare: hunter2}}, fails: [inlay_compare]}
  - name: a schema
    template: "port: hunter2\n"
    args: {schema: {properties: {port: {type: integer}}}}
    keywords: {check_mode: true}
    fails: [port, line 1]
  - name: a template that does not parse suggests autoescape
    template: "a: {{ vaulted }}: b\nc: {{ 'hunter2: x: y' }}\n"
    old: "a: 1\n"
    fails: [.yaml.j2, line 1, "autoescape: true"]
  - name: overrides need a format
    ext: conf
    template: "a = 1\n"
    args: {config_overrides: {a: hunter2}}
    fails: [config_type]
  - {name: a missing template, args: {src: nowhere.j2}, fails: [nowhere.j2]}
  - {name: a missing remote_src, args: {src: "{{ work }}/nowhere", remote_src: true, render_template: true}, fails: [nowhere, no such file]}
  - {name: no document, old: "a: 1\n", args: {config_overrides: {b: 1}}, fails: [src or content, inlay.config.edit]}
  - {name: two documents, template: "", args: {content: hunter2}, fails: [src or content]}
  - {name: an empty dest, template: "", args: {dest: ""}, fails: [dest is empty]}
  - {name: a slip, template: "", args: {trim_block: hunter2}, fails: ["did you mean trim_blocks?"]}
  - {name: not a boolean, template: "", args: {autoescape: hunter2}, fails: [autoescape must be true or false]}
  - {name: async, template: "", keywords: {async: 5}, fails: [async]}
