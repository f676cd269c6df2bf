"""The documentation of the options that several plugins take."""


class ModuleDocFragment:
    FORMAT = r"""
options:
  config_type:
    description:
      - The format, or the dialect of a file of keys and values.
      - >-
        By default the file's name decides. That takes the extension C(.yaml), C(.yml), C(.toml), C(.json), C(.ini)
        or C(.xml), or a name that a dialect claims, such as C(sshd_config) or C(/etc/default/grub).
    type: str
    # `make docs` writes this list.
    choices: [yaml, ini, toml, json, xml, env, sshd, ssh,
      sysctl, keyvalue, spaced, postfix, postgresql, properties, systemd, php,
      php-fpm, mysql, samba, git, shell, hosts, nginx, redis,
      chrony, login-defs, auditd, useradd, oslo, ceph, fstab, pam,
      limits, access, pg_hba, crontab, system-crontab, authorized_keys, lines, modprobe,
      sudoers, nsswitch, resolv, apache, logrotate, apt]
  schema:
    description:
      - A JSON Schema, as data or text, that the document must meet. Nothing is written if it does not.
      - A C($ref) must point within the schema, since nothing is fetched.
    type: raw
"""

    MERGE = r"""
options:
  config_overrides:
    description:
      - The values to set, as a map or a list. Maps merge at every depth, and anything else replaces.
      - A value may be one of the directives below.
      - "C(debug: {$delete: true}) removes the key."
      - "C(debug: {$delete: comment}) comments it out."
      - "C(logging: {$replace: {level: info}}) sets the value whole, in place of merging into it."
      - "C(port: {$default: 80}) sets the value only where the key is missing."
      - "C(hosts: {$append: [db]}) adds the items that a list lacks, at its end."
      - "C(hosts: {$prepend: [db]}) adds them at its start."
      - "C(hosts: {$remove: [old]}) takes items out of a list."
      - "C(env: {$by: name, $merge: [{name: LOG, value: warn}]}) merges into the item of that name, or adds it."
      - "C(ports: {$by: [port, protocol], $merge: [{port: 53, protocol: UDP}]}) names items by several fields."
      - "C(disks: {$merge: [{$match: {bus: ide}, bus: virtio}]}) merges into every item that contains the match."
      - "C(steps: {$append: [test], $before: ship}) puts the items before another, and moves them if need be."
      - "C(steps: {$append: [test], $after: build}) puts them after it."
      - "C(command: {$by: '=', $merge: [--profiling=false]}) does the same for strings, named by their text up to C(=)."
      - "C(GRUB_CMDLINE_LINUX: {$separator: ' ', $append: [audit=1]}) treats a string as a list with that separator."
      - "C(After: {$repeat: [a.service, b.service]}) writes the key on one line an item, in INI and its dialects."
      - "C(PATH: {$raw: '$PATH:/opt/bin'}) writes a dialect's own syntax, where a plain string would be quoted."
      - "C(app.toml: {$as: toml, $merge: {port: 80}}) merges into the document that a string holds."
      - "C({$match: {enabled: 1}, gpgcheck: 1}) changes every section that contains the match, in INI and its dialects."
      - "C({$match: {kind: Deployment}, spec: {replicas: 3}}) changes only the YAML documents that contain the match."
      - "C({$match: {kind: Secret}, $delete: true}) removes those documents."
      - "C({$match: {kind: Namespace}, $default: {kind: Namespace, apiVersion: v1}}) adds a document if none matches."
    type: raw
  layers:
    description: Overrides applied in order, before C(config_overrides). Each is data, or text in the file's format.
    type: list
    elements: raw
  yml_multilines:
    description:
      - True keeps a multi-line string whole. False splits it into a list of lines.
      - The default is true, but false with C(compat) and in C(config_template).
    type: bool
  split_commas:
    description:
      - True splits a string that holds a comma into a list.
      - The default is false, but true with C(compat) and in C(config_template).
    type: bool
  ignore_nulls:
    description: Whether to skip the null values in the overrides' maps.
    type: bool
    default: false
  ignore_none_type:
    description:
      - What null does in INI. True removes the key, and false writes it with no value.
      - The default is false, but true with C(compat) and in C(config_template).
    type: bool
  ini_multilines:
    description:
      - Whether an INI value may have several lines, written as indented lines.
      - The default is false, but true with C(compat) and in C(config_template).
    type: bool
  default_section:
    description: The INI section for top-level values.
    type: str
    default: DEFAULT
"""

    COMPAT = r"""
options:
  compat:
    description: Whether to take the defaults and conventions of OpenStack's config_template.
    type: bool
    default: false
"""

    DOCUMENT = r"""
options:
  list_extend:
    description: True adds a list's items to the existing list, duplicates included. It has no effect on INI values.
    type: bool
    default: false
  vars:
    description: Values for the placeholders in a document that Jinja has not rendered. Each is placed as data.
    type: dict
"""

    BRACES = r"""
options:
  variable_start_string:
    description: What opens an expression or a placeholder.
    type: str
    default: "{{"
  variable_end_string:
    description: What closes an expression or a placeholder.
    type: str
    default: "}}"
"""

    JINJA = r"""
options:
  block_start_string:
    description: What opens a Jinja statement.
    type: str
    default: "{%"
  block_end_string:
    description: What closes a Jinja statement.
    type: str
    default: "%}"
  comment_start_string:
    description: What opens a Jinja comment.
    type: str
    default: "{#"
  comment_end_string:
    description: What closes a Jinja comment.
    type: str
    default: "#}"
  trim_blocks:
    description: Whether to drop the first newline after a Jinja statement.
    type: bool
    default: true
  lstrip_blocks:
    description: Whether to drop the indentation before a Jinja statement.
    type: bool
    default: false
  newline_sequence:
    description: The line end of the rendered template, one of C(\n), C(\r\n) and C(\r).
    type: str
    default: '\n'
"""

    EDIT = r"""
options:
  create:
    description: Whether a missing C(path), and its directory, is created.
    type: bool
    default: false
  skip_missing:
    description: Whether a missing C(path) is skipped. With neither this nor C(create), it is an error.
    type: bool
    default: false
"""

    GLOB = r"""
options:
  glob:
    description:
      - A pattern or a list of them, in place of C(path). The files are taken in sorted order, and none is fine.
      - A link that another user could have written is an error.
    type: list
    elements: str
"""

    TEMPLATE = r"""
options:
  dest:
    description: The file to write. If it is a directory or ends in a slash, the name of C(src) is added.
    type: path
    required: true
  src:
    description:
      - The template, found as C(ansible.builtin.template) finds it. It may be encrypted with the vault.
      - With C(remote_src), a file on the target.
    type: path
  content:
    description: The document in place of C(src), as text or as data to be written in the format.
    type: raw
  remote_src:
    description: Whether C(src) is on the target.
    type: bool
    default: false
  render_template:
    description: Whether Jinja runs on C(src). The default is true, but false with C(remote_src).
    type: bool
  autoescape:
    description:
      - Whether each Jinja expression's value is placed as data, quoted and indented as the format needs.
      - >-
        What a macro or a block C(set) gives is pasted as text. So is an expression that ends in C(safe), C(indent),
        C(comment), C(to_yaml), C(to_nice_yaml), C(to_json) or C(to_nice_json).
    type: bool
    default: false
  compare:
    description:
      - With C(data), the content of C(dest) is left alone if it holds the same data in another layout.
      - The variable C(inlay_compare), or C(compare) under C([inlay]) in C(ansible.cfg), sets the default.
    type: str
    choices: [text, data]
    default: text
  force:
    description: If false, a C(dest) that exists is left entirely alone.
    type: bool
    default: true
  output_encoding:
    description: The encoding of C(dest). The template itself is always UTF-8.
    type: str
    default: utf-8
"""

    FILE = r"""
options:
  layer_files:
    description:
      - Templates on the controller, which are rendered and merged in order, before C(layers).
      - They are found as C(ansible.builtin.template) finds its C(src). One that is absent is skipped.
    type: list
    elements: str
  conflicts:
    description:
      - What to do about a line in another file, such as a drop-in, that keeps the program from using a value.
      - C(warn) names its file and line. C(error) does so and writes nothing.
      - C(resolve) comments the line out, or changes just that item, in the same all-or-nothing write.
      - C(ignore) opens no other file.
      - The default is C(warn), but C(ignore) with C(compat) and in C(config_template).
      - Given beside C(dest), it holds for every key of the result that takes one value.
    type: str
    choices: [warn, error, resolve, ignore]
  mode:
    description:
      - Octal in quotes, as in C('0640'), symbolic, as in C(u=rw,g=r,o=), or C(preserve) for the mode of C(src).
      - By default a file keeps its mode, and a new one gets 0666 less the umask.
    type: raw
  owner:
    description: The user, by name or number. By default a file keeps its owner.
    type: str
  group:
    description: The group, by name or number. By default a file keeps its group.
    type: str
  seuser:
    description: The user in the SELinux context, or C(_default) for the policy's.
    type: str
  serole:
    description: The role in the SELinux context, or C(_default) for the policy's.
    type: str
  setype:
    description: The type in the SELinux context, or C(_default) for the policy's.
    type: str
  selevel:
    description: The level in the SELinux context, or C(_default) for the policy's.
    type: str
  attributes:
    description: Flags as for C(chattr), such as C(+i). Letters with no operator are the only flags kept. Linux only.
    type: str
    aliases: [attr]
  backup:
    description: Whether to keep the old content beside the file, under a dated name.
    type: bool
    default: false
  validate:
    description: A command that must accept the new content, with C(%s) for its file. It runs without a shell.
    type: str
  follow:
    description: Whether to write to the file that a symbolic link points to. If false, the link is replaced.
    type: bool
  directory_mode:
    description: The mode of the directories that the task creates.
    type: raw
  unsafe_writes:
    description:
      - Whether to rewrite the file in place where it cannot be replaced, as with a bind mount.
      - C(ANSIBLE_UNSAFE_WRITES) in the task's environment sets the default.
    type: bool
    default: false
"""

    TARGET = r"""
options:
  root:
    description:
      - A folder on the target that stands for C(/), as in an image build. No path, include or link leads out of it.
      - Names of owners, and C(validate), belong to the running machine.
    type: path
notes:
  - Check mode and diff mode work. C(async) does not.
  - The target is Linux, macOS or FreeBSD, and needs no Python.
  - >-
    The binary is kept on the target, in C(/var/cache/inlay-0) for root and C(/var/tmp/inlay-UID) for other users.
    The variable C(inlay_cache_dir) names another parent directory.
  - A task is one SSH call, also under sudo. Where sudo insists on a terminal, the binary is uploaded for every task.
"""
