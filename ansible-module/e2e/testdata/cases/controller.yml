# The filters and the lookup.
action: ansible.builtin.debug
vars:
  ips: [10.0.0.1, 10.0.0.2]
  braces: !unsafe "a: '{{ ips }}' # kept\n"
  merged: "{{ braces | inlay.config.merge({'b': 1}, config_type='yaml') }}"
  stream: "a: 1\n---\nb: 2\n"
  boot: {config_overrides: {packages: [git]}}
  jinja: !unsafe "## template: jinja\n#cloud-config\nhostname: \"{{ v1.region }}\"\n"
files:
  templates/values.yaml.j2: "endpoints: '{{ ips }}'\n"
  templates/list.j2: "[{{ extra }},  {% include 'item.j2' %}]"
  templates/item.j2: "{{ ips[0] }}"
  templates/other/inner.yaml.j2: "k: {{ ips[0] }}"
cases:
  - {name: merge keeps the layout and is not rendered again, args: {msg: "{{ merged }}"}, result: {msg: "a: '{{ ips }}' # kept\nb: 1\n"}}
  - name: merged JSON stays text
    args: {msg: "{{ '{\"a\":  1}' | inlay.config.merge(layers=['{\"a\": 1.10}'], config_type='json') }}"}
    result: {msg: '{"a":  1.10}'}
  - name: merge takes data and vars
    args: {msg: "{{ {'a': ips[:1]} | inlay.config.merge(config_type='toml') }}{{ braces | inlay.config.merge(config_type='yaml', vars={'ips': 1}) }}"}
    result: {msg: "a = [\"10.0.0.1\"]\na: '1' # kept\n"}
  - {name: merge needs a format, args: {msg: "{{ braces | inlay.config.merge({}) }}"}, fails: [config_type]}
  - {name: merge writes no file, args: {msg: "{{ braces | inlay.config.merge(config_type='yaml', dest=dest) }}"}, fails: [unknown argument dest]}
  - {name: merge of nothing, args: {msg: "{{ nobody | inlay.config.merge(config_type='yaml') }}"}, fails: [nobody]}
  - name: the lookup places values
    args: {msg: "{{ lookup('inlay.config.template', 'values.yaml.j2') | from_yaml }}"}
    result: {msg: {endpoints: [10.0.0.1, 10.0.0.2]}}
  - name: the lookup's JSON stays text
    args: {msg: "{{ lookup('inlay.config.template', 'list.j2', config_type='json', template_vars={'extra': 'e'}) }}"}
    result: {msg: '["e",  "10.0.0.1"]'}
  - name: the lookup without autoescape
    args: {msg: "{{ query('inlay.config.template', 'item.j2', 'item.j2', autoescape=false) }}"}
    result: {msg: [10.0.0.1, 10.0.0.1]}
  - name: the lookup within a template
    action: inlay.config.template
    template: "a: {{ lookup('inlay.config.template', 'other/inner.yaml.j2') | from_yaml }}\nb: {% include 'item.j2' %}\n\nc: {{ lookup('template', 'item.j2') }}\n"
    args: {autoescape: true}
    want: "a:\n  k: 10.0.0.1\nb: 10.0.0.1\nc: 10.0.0.1\n"
  - {name: the lookup of a missing file, args: {msg: "{{ lookup('inlay.config.template', 'nowhere.j2') }}"}, fails: [nowhere.j2]}
  - {name: the lookup with an undefined name, args: {msg: "{{ lookup('inlay.config.template', 'list.j2', config_type='json') }}"}, fails: [extra]}
  - {name: merge with a schema, args: {msg: "{{ 'a: 1' | inlay.config.merge(config_type='yaml', schema={'required': ['b']}) }}"}, fails: [required]}
  - {name: the lookup with a schema, args: {msg: "{{ lookup('inlay.config.template', 'values.yaml.j2', schema={'required': ['b']}) }}"}, fails: [required]}
  - name: merge in a dialect
    args: {msg: "{{ 'A=1' | inlay.config.merge({'A': 'b c'}, config_type='shell') }}"}
    result: {msg: 'A="b c"'}
  - {name: parse, args: {msg: "{{ 'a = [1, 2.5]' | inlay.config.parse('toml') }}"}, result: {msg: {a: [1, 2.5]}}}
  - {name: parsed text is not rendered, args: {msg: "{{ (braces | inlay.config.parse('yaml')).a }}"}, result: {msg: "{{ ips }}"}}
  - {name: parse every document, args: {msg: "{{ stream | inlay.config.parse('yaml', documents=true) }}"}, result: {msg: [{a: 1}, {b: 2}]}}
  - {name: parse a lone document, args: {msg: "{{ 'a: 1' | inlay.config.parse('yaml', documents=true) }}"}, result: {msg: [{a: 1}]}}
  - {name: parse with a schema, args: {msg: "{{ stream | inlay.config.parse('yaml', schema={'required': ['c']}) }}"}, fails: [required]}
  - {name: parse needs a format, args: {msg: "{{ braces | inlay.config.parse }}"}, fails: [config_type]}
  - {name: parse of data, args: {msg: "{{ ips | inlay.config.parse('yaml') }}"}, fails: [takes text]}
  - name: userdata
    args: {msg: "{{ [(boot | inlay.config.userdata).rendered, (boot | inlay.config.userdata(gzip=true)).base64[:4]] }}"}
    result: {msg: ["#cloud-config\npackages:\n  - git\n", H4sI]}
  - name: userdata's Jinja is left for cloud-init
    args: {msg: "{{ ({'content': jinja} | inlay.config.userdata).rendered }}"}
    result: {msg: "## template: jinja\n#cloud-config\nhostname: \"{{ v1.region }}\"\n"}
  - {name: strict userdata, args: {msg: "{{ boot | inlay.config.userdata(strict=true, content='pakages: [a]') }}"}, fails: [packages]}
  - {name: userdata of text, args: {msg: "{{ 'a: 1' | inlay.config.userdata }}"}, fails: [map of arguments]}
