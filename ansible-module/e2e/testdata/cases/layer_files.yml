action: inlay.config.template
vars:
  word: plain
  hostile: "x\nadmin: true"
files:
  templates/site.yaml: "a: {{ word }}\nb: 0640\nc: site\n"
  config/host.yaml: "{% include 'part.j2' %}"
  config/part.j2: "c: host\nd: host\n"
  templates/blank.yaml: "{% if false %}a: 1{% endif %}\n"
  templates/hostile.yaml: "a: {{ hostile }}\n"
  templates/broken.yaml: "a: 1\nb: [hunter2\n"
  templates/nova.conf: "[DEFAULT]\ndebug = True\n[pci]\nalias = b\nalias = a\n"
cases:
  - name: in order, before layers, and the absent skipped
    template: "a: 1 # kept\n"
    args:
      layer_files: [site.yaml, nowhere.yaml, "{{ work }}/no/where.yaml", "", blank.yaml, "{{ work }}/config/host.yaml"]
      layers: [{d: layer}]
    want: "a: plain # kept\nb: 0640\nc: host\nd: layer\n"
    holds: ["result.changes | map(attribute='layer') | unique | list == [0, 5, 6]"]
  - name: INI
    ext: conf
    template: "[pci]\nalias = z\n"
    args: {config_type: ini, layer_files: [nova.conf]}
    want: "[DEFAULT]\ndebug = True\n\n[pci]\nalias = b\nalias = a\n"
  - {name: in edit, action: inlay.config.edit, old: "c: 1\n", args: {layer_files: [site.yaml]}, want: "c: site\na: plain\nb: 0640\n"}
  - {name: autoescape reaches them, template: "", args: {autoescape: true, layer_files: [hostile.yaml]}, want: "a: |-\n  x\n  admin: true\n"}
  - {name: an error names the file, template: "", args: {layer_files: [nowhere, broken.yaml]}, fails: [broken.yaml as rendered, line]}
  - {name: layers keep their numbers, template: "", args: {layer_files: [site.yaml], layers: [5]}, fails: ["layers[0]"]}
  - {name: a directory, template: "", args: {layer_files: ["{{ work }}/config"]}, fails: [not a regular file]}
  - {name: not a list, template: "", args: {layer_files: site.yaml}, fails: [layer_files must be a list]}
