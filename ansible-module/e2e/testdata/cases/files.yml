action: inlay.config.files
vars:
  word: plain
  hostile: "x\nadmin: true"
files:
  templates/other.j2: "other: {{ word }}\n"
  templates/broken.j2: "a: x{{ ['hunter2'] }}\n"
  existing.yaml: "a: 1\n"
cases:
  - name: a template and an edit, with defaults for each
    template: "a: {{ hostile }}\n"
    args:
      mode: "0600"
      autoescape: true
      create: true
      files:
        - {src: "{{ src }}", dest: "{{ dest }}"}
        - {path: "{{ work }}/made/by-edit.toml", mode: "0640", config_overrides: {b: 1}}
        - {path: "{{ work }}/existing.yaml", mode: null, config_overrides: {a: 1}}
        - {path: "{{ work }}/nowhere.yaml", skip_missing: true}
        - {content: text, dest: "{{ work }}/plain", mode: "{{ omit }}"}
    want: "a: |-\n  x\n  admin: true\n"
    mode: "0600"
    holds:
      - result.changed and result is not skipped
      - result.files | map(attribute='changed') | list == [true, true, false, false, true]
      - result.files | map(attribute='mode', default='') | list == ['0600', '0640', '0750', '', '0600']
      - result.files[1].changes[0].path == ['b']
  - name: one file in turn
    template: "a: 1\n"
    old: "a: 1\nb: 2\n"
    args: {files: [{src: "{{ src }}", dest: "{{ dest }}"}, {path: "{{ dest }}", config_overrides: {b: 2}}]}
    result: {changed: false}
  - name: check mode and diff
    old: "a: 1\n"
    args: {files: [{path: "{{ dest }}", config_overrides: {a: 2}}]}
    keywords: {check_mode: true, diff: true}
    result: {diff: [{before: "a: 1\n", after: "a: 2\n", before_header: DEST, after_header: DEST}]}
    holds: ["result.files[0].diff == result.diff"]
  - name: a backup
    old: "a: 1\n"
    args: {backup: true, files: [{path: "{{ dest }}", config_overrides: {a: 2}}]}
    want: "a: 2\n"
    holds: ["lookup('file', result.files[0].backup_file) == 'a: 1'"]
  - name: another encoding
    args: {files: [{content: "a: 1\n", dest: "{{ dest }}", output_encoding: utf-16-be, config_overrides: {a: 2}}]}
    want: "\0a\0:\0 \02\0\n"
    holds: ["result.files[0].changes | length == 1"]
  - name: a warning names its item
    old: ""
    args: {files: [{path: "{{ dest }}", mode: 644}]}
    warns: ["files[0]: mode"]
  - {name: no items, args: {files: []}, result: {changed: false, files: []}}
  - name: a later validate fails
    old: "a: 1\n"
    args: {files: [{path: "{{ dest }}", config_overrides: {a: 2}}, {src: other.j2, dest: "{{ work }}/refused", validate: "false %s"}]}
    fails: [failed to validate, refused]
    result: {exit_status: 1}
  - name: a later template is missing
    args: {files: [{content: "", dest: "{{ dest }}"}, {src: nowhere.j2, dest: "{{ dest }}"}]}
    fails: ["files[1]", nowhere.j2]
  - name: a later expression cannot be placed
    args: {files: [{content: "", dest: "{{ dest }}"}, {src: broken.j2, dest: "{{ dest }}", autoescape: true}]}
    fails: ["files[1]", the expression on line 1]
  - {name: a slip in an item, args: {files: [{path: "{{ dest }}", creat: true}]}, fails: ["files[0]", "did you mean create?"]}
  - {name: an item that is no map, args: {files: [hunter2]}, fails: ["files[0]", must be a map]}
  - {name: no files, args: {mode: "0600"}, fails: [files must be a list]}
