action: inlay.config.edit
vars:
  text: !unsafe "{{ 6 * 7 }}"
cases:
  - name: a vault literal
    old: "a: 1\n"
    args:
      config_overrides:
        a: !vault |
          $ANSIBLE_VAULT;1.1;AES256
          30633035356235613663656263363033306265383934653665626665323366396131343731333339
          6536336230323861326132346362393534366361373232650a636166343364323930343736356635
          61666431373930326335316438333531613032643332326266303266666463343165356339303363
          3939626239333730370a306364633938396465383334373132333664303737626561366639666630
          3138
    want: "a: \"hunter2: #x\"\n"
  - name: Jinja never runs on the file, nor on unsafe text, nor on the result
    old: "a: '{{ undefined }}' # \u00e9\n"
    args: {config_overrides: {b: "{{ text }}"}}
    keywords: {diff: true}
    want: "a: '{{ undefined }}' # \u00e9\nb: \"{{ 6 * 7 }}\"\n"
  - name: JSON with comments
    ext: json
    old: "{\n\t// why\n\t\"a\": [1]\n}\n"
    args: {config_overrides: {a: {$append: [1, 2]}}}
    want: "{\n\t// why\n\t\"a\": [1, 2]\n}\n"
  - name: INI by config_type, with a line end of Python's in the diff
    ext: conf
    old: "# \x85\n[s]\na=1\nb=2\n"
    args: {config_type: ini, config_overrides: {s: {a: {$delete: true}}}}
    keywords: {diff: true}
    want: "# \x85\n[s]\nb=2\n"
  - name: values that JSON lacks
    ext: json
    old: '{"a": 0}'
    args: {config_overrides: {day: 2024-02-29, 404: 1.5, true: 12345678901234567890123, 2024-01-01: !!binary aGk=}}
    want: '{"a": 0, "day": "2024-02-29", "404": 1.5, "true": 12345678901234567890123, "2024-01-01": "hi"}'
  - {name: a set is a sorted list, only: "2.14", old: "a: [z]\n", args: {config_overrides: {a: !!set {c: null, b: null}}}, want: "a: [b, c]\n"}
  - {name: infinity, old: "", args: {config_overrides: {a: .inf}}, fails: [infinity]}
  - name: create
    ext: toml
    args: {create: true, mode: "u=rw,go=", config_overrides: {t: {a: 1}}}
    want: "[t]\na = 1\n"
    mode: "0600"
  - name: an unquoted octal mode
    old: "a: 1\n"
    args: {mode: 0440}
    mode: "0440"
    result: {changed: true, mode: "0440"}
  - name: check mode
    old: "a: 1\n"
    args: {config_overrides: {a: 2}}
    keywords: {check_mode: true}
    result: {changed: true}
  - name: validate sees the environment
    old: "a: 1\n"
    args: {config_overrides: {a: 2}, validate: "/bin/sh -c 'echo \"$parent\" \"$PATH\"; exit 4' %s"}
    keywords: {environment: {parent: "it's me", PATH: /nowhere}}
    fails: [failed to validate]
    result: {exit_status: 4, stdout_lines: ["it's me /nowhere"]}
  - {name: a missing file, args: {config_overrides: {a: 1}}, fails: [does not exist, create]}
  - {name: a missing file is skipped, args: {skip_missing: true, config_overrides: {a: 1}}, result: {changed: false, skipped: true}}
  - {name: a warning, old: "", args: {mode: 644}, warns: [octal]}
  - {name: a schema as text, old: "a: 1\n", args: {config_overrides: {b: hunter2}, schema: '{"required": ["c"]}'}, fails: [required]}
  - {name: dest for path, old: "a: 1\n", args: {dest: other.yaml}, fails: ["did you mean path?"]}
  - {name: list_extend, old: "a: [1]\n", args: {list_extend: true}, fails: [$append]}
  - {name: bad syntax, old: "a: [hunter2\n", args: {config_overrides: {a: 1}}, fails: [line]}
  - {name: no path, args: {path: "{{ omit }}"}, fails: [path is required]}
  - {name: an argument of template, old: "", args: {dest: x}, fails: [unknown argument dest]}
