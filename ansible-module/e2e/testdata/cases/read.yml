action: inlay.config.read
cases:
  - {name: data, ext: toml, old: "[a]\nb = [1, 2.5]\n", result: {changed: false, exists: true, data: {a: {b: [1, 2.5]}}, content: null, documents: null}}
  - {name: documents, old: "a: 1\n---\na: 2\n", result: {data: {a: 1}, documents: [{a: 1}, {a: 2}]}}
  - {name: a dialect by its name, ext: /sshd_config, old: "PermitRootLogin no\n", result: {data: {PermitRootLogin: "no"}}}
  - {name: in check mode, ext: conf, old: "[s]\nk = v\n", args: {config_type: ini}, keywords: {check_mode: true}, result: {data: {s: {k: v}}}}
  - {name: a missing file, result: {changed: false, exists: false, data: {}}}
  - name: text is never a template
    old: "a: '{{ 6 * 7 }}'\n'{{ 6 * 8 }}': {__ansible_vault: x}\n"
    holds: ["'6 * 7' in result.data.a", "'6 * 8' in (result.data | list)[1]", "(result.data.values() | list)[1] is mapping"]
  - {name: a schema, old: "a: hunter2\n", args: {schema: {properties: {a: {type: integer}}}}, fails: [line 1]}
  - {name: bad syntax, old: "a: [hunter2\n", fails: [line]}
  - {name: no format, ext: conf, old: "", fails: [config_type]}
  - {name: it takes no overrides, old: "", args: {config_overrides: {a: 1}}, fails: [unknown argument]}
