action: openstack.config_template.config_template
args: {config_type: yaml}
vars:
  word: plain
files:
  shipped.yaml: "a: {{ word }}\n"
  templates/moded.j2: "a: 1\n"
cases:
  - name: INI conventions
    ext: conf
    template: "# {{ ansible_managed }}\n[DEFAULT]\ngone = 1\n\n[s]\nmany = z\n"
    args:
      config_type: ini
      config_overrides: {debug: true, DEFAULT: {gone: {}}, s: {many: {b: null, a: null}, list: [1, 2]}}
    want: "# Ansible managed\n[DEFAULT]\ndebug = True\n\n[s]\nmany = a\nmany = b\nlist = 1,2\n"
  - name: a set is one line an item
    only: "2.14"
    args: {config_type: ini, config_overrides: {s: {many: !!set {b: null, a: null}}}}
    want: "[s]\nmany = a\nmany = b\n"
  - name: strings are split
    template: "a: [x]\n"
    args: {config_overrides: {a: "p, q"}}
    want: "a: [p, q]\n"
    warns: [split_commas]
  - {name: list_extend as text, template: "a: [1]\n", args: {list_extend: "false", config_overrides: {a: [2]}}, want: "a: [2]\n"}
  - {name: list_extend, template: "a: [1]\n", args: {list_extend: true, config_overrides: {a: [1]}}, want: "a: [1, 1]\n"}
  - {name: built from the overrides, args: {config_type: ini, content: "", config_overrides: {s: {a: 1}}}, want: "[s]\na = 1\n"}
  - {name: no document at all, args: {src: "{{ omit }}", config_overrides: {a: 1.5}}, want: "a: 1.5\n"}
  - {name: empty content beside src, template: "a: {{ word }}\n", args: {content: ""}, want: "a: plain\n"}
  - {name: null overrides, template: "", args: {config_overrides: "{{ none }}"}, want: ""}
  - {name: content as data, args: {content: {a: null}}, want: "a: null\n"}
  - {name: render_template false, template: "a: '{{ x }}'\n", args: {render_template: false}, want: "a: '{{ x }}'\n"}
  - {name: remote_src is rendered, args: {src: "{{ work }}/shipped.yaml", remote_src: true}, want: "a: plain\n"}
  - name: remote_src onto itself
    old: "a: [1]\n"
    args: {src: "{{ dest }}", remote_src: true, list_extend: true, config_overrides: {a: [1]}}
    want: "a: [1, 1]\n"
  - {name: template_path is absolute, template: "a: {{ template_path == work ~ '/templates/' ~ src }}\n", want: "a: True\n"}
  - {name: options of copy, args: {src: moded.j2, mode: preserve, local_follow: true, checksum: "0", attr: "-i"}, want: "a: 1\n", mode: "0750", warns: [checksum]}
  - name: diff is text, and never evaluates dest
    template: "a: 1\n"
    old: "{{ nobody }}: ["
    keywords: {diff: true}
    want: "a: 1\n"
    result: {diff: [{before: "{{ nobody }}: [", after: "a: 1\n", before_header: DEST, after_header: DEST}]}
  - name: diff does not alter changed
    old: "[s]\na = x\n"
    args: {config_type: ini, config_overrides: {s: {a: {x: null}}}}
    keywords: {diff: true}
    result: {changed: false}
  - {name: src with content, template: "", args: {content: hunter2}, fails: [src or content]}
  - {name: remote_src without src, args: {remote_src: true, content: hunter2}, fails: [remote_src needs src]}
  - {name: overrides as a string, template: "", args: {config_overrides: hunter2}, fails: [config_overrides]}
  - {name: an unknown type, template: "", args: {config_type: csv}, fails: [config_type]}
